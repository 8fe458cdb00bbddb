"""The parts of a letter that say how to answer: the form, its buttons, and the guide."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby, takewhile

from pbem.engine import Ask, Block, Field, Fixed, Heading, Items, Text, listing
from pbem.engine.language import ENGLISH, LANGUAGES, language, tr
from pbem.engine.names import quantity
from pbem.orders.keys import unnumbered
from pbem.orders.shared_words import language_line, written
from pbem.record import times
from pbem.record.blind import is_blind, must_open
from pbem.record.game import Game
from pbem.record.seats import is_keyed
from pbem.referee.deadlines import setting
from pbem.reports.letter.news import News
from pbem.reports.media.layout import Buttons, Only, Piece
from pbem.reports.status import open_question
from pbem.reports.template import Form, blanks, form, heading, is_fallback

_MOST_BUTTONS = 14
_AHEAD = "You can send a choice before it is due. It stays secret, and a newer one replaces it."
_BY_PAGE = "Its page makes the mail for you to send, and seals it with a key that it keeps for you."
_BLIND = (
    "This game is blind: a choice that is revealed with others, such as a bid, is hidden even from "
    "the moderator. Seal it when it is due, and by itself. When all are in, a second letter asks "
    "you to open it. Any other choice can be sent before it is due."
)


def how_to_answer(game: Game, news: News) -> list[Piece]:
    asked = form(game, news.player)
    empty, explained = blanks(asked), explain(asked.due)
    whole = [*heading(news.player, asked.round), *empty]
    pieces: list[Piece]
    if must_open(game, news.player):
        pieces = how_to_open(news.player, "the attached game.yaml")
    elif not empty:
        pieces = _how_to_join(game, news)
    elif is_keyed(game.seats[news.player]):
        pieces = [
            Text("Save the attached game.yaml, and these lines, filled in, as order.yaml:"),
            Fixed(whole),
            Text("Then reply with what `pbem seal game.yaml order.yaml` prints."),
            *explained,
        ]
    elif len(empty) == 1:
        pieces = _one_thing(game, news, asked)
    else:
        start = Buttons(news.links.draft("Reply with these lines", whole))
        pieces = [Text("Reply with these lines, filled in:"), Fixed(empty), start, *explained]
    if news.links.move and is_keyed(game.seats[news.player]):
        by_page = Text(f"Use the link at the top. {_BY_PAGE} You install nothing.")
        pieces = [by_page, Heading("Or, with the program pbem"), *pieces]
    return [Heading("How to answer"), *pieces]


def _one_thing(game: Game, news: News, asked: Form) -> list[Piece]:
    first, *others = asked.due
    pieces: list[Piece] = [*_help("", first)]
    if asked.either:
        pieces += [block for field in others for block in _help("", field)]
        how = f"Reply with just {listing((f'`{field.key}`' for field in asked.due), 'or')}."
    else:
        pieces += explain(others)
        example = f", such as `{first.example}`" if first.example else ""
        how = f"Reply with `{first.key}:` and your answer, or with just the answer{example}."
    if buttons := _answer_buttons(game, news):
        # What all the labels begin with is said once, so that several buttons fit in a row.
        words = [label.split() for label, _ in buttons]
        alike = sum(
            1 for _ in takewhile(lambda same: len(set(same)) == 1, zip(*words, strict=False))
        )
        alike = min(alike, min(map(len, words)) - 1)
        lead = Text(f"Tap one, and send the mail that opens. {' '.join(words[0][:alike])}".strip())
        short = [(" ".join(label.split()[alike:]), link) for label, link in buttons]
        pieces += [Only("html", [Text(f"{lead.text}:") if alike else lead]), Buttons(short)]
    return [*pieces, Text(how)]


def _answer_buttons(game: Game, news: News) -> list[tuple[str, str]]:
    """A finished mail for each answer, if one tap makes it and there are few."""
    rules, player, question = game.rules(), news.player, open_question(game, news.player)
    if question is None or question.key == rules.turn_key or not news.links.reply_to:
        return []
    # The labels must not show a kept card that the letter may not name.
    kept, need = None if news.secrets else news.kept, game.need()
    first = rules.offer(game.position, question, kept, [])
    if first is None or len(first.next) > _MOST_BUTTONS:
        return []
    buttons = []
    for part in first.next:
        offer = rules.offer(game.position, question, kept, [part])
        # A part that changes the board and leaves more to tap is only the start of an answer.
        if not (offer and offer.choice) or (offer.next and offer.preview != game.position):
            return []
        phrases = rules.phrase([offer.choice], player, question.round).items()
        lines = [*heading(player, question.round), *(f"{k}: {v}" for k, v in phrases)]
        if isinstance(need, Ask) and need.reveal == "open":
            buttons += news.links.order(part.label, lines)
        else:
            buttons += news.links.secret(part.label, player, lines)
    return buttons


def how_to_open(player: str, file: str) -> list[Piece]:
    return [
        Text(f"Everyone's choice is fixed, so yours can be shown. Save {file}, and run:"),
        Fixed([f"pbem open game.yaml --as {player}"]),
        Text("Then reply with the whole block that it prints."),
    ]


def _how_to_join(game: Game, news: News) -> list[Piece]:
    where, source = "Ask the moderator where to get it", news.links.download
    if source:
        command = f"pipx install {'git+' if source.endswith('.git') else ''}{source}"
        where = f"With Python 3.11 or later, `{command}` gets it. Ask the moderator for help"
    if not is_blind(game.record) and not news.links.move:
        where += ", or for a plain seat, which needs no program"
    return [
        Text("Save the attached game.yaml, and run:"),
        Fixed([f"pbem join game.yaml --as {news.player} -o join.txt"]),
        Text("Then reply to this letter with join.txt attached, or its text pasted in."),
        Text(f"The program pbem makes your key, so that nobody can forge your orders. {where}."),
    ]


def explain(fields: Sequence[Field]) -> list[Block]:
    """An example stands inside a sentence, where it cannot be taken for an order."""
    blocks: list[Block] = []
    for field in (field for field in fields if not is_fallback(field)):
        example = f", as in `{field.key}: {field.example}`" if field.example else ""
        blocks += _help(f"{'Optional: ' if field.optional else ''}`{field.key}`{example}.", field)
    if fallbacks := [field for field in fields if is_fallback(field)]:
        keys = listing(f"`{field.key}`" for field in fallbacks)
        blocks.append(Text(f"A second choice goes in {keys}. {' '.join(fallbacks[0].help)}"))
    return blocks


def _help(lead: str, field: Field) -> list[Block]:
    """One paragraph, unless the help introduces a list."""
    lists = next((n for n, item in enumerate(field.help, 1) if item.endswith(":")), len(field.help))
    return [Text(" ".join([lead, *field.help[:lists]]).strip()), *_lists(field.help[lists:])]


def _lists(items: Sequence[str]) -> Iterator[Block]:
    """An item that ends in a colon introduces those after it."""
    for introduces, group in groupby(items, lambda item: item.endswith(":")):
        texts = list(group)
        yield Text(" ".join(texts)) if introduces else Items(texts)


def sending_ahead(game: Game, news: News, *, in_full: bool) -> list[Piece]:
    """What would save the table a wait. Only the full report explains each line."""
    ahead = form(game, news.player).ahead
    if in_full and ahead:
        how = Text("You can send any of these now. They stay secret until their time comes.")
        return [Heading("Save a wait"), how, *explain([f._replace(optional=False) for f in ahead])]
    of_a_turn = [f for f in ahead if unnumbered(f.key) in game.rule_set.numbered_keys]
    round = game.position["round"]
    held = {
        c.key if c.round == round else f"next-{c.key}" for c in news.held if c.round < round + 2
    }
    keys = [f"`{f.key}`" for f in ahead if f not in of_a_turn and f.key not in held]
    if of_a_turn and game.rule_set.turn_key not in held:
        keys.insert(0, "your turn")
    if not keys:
        return []
    if news.links.move and is_keyed(game.seats[news.player]):
        return []  # the page offers them
    return [Text(f"To save a wait, you can send {listing(keys, 'or')} now; `status` says how.")]


def guide(game: Game, news: News) -> list[Piece]:
    items = [
        "A program is the referee. It writes when it is your move, and answers each order with "
        "a receipt or with what to mend.",
        _terms(game),
    ]
    on_the_page = is_keyed(game.seats[news.player]) and news.links.move
    if on_the_page:
        items.append(
            "Your seat takes sealed orders only, so a typed move does not count. Use each letter's "
            "link to move, to talk to the table, or to say that you are away."
        )
    elif is_keyed(game.seats[news.player]):
        items.append(
            f"Your seat takes sealed orders only. `pbem play game.yaml --as {news.player} --web` "
            "lets you tap your move, and seals it for you to paste into your reply."
        )
    else:
        items += [
            "To move, press Reply and write above the quoted text. You install nothing.",
            "What is not plainly a move is never played: you are asked whether you meant it.",
            "Add the line `preview` to see what a move would do, without playing it.",
            "Reply `undo` to a move's receipt to take it back, or `resign` to leave the game.",
        ]
    items += [
        "Leave the subject as it is. The code in it is your password, so forward these letters "
        "to nobody.",
        _BLIND if is_blind(game.record) else _AHEAD,
    ]
    talk = "" if on_the_page else "To talk to the table, add a line like `say: Good luck!` "
    if talk and is_keyed(game.seats[news.player]):
        talk = "To talk to the table, seal an order with a line like `say: Good luck!` "
    items.append(f"{talk}To reach the moderator alone, begin with `moderator:`")
    items.append("To get these letters elsewhere, reply with `address:` and the new address.")
    if setting(game.data["options"], "deadline") != "none" and not on_the_page:
        soon = times.from_text(game.record[-1]["time"]).date() + timedelta(weeks=2)
        how = f"To make your deadlines wait, add your last day away, like `away: {soon}`."
        sealed = f"To make your deadlines wait, seal your last day away, like `away: {soon}`."
        items.append(sealed if is_keyed(game.seats[news.player]) else how)
    if others := [f"`{language_line(code)}`" for code in _other_languages(game)]:
        items.append(tr("For another language, reply {lines}.", lines=listing(others, "or")))
    return [Heading("How to play"), Items(items), *offer_of_rules(game, news)]


def language_buttons(game: Game, news: News) -> Buttons:
    links = (news.links.order(LANGUAGES[c], [language_line(c)]) for c in _other_languages(game))
    return Buttons([link for each in links for link in each])


def _other_languages(game: Game) -> list[str]:
    return [code for code in (ENGLISH, *game.rule_set.languages) if code != language()]


def offer_of_rules(game: Game, news: News) -> list[Piece]:
    if not game.rules().summary():
        return []
    how = tr("Reply `rules` for the rules of {title} in short.", title=game.rule_set.title)
    return [Text(how), Buttons(news.links.order(tr("Send me the rules"), [written("rules")]))]


def rules_in_short(game: Game, news: News) -> list[Piece]:
    """A game with no summary has only the guide to offer."""
    return [*game.rules().summary()] or guide(game, news)


def _terms(game: Game) -> str:
    options = game.data["options"]
    deadline, grace = setting(options, "deadline"), setting(options, "grace")
    if deadline == "none":
        return "There is no deadline, and no bot moves for you unless the moderator says so."
    if setting(options, "missed") == "stand-in":
        return (
            f"You have {_span(deadline)} for each move. If you are late you are reminded, and "
            f"{_span(grace)} later a bot makes that one move for you."
        )
    return (
        f"You have {_span(deadline)} for each move. If you are late you are reminded, and no bot "
        "moves for you unless the moderator says so."
    )


def _span(text: str) -> str:
    return quantity(int(text[:-1]), "day" if text.endswith("d") else "hour")
