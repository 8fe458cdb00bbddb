"""A move counts on the board that was seen, and a letter tells the present."""

import os
from datetime import timedelta
from random import Random

import pytest

from pbem.record import times
from tests.club import TABLE, pbem
from tests.mail.clients import gmail

DEADLINE = ("--option", "deadline=48h", "--option", "missed=stand-in")
IDLE = "special: no\nplace: none"


def king(to):
    return f"card: king\nspecial: {to}\nplace: none"


@pytest.fixture
def turn(table):
    table.with_buttons().new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    return table


@pytest.fixture
def veto(table):
    """It is ana's turn, and cy holds a veto."""
    table.with_buttons().new(position=TABLE.replace("cy: {home", "cy: {vetoes: [2], home"))
    table.bid(ana=13, ben=9, cy=1)
    return table


def test_allow_on_an_old_letter_does_not_allow_the_action_that_took_its_place(veto):
    veto.answer("ana", king("aragon"), 0)
    first = veto.last["cy"]
    veto.answer("ana", "undo", 0)
    veto.answer("ana", "card: 1\nspecial: 2 cy from aragon to sevilla\nplace: none", 0)
    veto.post(veto.tapped(first, "Allow"))
    veto.run(status=1)
    assert veto.fresh["cy"].tells_of_a_struck_board
    assert veto.club.waiting == [("cy", "veto")]


def test_a_turn_for_a_board_that_was_taken_back_is_void(turn):
    turn.answer("ana", king("aragon"), 0)
    first = turn.last["ben"]
    for text in ("undo", king("sevilla")):
        turn.answer("ana", text, 0)
    turn.post(gmail(first.raw, f"card: 3\n{IDLE}"))
    turn.run(status=1)
    assert turn.fresh["ben"].tells_of_a_struck_board
    assert turn.club.waiting == [("ben", "turn")]


@pytest.mark.parametrize("who", ["ana", "the moderator"])
def test_so_is_one_that_is_held_and_its_author_is_told(turn, who):
    turn.answer("ana", king("aragon"), 0)
    turn.answer("cy", "status", 0)
    turn.answer("cy", f"card: 3\n{IDLE}", 0)
    if who == "ana":
        turn.answer("ana", "undo", 0)
    else:
        pbem("undo", turn.club.path)
        turn.collect()
    assert turn.fresh["cy"].tells_of_a_dropped_choice
    turn.answer("ana", king("sevilla"), 0)
    turn.answer("ben", f"card: 1\n{IDLE}", 0)
    assert turn.club.waiting == [("cy", "turn")]


def test_a_turn_that_was_sent_before_the_undone_move_stands(turn):
    turn.answer("cy", f"card: 3\n{IDLE}", 0)
    for text in (king("aragon"), "undo", king("sevilla")):
        turn.answer("ana", text, 0)
    turn.answer("ben", f"card: 1\n{IDLE}", 0)
    assert ("cy", "turn") not in turn.club.waiting


@pytest.fixture
def disks(turn):
    """cy's turn has ended round 3, so ana and ben are asked for their disks."""
    for player, card in (("ana", 1), ("ben", 3), ("cy", 5)):
        turn.answer(player, f"card: {card}\n{IDLE}", 0)
    return turn


def test_undo_is_refused_once_someone_holds_an_answer_to_what_it_brought(disks):
    disks.answer("ana", "Valencia", 0)
    assert "ana has answered" in disks.answer("cy", "undo", 0).opening
    assert disks.club.waiting == [("ben", "disk")]


def test_undo_to_the_receipt_of_a_held_choice_withdraws_that_and_not_the_turn_before(turn):
    turn.answer("ana", king("aragon"), 0)
    turn.answer("ana", "disk: Valencia", 0)
    assert "withdrawn" in turn.answer("ana", "undo", 0).opening
    assert "undo" not in turn.entries
    for player, card in (("ben", 1), ("cy", 3)):
        turn.answer(player, f"card: {card}\n{IDLE}", 0)
    assert ("ana", "disk") in turn.club.waiting


def test_an_answer_from_an_old_letter_is_told_so_and_is_not_held_for_the_next_question(veto):
    veto.answer("ana", king("aragon"), 0)
    first = veto.last["cy"]
    veto.press("cy", "Allow")
    veto.post(gmail(first.raw, "veto: yes"))
    veto.run(status=1)
    veto.answer("ben", "card: 3\nspecial: yes\nplace: none", 0)
    assert veto.club.waiting == [("cy", "veto")]


