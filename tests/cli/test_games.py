"""`pbem games`."""

from tests.club import Club, pbem


def test_it_says_who_is_awaited_since_when_and_the_last_good_fetch(office, monkeypatch):
    office.new("--option", "deadline=48h")
    office.wait(hours=1)
    office.bid(ana=13)
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", "wrong")
    for _ in range(2):
        office.wait(hours=1)
        office.run(status=4)
    found = pbem("games", "--json").json
    (game,) = found["games"]
    asked = {"for": "power", "since": "2026-03-27T12:00:00Z", "due": "2026-03-29T12:00:00Z"}
    assert game["waiting"] == [{"player": name, **asked} for name in ("ben", "cy")]
    assert game["last_fetch"] == "2026-03-27T13:00:00Z"
    assert found["mail_down"]["fetch"]["since"] == "2026-03-27T14:00:00Z"
    assert found["mail_down"]["fetch"]["why"] in pbem("games").said


def test_it_lists_what_is_unsent_and_goes_on_past_a_damaged_game(club):
    club.new("--plain", "ana=ana@example.org", "--plain", "ben")
    cup = Club(club.folder, "cup.yaml")
    cup.new()
    cup.path.write_text(cup.path.read_text().replace("court: 7", "court: 8"))
    before = club.files()
    ran = pbem("games", club.folder, "--json", status=1)
    assert "cup.yaml" in ran.err
    assert [game["unsent"] for game in ran.json["games"]] == [
        [{"to": "ana", "letters": 1, "refused": None}]
    ]
    assert club.files() == before
