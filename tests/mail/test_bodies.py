from datetime import UTC, datetime

import pytest

from pbem.mail.bodies import html_to_text
from pbem.mail.incoming import read_mail
from pbem.mail.outgoing import Letter, compose
from tests.mail.clients import CLIENTS


@pytest.mark.parametrize(
    "html",
    [
        "round: 3<br>power: 13",
        "<div>round: 3<div>power: 13</div></div>",
        "<P>round:\r\n 3<P>power:&nbsp;<b>1</b><span>3</span>",
        "<pre>round: 3\npower: 13</pre>",
        "<div style='white-space: pre-wrap'>round: 3\npower: 13</div>",
        "<table><tr><td>round:<td>3<tr><td>power:</td> <td>13</table>",
        "<head><title>x</title><style>p {a: b}</style><body>round: 3<br/>power: 13",
        "<![if !x]>round: 3<![endif]><![odd]><br></b>power: 13<!-- never closed",
        "<div style='display: none'>power: 1</div>round: 3<br>power: 13",
        "<blockquote style='margin:0 0 0 40px;border:none'>round: 3<br>power: 13</blockquote>",
    ],
)
def test_html_gives_the_lines_that_its_sender_saw(html):
    assert html_to_text(html) == "round: 3\npower: 13"


@pytest.mark.parametrize(
    "html",
    [
        "<div class=gmail_quote><blockquote class=gmail_quote>old</blockquote>new</div>",
        "<blockquote type=cite><hr><p>old</blockquote><div class=moz-cite-prefix>new</div>",
        "<div class='ydp1yahoo_quoted'><div>old</div></div>new",
    ],
)
def test_text_below_a_quote_is_new(html):
    assert html_to_text(html) == "> old\nnew"


@pytest.mark.parametrize(
    "divider",
    [
        "<hr id=zwchr>",
        "<div id=x_divRplyFwdMsg></div>",
        "<div><div style='border:none; border-top:solid #B5C4DF 1.0pt'></div></div>",
        "<div style='border-width:1pt medium medium; border-style: solid none none'></div>",
    ],
)
def test_everything_after_a_divider_is_old(divider):
    assert html_to_text(f"<p>new</p>{divider}<p>old</p>") == "new\n> old"


def test_a_plain_rule_hides_nothing():
    assert html_to_text("card: 1<hr>recruit: 0") == "card: 1\n________\nrecruit: 0"


@pytest.mark.parametrize(
    "struck",
    ["<s>3</s>", "<del><b>3</b></del>", "<span style='text-decoration: line-through'>3</span>"],
)
def test_struck_text_is_left_out_and_joins_nothing(struck):
    assert html_to_text(f"power: 1{struck}2") == "power: 1 2"


def test_an_endless_tag_costs_only_itself():
    assert html_to_text(f"<a {'b ' * 100_000}><br>power: 13").endswith("\npower: 13")


@pytest.mark.parametrize("client", CLIENTS)
def test_in_each_clients_reply_only_the_new_order_is_unquoted(client):
    text, html = "Your move.\npower: 1\n", "<p>Your move.</p><hr><pre>power: 1</pre>"
    sender, now = "referee@example.org", datetime.now(UTC)
    report = compose(Letter(sender, "Referee", "ana@example.org", "[k3y]", text, html, "1@a", now))
    mail = read_mail(client(report, "disk: Aragón\npower: 13"))
    lines = mail.body.splitlines()
    assert [line for line in lines if line.startswith(("disk", "power"))] == [
        "disk: Aragón",
        "power: 13",
    ]
    assert "> power: 1" in lines
    assert (mail.sender, mail.subject[-5:], mail.robot) == ("ana@example.org", "[k3y]", None)