@pytest.mark.parametrize("text", ["veto: no", "veto: yes", "allow: yes"])
def test_an_answer_to_one_action_that_comes_late_does_not_answer_the_next(veto, text):
    veto.answer("ana", king("aragon"), 0)
    first = veto.last["cy"]
    veto.answer("cy", "veto: no", 0)
    veto.answer("ben", "card: 3\nspecial: yes\nplace: none", 0)
    veto.last["cy"] = first
    letter = veto.answer("cy", text)
    assert letter.refuses if text == "veto: yes" else letter.tells_of_a_repeat
    assert veto.club.waiting == [("cy", "veto")]


def test_talk_before_an_undo_does_not_turn_it_on_an_older_choice(turn):
    for text in ("disk: Valencia", king("aragon")):
        turn.answer("ana", text, 0)
    turn.post(turn.reply("ana", "say: oops"))
    assert "disk valencia" in turn.answer("ana", "undo", 0).said
    assert turn.club.waiting == [("ana", "turn")]


def test_a_turn_that_would_change_the_one_played_is_told_of_undo(turn):
    turn.answer("ana", king("aragon"), 0)
    assert "`undo` takes back" in turn.answer("ana", f"undo\n{king('sevilla')}", 1).said


def test_a_held_turn_whose_time_came_before_a_resignation_is_the_one_played(turn):
    for text in (king("sevilla"), "resign"):
        turn.answer("ben", text, 0)
    turn.post(turn.reply("ana", f"card: 3\n{IDLE}"))
    turn.answer("ben", "yes", 0)
    assert turn.entries[-2:] == ["move", "replace"]
    assert turn.club.game.position["king"] == "sevilla"


def test_an_undo_and_a_new_turn_in_one_run_are_both_done(turn):
    turn.answer("ana", king("aragon"), 0)
    turn.post(turn.reply("ana", "undo"), turn.reply("ana", king("sevilla")))
    turn.run()
    assert turn.club.game.position["king"] == "sevilla"
    assert not turn.fresh["ana"].refuses


def test_a_turn_that_came_before_a_resignation_is_the_one_played(turn):
    turn.answer("ana", "resign", 0)
    turn.post(turn.reply("ana", king("sevilla")), turn.reply("ana", "resign confirm"))
    turn.run()
    assert turn.club.game.position["king"] == "sevilla"
    assert turn.club.game.seats["ana"]["bot"]


def test_an_absence_is_read_as_of_its_arrival_however_late_the_run(table):
    table.new(*DEADLINE).post(table.reply("ana", "power: 2\naway: 29 March"))
    table.wait(days=7)
    table.bid(ben=9, cy=1)
    assert table.powers["ana"] == [2]


def test_after_an_outage_each_player_gets_one_letter_and_it_is_true(office):
    office.new(*DEADLINE)
    office.smtpd.refuse_login = True
    for hours in (37, 12):
        office.wait(hours=hours)
        office.run(status=4)
    for player, card in {"ana": 13, "ben": 9, "cy": 1}.items():
        office.order(player, power=card)
        office.run(status=4)
    office.smtpd.refuse_login = False
    office.run()
    assert {name: letter.asks for name, letter in office.fresh.items()} == {
        "ana": True,
        "ben": False,
        "cy": False,
    }
    assert not any(letter.reminds for letter in office.fresh.values())
    assert office.fresh["ben"].bids_told == {"ana": 13, "ben": 9, "cy": 1}


def test_a_newer_letter_carries_over_the_refusal_of_one_that_has_not_gone(turn):
    turn.post(turn.reply("ben", "card: 9"))
    turn.club.resolve(status=1)
    turn.answer("ana", king("aragon"), 0)
    assert (turn.fresh["ben"].refuses, turn.fresh["ben"].asks) == (True, True)


def test_after_two_undos_a_player_has_one_letter(turn):
    turn.answer("ana", king("aragon"), 0)
    turn.answer("ben", f"card: 1\n{IDLE}", 0)
    for _ in range(2):
        pbem("undo", turn.club.path)
    turn.collect()
    assert [name for name, letter in turn.fresh.items() if letter.asks] == ["ana"]


