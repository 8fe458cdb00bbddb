"""The parts of a letter that say how to answer: the form, its buttons, and the guide."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby, takewhile

from pbem.engine import Ask, Block, Field, Fixed, Heading, Items, Text, listing
from pbem.engine.language import ENGLISH, LANGUAGES, joined, language, later, tr, trn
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
from pbem.reports.template import Form, blanks, form, heading, is_fallback, keyed

_MOST_BUTTONS = 14
_ANSWER = later("Reply with `{key}:` and your answer, or with just the answer.")
_ANSWER_LIKE = later(
    "Reply with `{key}:` and your answer, or with just the answer, such as `{example}`."
)
_AHEAD = later(
    "You can send a choice before it is due. It stays secret, and a newer one replaces it."
)
_BLIND = later(
    "This game is blind: a choice that is revealed with others, such as a bid, is "
    "hidden even from the moderator. Seal it when it is due, and by itself. When all "
    "are in, a second letter asks you to open it. Any other choice can be sent before "
    "it is due."
)


def how_to_answer(game: Game, news: News) -> list[Piece]:
    asked = form(game, news.player)
    empty, explained = blanks(game, asked), explain(game, asked.due)
    whole, seals = [*heading(news.player, asked.round), *empty], is_keyed(game.seats[news.player])
    pieces: list[Piece]
    if must_open(game, news.player):
        pieces = how_to_open(news.player, tr("the attached game.yaml"))
    elif not empty:
        pieces = _how_to_join(game, news)
    elif seals:
        pieces = [
            Text(tr("Save the attached game.yaml, and these lines, filled in, as order.yaml:")),
            Fixed(whole),
            Text(tr("Then reply with what `pbem seal game.yaml order.yaml` prints.")),
            *explained,
        ]
    elif len(empty) == 1:
        pieces = _one_thing(game, news, asked)
    else:
        start = Buttons(news.links.draft(tr("Reply with these lines"), whole))
        pieces = [Text(tr("Reply with these lines, filled in:")), Fixed(empty), start, *explained]
    if seals and news.links.move:
        by_page = tr(
            "Use the link at the top. Its page makes the mail for you to send, and seals it "
            "with a key that it keeps for you. You install nothing."
        )
        pieces = [Text(by_page), Heading(tr("Or, with the program pbem")), *pieces]
    return [Heading(tr("How to answer")), *pieces]


def _one_thing(game: Game, news: News, asked: Form) -> list[Piece]:
    first, *others = asked.due
    pieces: list[Piece] = [*_help("", first)]
    key = written(first.key, game.rule_set)
    if asked.either:
        pieces += [block for field in others for block in _help("", field)]
        keys = listing(_quoted_keys(game, asked.due), "or")
        how = tr("Reply with just {keys}.", keys=keys)
    else:
        pieces += explain(game, others)
        how = tr(_ANSWER_LIKE if first.example else _ANSWER, key=key, example=first.example)
    if buttons := _answer_buttons(game, news):
        shared, labels = _shortened([label for label, _ in buttons])
        lead = Text(joined([tr("Tap one, and send the mail that opens."), shared and f"{shared}:"]))
        short = [(label, link) for label, (_, link) in zip(labels, buttons, strict=True)]
        pieces += [Only("html", [lead]), Buttons(short)]
    return [*pieces, Text(how)]


def _shortened(labels: Sequence[str]) -> tuple[str, list[str]]:
    """What all the labels share, and the rest of each, so that several buttons fit in a row."""
    words = [label.split() for label in labels]
    room = min(map(len, words)) - 1
    start = min(_alike(words), room)
    # The verb comes last in `Machtkarte 3 spielen`.
    end = min(_alike([each[::-1] for each in words]), room - start) if start else 0
    shared = [*words[0][:start], *(["…", *words[0][-end:]] if end else [])]
    return " ".join(shared), [" ".join(each[start : len(each) - end]) for each in words]


def _alike(rows: Sequence[Sequence[str]]) -> int:
    return len([*takewhile(lambda same: len(set(same)) == 1, zip(*rows, strict=False))])


def _quoted_keys(game: Game, fields: Iterable[Field]) -> list[str]:
    return [f"`{written(field.key, game.rule_set)}`" for field in fields]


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
        phrases = rules.phrase([offer.choice], player, question.round)
        lines = [*heading(player, question.round), *keyed(rules, phrases)]
        if isinstance(need, Ask) and need.reveal == "open":
            buttons += news.links.order(part.label, lines)
        else:
            buttons += news.links.secret(part.label, player, lines)
    return buttons


def how_to_open(player: str, file: str) -> list[Piece]:
    save = tr("Everyone's choice is fixed, so yours can be shown. Save {file}, and run:", file=file)
    reply = tr("Then reply with the whole block that it prints.")
    return [Text(save), Fixed([f"pbem open game.yaml --as {player}"]), Text(reply)]


def _how_to_join(game: Game, news: News) -> list[Piece]:
    where = [tr("The program pbem makes your key, so that nobody can forge your orders.")]
    if source := news.links.download:
        command = f"pipx install {'git+' if source.endswith('.git') else ''}{source}"
        how = later("With Python 3.11 or later, `{command}` gets it. Ask the moderator for help.")
        where += [tr(how, command=command)]
    else:
        where += [tr("Ask the moderator where to get it.")]
    if not is_blind(game.record) and not news.links.move:
        where += [tr("Or ask for a plain seat, which needs no program.")]
    return [
        Text(tr("Save the attached game.yaml, and run:")),
        Fixed([f"pbem join game.yaml --as {news.player} -o join.txt"]),
        Text(tr("Then reply to this letter with join.txt attached, or its text pasted in.")),
        Text(joined(where)),
    ]


def explain(game: Game, fields: Sequence[Field]) -> list[Block]:
    """An example stands inside a sentence, where it cannot be taken for an order."""
    blocks: list[Block] = []
    for field in (field for field in fields if not is_fallback(field)):
        key, example = written(field.key, game.rule_set), field.example
        as_in = tr("`{key}`, as in `{key}: {example}`.", key=key, example=example)
        lead = as_in if example else f"`{key}`."
        blocks += _help(tr("Optional: {line}", line=lead) if field.optional else lead, field)
    if fallbacks := [field for field in fields if is_fallback(field)]:
        where = tr("A second choice goes in {keys}.", keys=listing(_quoted_keys(game, fallbacks)))
        blocks.append(Text(joined([where, *fallbacks[0].help])))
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
        how = Text(tr("You can send any of these now. They stay secret until their time comes."))
        explained = explain(game, [field._replace(optional=False) for field in ahead])
        return [Heading(tr("Save a wait")), how, *explained]
    of_a_turn = [f for f in ahead if unnumbered(f.key) in game.rule_set.numbered_keys]
    round = game.position["round"]
    held = {
        c.key if c.round == round else f"next-{c.key}" for c in news.held if c.round < round + 2
    }
    keys = _quoted_keys(game, (f for f in ahead if f not in of_a_turn and f.key not in held))
    if of_a_turn and game.rule_set.turn_key not in held:
        keys.insert(0, tr("your turn"))
    page_offers_them = news.links.move and is_keyed(game.seats[news.player])
    if page_offers_them or not keys:
        return []
    choices = listing(keys, "or")
    said = tr("To save a wait, you can send {choices} now; `status` says how.", choices=choices)
    return [Text(said)]


def guide(game: Game, news: News) -> list[Piece]:
    seals = is_keyed(game.seats[news.player])
    referee = tr(
        "A program is the referee. It writes when it is your move, and answers each order "
        "with a receipt or with what to mend."
    )
    subject = tr(
        "Leave the subject as it is. The code in it is your password, so forward these "
        "letters to nobody."
    )
    if not seals:
        talk = tr("To talk to the table, add a line like `say: Good luck!`")
        away = later("To make your deadlines wait, add your last day away, like `away: {soon}`.")
    elif not news.links.move:
        talk = tr("To talk to the table, seal an order with a line like `say: Good luck!`")
        away = later("To make your deadlines wait, seal your last day away, like `away: {soon}`.")
    else:
        talk = away = ""  # the page does both
    items = [
        referee,
        _terms(game),
        *_how_to_move(news, seals=seals),
        subject,
        tr(_BLIND) if is_blind(game.record) else tr(_AHEAD),
        joined([talk, tr("To reach the moderator alone, begin with `moderator:`")]),
        tr("To get these letters elsewhere, reply with `address:` and the new address."),
    ]
    if away and setting(game.data["options"], "deadline") != "none":
        soon = times.from_text(game.record[-1]["time"]).date() + timedelta(weeks=2)
        items.append(tr(away, soon=soon))
    if others := [f"`{language_line(code)}`" for code in _other_languages(game)]:
        items.append(tr("For another language, reply {lines}.", lines=listing(others, "or")))
    return [Heading(tr("How to play")), Items(items), *offer_of_rules(game, news)]


def _how_to_move(news: News, *, seals: bool) -> Iterator[str]:
    if not seals:
        yield tr("To move, press Reply and write above the quoted text. You install nothing.")
        yield tr("What is not plainly a move is never played: you are asked whether you meant it.")
        yield tr("Add the line `preview` to see what a move would do, without playing it.")
        yield tr("Reply `undo` to a move's receipt to take it back, or `resign` to leave the game.")
    elif news.links.move:
        yield tr(
            "Your seat takes sealed orders only, so a typed move does not count. Use each "
            "letter's link to move, to talk to the table, or to say that you are away."
        )
    else:
        yield tr(
            "Your seat takes sealed orders only. `pbem play game.yaml --as {player} --web` "
            "lets you tap your move, and seals it for you to paste into your reply.",
            player=news.player,
        )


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
        return tr("There is no deadline, and no bot moves for you unless the moderator says so.")
    if setting(options, "missed") == "stand-in":
        return tr(
            "You have {time} for each move. If you are late you are reminded, and {grace} "
            "later a bot makes that one move for you.",
            time=_span(deadline),
            grace=_span(grace),
        )
    return tr(
        "You have {time} for each move. If you are late you are reminded, and no bot "
        "moves for you unless the moderator says so.",
        time=_span(deadline),
    )


def _span(text: str) -> str:
    if text.endswith("d"):
        return trn("{count} day", "{count} days", int(text[:-1]))
    return trn("{count} hour", "{count} hours", int(text[:-1]))
