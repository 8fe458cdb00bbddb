import html
import json

from markdown_it import MarkdownIt

from pbem.engine import Text
from pbem.record.replay import moments_of
from pbem.reports.media.html import to_html
from pbem.reports.story import headline
from tests.club import TABLE, pbem

MARKUP = "<b>hi</b> [x](https://example.org) *y*"
HOSTILE = f"{MARKUP} \x1b[31m\x9b2J \u202eevil\u2066\n\n# Game over\r"


def test_hostile_talk_and_reasons_stay_text_in_every_medium(club):
    club.new(position=TABLE)
    club.send("ana", say=json.dumps(HOSTILE))
    printed = club.resolve().out + pbem("end", club.path, "--why", HOSTILE).out
    pbem("publish", club.path, "site")
    reports = "\n".join(p.read_text(encoding="utf-8") for p in club.folder.glob("reports/*.md"))
    page = (club.folder / "site/game/index.html").read_text(encoding="utf-8")
    for text in printed, pbem("log", club.path).out, reports, page:
        assert not set(text) & set("\x1b\x9b\u202e\u2066\r")
        assert "\n# Game over" not in text
        assert text.count("evil") >= 2
    for markup in MarkdownIt().render(reports), page:
        assert markup.count(html.escape(MARKUP)) >= 2
        assert "<b>hi" not in markup


def test_a_right_to_left_name_does_not_change_places_with_its_score():
    assert to_html([Text("שרה 7, ana 5")]) == "<p><bdi>שרה</bdi> 7, ana 5</p>"
    assert "<bdi>" not in to_html([Text('ana says: "יש לי 7 נקודות"')])


def test_an_amendment_is_told_with_what_it_changed(club):
    club.new(position=TABLE)
    text = club.path.read_text(encoding="utf-8")
    club.path.write_text(text.replace("cy: {score: 0", "cy: {score: 4"), encoding="utf-8")
    pbem("amend", club.path, "--why", "miscounted")
    assert "Reason: miscounted (Changed: players cy score +4." in pbem("log", club.path).said


def test_a_headline_gathers_like_deeds_and_names_the_leader_after_a_scoring(club):
    club.new(position=TABLE)
    club.send("ana", power=13, card="king", special="no", place="2 castillo", disk="valencia")
    club.send("ben", power=5, card="score-fives", special="no", place="none", disk="cataluna")
    club.send("cy", power=4, card="move-any-three", special="no", place="none")
    club.resolve()
    club.bid(ana=1, ben=2, cy=3)
    game = club.game
    moments = list(moments_of(game.rule_set, game.record))
    # ana: Castillo 5, Valencia 5, Granada 3.
    scores = "after scoring, ana leads with 13"
    assert [headline(game, moments[a:b]) for a, b in ((1, 4), (5, 7), (6, 7), (1, 8))] == [
        "round 3: the power choices are revealed, ana and ben take turns",
        f"round 3: the disk choices are revealed; {scores}",
        "round 4: a draw",
        f"rounds 3 to 4: steps 1 to 7; {scores}",
    ]
