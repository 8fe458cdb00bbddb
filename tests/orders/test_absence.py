from datetime import UTC, datetime

import pytest

from pbem.engine import OrderError
from pbem.orders.absence import end_of_absence

FRIDAY = datetime(2026, 12, 25, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *(
            (text, "2027-01-03")
            for text in (
                "3 January",
                "until Jan 3rd",
                "till the 3rd of January.",
                "Sunday 3 January 2027",
                "2027-01-03",
                "2027/1/3",
                "3. Januar",
                "bis einschließlich So, 3. Jan. 2027",
                "t/m zondag 3 januari",
                "tot en met 2027-01-03",
            )
        ),
        ("25 Dec", "2026-12-25"),
        ("24 Dec", "2027-12-24"),
        ("28.12.", "2026-12-28"),
        ("1/1", "2027-01-01"),
        ("1 Sept", "2027-09-01"),
        ("until Monday", "2026-12-28"),
        ("tomorrow", "2026-12-26"),
        ("bis Montag", "2026-12-28"),
        ("morgen", "2026-12-26"),
        ("1. Maerz", "2027-03-01"),
        ("1e mei", "2027-05-01"),
    ],
)
def test_a_day_is_the_next_such_day(text, day):
    assert end_of_absence(text, FRIDAY) == f"{day}T23:59:00Z"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("3/1", "ambiguous"),
        ("03.01.2027", "ambiguous"),
        ("Monday 3 January", "unreadable"),
        ("Friday", "unreadable"),
        ("30 February", "unreadable"),
        ("3 to 9 January", "unreadable"),
        ("back on 3 January", "unreadable"),
        ("so", "unreadable"),
        ("January", "unreadable"),
        ("3", "unreadable"),
    ],
)
def test_a_day_in_doubt_is_refused(text, kind):
    with pytest.raises(OrderError) as caught:
        end_of_absence(text, FRIDAY)
    assert (caught.value.kind, caught.value.key) == (kind, "away")
