from email.message import EmailMessage

from pbem.engine import Choice
from pbem.runs.marks import letter_answered
from pbem.web.player.fragment import from_fragment
from pbem.web.player.order_text import Outgoing, order_text
from pbem.web.player.signed_link import from_signed_fragment
from tests.club import pbem

PAGE = "https://example.org/play/"


def link(table, player, status=0):
    return pbem("link", table.club.path, "--as", player, status=status)


def test_a_link_has_the_seats_password_and_question_and_what_has_changed(table):
    table.new()
    pbem("set", table.club.path, f"page={PAGE}")
    table.bid(ana=13, ben=5, cy=4)
    after_bids = table.club.game.position
    table.order("ana", card="king", special="sevilla", place="2 castillo")
    table.run()
    page, _, fragment = link(table, "ben").out.strip().partition("?#")
    scene, game = from_fragment(fragment), table.club.game
    assert (page, scene.player, scene.question.key) == (PAGE, "ben", "turn")
    assert (scene.before, scene.position) == (after_bids, game.position)
    assert table.last["ben"].password in scene.subject
    assert letter_answered(scene.subject, None)[:2] == (3, game.step)


def test_a_bid_from_last_rounds_link_is_not_played_in_this_round(table):
    table.new()
    pbem("set", table.club.path, f"page={PAGE}")
    old = from_fragment(link(table, "ben").out.strip().partition("#")[2])
    table.bid(ana=13, ben=5, cy=4)
    table.club.play(until=lambda game: game.position["round"] == 4)
    for letter in table.club.folder.glob("outbox/*.eml"):
        letter.unlink()
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ben@example.org", old.subject
    mail.set_content(order_text(Outgoing(old, [Choice(3, "power", [12])])))
    table.post(mail.as_bytes())
    assert [refusal.key for refusal in table.refusals()] == ["round"]
    assert ("ben", "power") in table.club.waiting


def test_there_is_no_link_without_a_page_or_for_a_bot(table):
    table.new("--bot", "cy", ana="plain", ben="player")
    table.join("ben")
    table.run()
    assert "pbem page" in link(table, "ana", status=2).said
    pbem("set", table.club.path, f"page={PAGE}")
    link(table, "ana")
    signed = from_signed_fragment(link(table, "ben").out.strip().partition("#")[2])
    assert (signed.game_id, signed.player) == (table.club.game.id, "ben")
    assert "--web" in link(table, "cy", status=2).said