def test_a_preview_swallows_neither_a_players_turn_nor_their_warning(table):
    table.new("--option", "veto=off", *DEADLINE).bid(ana=13, ben=9, cy=1)
    table.post(table.reply("ana", king("aragon")))
    letter = table.answer("ben", f"preview\ncard: 1\n{IDLE}", 0)
    assert (letter.asks_for, letter.turns_told) == (["card", "special", "place"], ["ben", "ana"])
    table.wait(hours=49)
    assert table.answer("ben", f"preview\ncard: 3\n{IDLE}", 0).warns_of_a_stand_in


def test_the_awaited_players_absence_is_mailed_to_the_table(turn):
    turn.answer("ana", "away: 2026-04-05", 0)
    assert all("ana is away" in turn.fresh[player].said for player in ("ben", "cy"))


def test_words_for_the_moderator_outlive_an_interrupted_commit(table, monkeypatch):
    def interrupt(*arguments, **flags):
        raise KeyboardInterrupt

    table.new("--set", "moderator=mo@example.org")
    table.post(table.reply("ana", "say: hi\nmoderator: ben is my brother"))
    with monkeypatch.context() as patch:
        patch.setattr("pbem.runs.desk.Desk.catch_up", lambda desk: None)
        patch.setattr("pbem.runs.desk.Desk.archive", interrupt)
        assert table.club.resolve(status=None).status
    (letter,) = table.club.folder.glob("outbox/*._moderator.eml")
    assert b"ben is my" in letter.read_bytes()


def test_a_responder_that_asks_for_previews_meets_the_daily_cap(table):
    table.new()
    letters = []
    for _ in range(22):
        table.post(table.reply("ana", "preview\npower: 8\nAway: until further notice"))
        table.run(status=None)
        letters += table.fresh.values()
    assert [letter.is_the_last_today for letter in letters] == [False] * 19 + [True]


