"""Letters that a server refuses, and the copies of those that it takes."""

from email import message_from_bytes, policy

import pytest

from pbem.storage.folder import MODERATOR, addressee
from tests.club import pbem


def run(office, status=0):
    """Who got a letter, and what was printed as trouble."""
    before = len(office.smtpd.messages)
    trouble = pbem("mail", office.club.path, status=status).err
    return [sent.recipient.partition("@")[0] for sent in office.smtpd.messages[before:]], trouble


def test_a_letter_refused_for_good_is_tried_ever_more_rarely_and_told_of_once(office):
    pbem("set", office.new().club.path, "moderator=mod@example.org")
    office.smtpd.refuse_recipients = {"ana@example.org"}
    office.order("ana", power=13)
    assert run(office, 4)[0] == ["mod"]
    assert b"pbem address game.yaml ana" in office.smtpd.messages[-1].raw
    (unsent,) = pbem("games", "--json").json["games"][0]["unsent"]
    assert (unsent["to"], "550 5.1.1" in unsent["refused"]) == ("ana", True)
    tried = []
    for hour in range(1, 8):
        office.wait(hours=1)
        connections = office.smtpd.connections
        assert run(office) == ([], "")
        tried += [hour] * (office.smtpd.connections - connections)
    assert tried == [1, 3, 7]
    office.smtpd.refuse_recipients = set()
    office.wait(hours=8)
    assert run(office) == (["ana"], "")


def refuse_only(office, path):
    office.smtpd.refuse_data = None
    office.smtpd.refuse_ids = {message_from_bytes(path.read_bytes())["Message-ID"].strip().encode()}


def test_a_newer_letter_takes_the_place_of_one_that_is_refused_and_is_tried_at_once(office):
    office.new().smtpd.refuse_data = "554 5.7.1 Looks like spam"
    office.order("ana", power=13)
    run(office, 4)
    refuse_only(office, *office.queued)
    office.post(office.reply("ana", "round: 3\npower: 9"))
    assert run(office) == (["ana"], "")
    assert office.queued == []
    assert pbem("games", "--json").json["games"][0]["unsent"] == []


def test_a_newer_alert_overtakes_one_that_is_refused(office):
    pbem("set", office.new().club.path, "moderator=mod@example.org")
    office.smtpd.refuse_recipients = {"ana@example.org", "ben@example.org", "mod@example.org"}
    office.order("ana", power=13)
    run(office, 4)
    (refused,) = (path for path in office.queued if addressee(path) == MODERATOR)
    refuse_only(office, refused)
    office.smtpd.refuse_recipients.remove("mod@example.org")
    office.order("ben", power=9)
    assert run(office, 4)[0] == ["mod"]
    assert (refused.parent / "refused" / refused.name).exists()
    assert run(office) == ([], "")


@pytest.mark.parametrize(
    "answer",
    [
        "550 5.4.5 Daily user sending limit exceeded.",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    ],
)
def test_a_daily_limit_passes_and_blames_no_address(office, answer):
    office.new().smtpd.refuse_data = answer
    office.order("ana", power=13)
    office.order("ben", power=9)
    assert "pbem address" not in run(office, 4)[1]
    assert list(pbem("games", "--json").json["mail_down"]) == ["send"]
    office.smtpd.refuse_data = None
    assert run(office) == (["ana", "ben"], "")
    assert pbem("games", "--json").json["mail_down"] == {}


def test_a_sent_letter_is_kept_as_its_text(office):
    letter = office.new().last["ana"]
    (path,) = office.club.folder.glob("outbox/sent/*.ana.eml")
    copy = message_from_bytes(path.read_bytes(), policy=policy.default)
    assert letter.has_board
    assert copy["Subject"] == letter.subject
    assert copy.get_content().replace("\r\n", "\n") == letter.text


def test_an_alert_follows_the_moderator_to_a_corrected_address(office):
    pbem("set", office.new().club.path, "moderator=typo@example.org")
    office.smtpd.refuse_recipients = {"typo@example.org"}
    office.post(office.reply("ben", "moderator: please pause the game"))
    assert run(office, 4)[0] == ["ben"]
    pbem("set", office.club.path, "moderator=mod@example.org")
    office.wait(hours=1)
    assert run(office) == (["mod"], "")
    alert = message_from_bytes(office.smtpd.messages[-1].raw, policy=policy.default)
    assert alert.get_all("To") == ["mod@example.org"]
    assert "please pause the game" in " ".join(alert.get_body(["plain"]).get_content().split())


def test_the_moderator_hears_of_a_player_whose_full_mailbox_holds_off_the_stand_in(office):
    options = ("--option", "deadline=48h", "--option", "missed=stand-in")
    office.new(*options, "--set", "moderator=mod@example.org").bid(ana=13, cy=1)
    office.smtpd.full_mailboxes = {"ben@example.org"}
    told = []
    for _ in range(5):
        office.wait(days=2, hours=1)
        told.append(run(office, None)[0].count("mod"))
    # Reminded on day 2, out of grace on day 3, and 3 days more.
    assert told == [0, 0, 1, 0, 0]
    assert office.club.waiting == [("ben", "power")]