class Model:
    """What the players meant, and what they were told. It knows the record, and not the referee."""

    def __init__(self, office, rng):
        self.office, self.rng = office, rng
        self.letters = {name: [(office.now, letter)] for name, letter in office.last.items()}
        self.meant = []  # the player, the lines and the step seen, of each order that may count
        self.offered = {}  # the lines of each player's last proposal or preview
        self.turns = {}  # what the lines of each turn stand for
        self.undoing = set()  # each player and letter's step with which an undo was asked for

    def act(self, player=None, deed=None, letter=None):
        office, rng, game = self.office, self.rng, self.office.club.game
        awaited = [name for name in office.awaited if name in self.letters]
        player = player or rng.choice(awaited * 3 + list(self.letters))
        letters = [letter for _, letter in self.letters[player]]
        letter = letter or (letters[-1] if deed or rng.random() < 0.8 else rng.choice(letters[-4:]))
        lines = self.some_order(player, game)
        text = "\n".join(f"{key}: {value}" for key, value in lines.items())
        deeds = {"order": 12, "hedge": 2, "preview": 2, "undo": 4, "away": 1, "resign": 0.3}
        if not deed and letter.buttons.keys() & {"Yes, play it", "Send this move", "Yes, I resign"}:
            deeds["yes"] = 40
        deed = deed or rng.choices(list(deeds), list(deeds.values()))[0]
        if deed == "order":
            self.meant.append((player, [lines], letter.step))
        elif deed == "yes":
            self.meant.append((player, list(self.offered.get(player, ())), letter.step))
        elif deed in ("hedge", "preview"):
            self.offered.setdefault(player, []).append(lines)
            # Closing lines that were agreed to are a signature, so no two hedges are the same.
            hedge = f"or maybe not{'.' * len(self.offered[player])}"
            text += f"\n{hedge if deed == 'hedge' else 'preview'}"
        elif deed == "undo":
            self.undoing.add((player, letter.step))
        texts = {"away": f"away: {(office.now + timedelta(days=1)).date()}"}
        office.wait(seconds=2)
        text = text if deed in ("order", "hedge", "preview") else texts.get(deed, deed)
        office.post(gmail(letter.raw, text))
        print(f"{player} answers {letter.subject}: {text!r}")

    def take_back_a_turn(self):
        """Chance alone seldom has an undo meet orders that were made for the board it strikes."""
        office, rng, last = self.office, self.rng, self.office.club.game.record[-1]
        if last["type"] != "move" or last["answers"][0]["key"] != "turn":
            return
        mover = last["answers"][0]["player"]
        others = [name for name in self.letters if name != mover]
        early = [name for name in others if name not in office.awaited]
        for deed in ("status", "order") if early else ():
            self.act(early[0], deed)
            self.run()
        late = {name: self.letters[name][-1][1] for name in others if name not in early}
        if mover in self.letters and rng.random() < 0.5:
            self.act(mover, "undo")
        else:
            pbem("undo", office.club.path, status=None)
        self.run()
        for name, letter in [(mover, None), *late.items(), *((name, None) for name in late)]:
            if name in office.awaited:
                self.act(name, "order", letter)
                self.run()

    def some_order(self, player, game):
        own = game.position["players"][player]
        if any(key == "disk" for _, key in self.office.club.waiting):
            return {"disk": self.rng.choice(["valencia", "sevilla", "court"])}
        if "power" not in own:
            return {"power": self.rng.choice(own["hand"])}
        recruits = self.rng.randrange(2) if own["power"] < 12 else 0
        # Turns differ, so that one which was meant seldom excuses one which was not.
        place = self.rng.choice(["none", "1 castillo", "1 pais-vasco", "1 castilla-la-vieja"])
        card = {"ana": "1", "ben": "3", "cy": "5"}[player]
        lines = {"card": card, "special": "no", "place": place, "recruit": str(recruits)}
        self.turns[str(lines)] = game.rules().parse(lines, player, 3)[0].value
        return lines

    def run(self, *, outage=False):
        office = self.office
        office.smtpd.refuse_login = outage
        office.run(status=None)
        for name, letter in office.fresh.items():
            self.letters[name].append((office.now, letter))
            print(f"  {letter.subject}: {letter.opening}")
        game = office.club.game
        for name in (name for name in list(self.letters) if game.seats[name].get("bot")):
            del self.letters[name]
        for name, letters in {} if outage or game.is_over else self.letters.items():
            assert letters[-1][1].asks == (name in office.awaited), letters[-1][1].text

    def check(self):
        game = self.office.club.game
        seals = {id: seal for e in game.record for id, seal in e.get("seals", {}).items()}
        played = 0
        for entry in game.record:
            if entry["type"] == "stand-in" and entry["player"] in self.letters:
                self.check_warned(entry)
            for answer in entry["answers"] if entry["type"] == "move" else ():
                if seals[answer["order"]]["header"]["by"] == "plain":
                    assert self.was_meant(game, answer, entry["step"]), answer
                    played += 1
        return played

    def check_warned(self, entry):
        latest = times.from_text(entry["time"]) - timedelta(hours=24)
        asked = max(e["step"] for e in self.office.club.game.record[: entry["step"]] if _asks(e))
        letters = self.letters[entry["player"]]
        assert any(t <= latest and x.warns_of_a_stand_in and x.step >= asked for t, x in letters)

    def was_meant(self, game, answer, step):
        player, undos = answer["player"], [e for e in game.record[:step] if e["type"] == "undo"]

        def stands(seen):
            struck = [undo for undo in undos if undo["steps"][0] <= seen < undo["step"]]
            own = any(who == player for who, _ in self.undoing)
            return all(own and undo["why"].startswith(player) for undo in struck)

        def fits(lines):
            if answer["key"] == "turn":
                return answer["value"] == self.turns.get(str(lines))
            return answer["value"] in (lines.get(answer["key"]), [lines.get(answer["key"])])

        return any(
            who == player and seen < step and stands(seen) and any(map(fits, orders))
            for who, orders, seen in self.meant
        )


def _asks(entry):
    return entry["type"] in ("new", "move", "draw", "undo")


SEEDS = range(1, int(os.environ.get("PBEM_TEST_SEEDS", 8)))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in SEEDS)])
def test_only_what_was_meant_is_played_and_everyone_knows_where_they_stand(office, seed):
    rng = Random(seed)
    model = Model(office.new("--option", "veto=off", *DEADLINE), rng)
    long_outage = rng.randrange(6, 14)
    for day in range(14):
        for _ in range(rng.randrange(1, 4) if model.letters else 0):
            model.act()
        office.wait(hours=rng.choices([0, 1, 30, 60], [8, 4, 1, 1])[0], seconds=1)
        model.run(outage=(outage := rng.random() < 0.2))
        if not outage and office.entries.count("undo") < 2:
            model.take_back_a_turn()
        for hours in (60, 30) if day == long_outage else ():
            office.wait(hours=hours)
            model.run(outage=True)
    assert model.check() >= 3
    pbem("verify", office.club.path)
