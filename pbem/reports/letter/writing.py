"""Putting a letter together: what to do, the board, what happened, and how to answer."""

from collections.abc import Sequence

from pbem.engine import Block, Fixed, Heading, Items, Text, listing
from pbem.engine.language import joined, tr
from pbem.orders.shared_words import written
from pbem.record.blind import OPEN, must_open
from pbem.record.entries import Entry, is_move_by
from pbem.record.game import Game, Wait
from pbem.record.replay import Moment
from pbem.record.seats import is_keyed
from pbem.reports import status
from pbem.reports.letter import answering, receipt
from pbem.reports.letter.news import Links, News
from pbem.reports.letter.opening import NO_ORDER, addressed, opening, still_due, subject
from pbem.reports.media.layout import BoardPicture, Buttons, Layout, Only, Piece, SmallPrint
from pbem.reports.story import story, tell_entry
from pbem.reports.template import form, lines_to_send

MOST_LINES = 70
# The plain text tells at least this much of the story, and the HTML at most that.
_LEAST_TOLD, _MOST_TOLD = 3, 40


def write(game: Game, news: News, picture: str | None, *, attached: bool) -> Layout:
    """`picture` is the title of the board's picture, if the letter has one."""
    wait, full = next(iter(game.awaited(news.player)), None), news.asked_for("status")
    top = receipt.trouble(game, news)
    bottom = _talk(game, news) + receipt.in_force(game, news)
    if news.proposal:
        top += receipt.proposed(game, news, news.proposal)
    if wait:
        top += _move_link(news, _link_label(wait))
    elif game.is_over:
        top += _move_link(news, tr("Watch the ending"))
    else:
        bottom += _board_link(game, news)
    # With a recap, this may be the first letter to ask it.
    if wait and (news.recap is not None or not news.proposal):
        bottom += answering.how_to_answer(game, news)
    if news.invited or news.asked_for("help"):
        top.append(answering.language_buttons(game, news))
    if news.asked_for("rules"):
        top += answering.rules_in_short(game, news)
    if news.asked_for("help"):
        top += answering.guide(game, news)
    elif (news.invited or news.asked_for("language")) and not game.is_over:
        bottom += answering.guide(game, news)
    elif news.recap is not None:
        bottom += answering.sending_ahead(game, news, in_full=full)
    if game.is_over and news.recap is not None:
        top += status.waiting(game)[1:]  # the opening has said what its heading would
    if shows_board(game, news):
        top += [*_board(game, news, picture, full=full), *status.successors(game)]
    if full and not game.is_over:
        top += status.waiting(game, news.zone)
    bottom += _small_print(game, news, attached)

    def with_story(text: Sequence[Block], html: Sequence[Block]) -> Layout:
        body = [*top, Only("text", text), Only("html", html), *bottom]
        return Layout(subject(game, news, wait), opening(game, news, wait), body, news.greeting)

    moments = [m for m in news.recap or () if full or m.entry["type"] != "say"]
    whole = told = story(game, moments, brief=not full)
    while not full and _length(told) > _MOST_TOLD:
        told = _without_oldest(told)
    html = _headed(told, whole)
    layout = with_story(html, html)
    while not full and _length(told) > _LEAST_TOLD and layout.text().count("\n") > MOST_LINES:
        told = _without_oldest(told)
        layout = with_story(_headed(told, whole), html)
    return layout


def shows_board(game: Game, news: News) -> bool:
    refused = news.receipt.has_fault("refused") or news.receipt.has_fault("preview")
    to_mend = (game.awaited(news.player) and refused) or news.trial.after
    return game.data["status"] != "joining" and (news.recap is not None or bool(to_mend))


def write_no_order(game: Game, news: News) -> Layout:
    """A short letter, for a mail with nothing to play."""
    wait, body = next(iter(game.awaited(news.player)), None), receipt.trouble(game, news)
    if wait:
        if news.links.move:
            how = tr("Answer with that page.")
        elif is_keyed(game.seats[news.player]):
            how = tr("Answer with a sealed order.")
        else:
            how = tr("Reply with just your answer.")
        body += _move_link(news, _link_label(wait))
        body.append(Text(joined([still_due(game, wait), how, tr("`status` gets the board.")])))
    body += answering.offer_of_rules(game, news)
    return Layout(tr("No order found"), addressed(game.person(news.player), tr(NO_ORDER)), body)


def write_talk(game: Game, news: News) -> Layout:
    """A short letter with nothing but table talk and absences."""
    if not is_keyed(game.seats[news.player]):
        how = [tr("Reply with a line like `say: Hello!` to answer them.")]
    elif news.links.move:
        how = [tr("To answer them, use “Talk, or be away” on that page.")]
    else:
        how = [tr("To answer them, seal an order with a line like `say: Hello!`")]
    if waits := game.awaited(news.player):
        task = status.task(game, waits[0])
        how.append(tr("You have yet to {task}: `status` gets the board.", task=task))
    names = listing(dict.fromkeys(game.person(entry["player"]) for entry in news.talk))
    if all(entry["type"] == "away" for entry in news.talk):
        title, said = tr("News of {names}", names=names), tr("A deadline has moved:")
    else:
        title, said = tr("Table talk from {speakers}", speakers=names), tr("There is table talk:")
    told = Items([tell_entry(game, entry) for entry in news.talk])
    body: list[Piece] = [told, *_board_link(game, news), SmallPrint(joined(how))]
    return Layout(title, addressed(game.person(news.player), said), body)


def write_to_leaver(person: str, successor: str) -> Layout:
    said = tr("Your seat has gone to {name}, so your replies no longer count.", name=successor)
    title = tr("{name} plays your seat", name=successor)
    return Layout(title, addressed(person, said), [Text(tr("Thank you for playing!"))])


def write_farewell(game: Game, news: News) -> Layout:
    """To someone whose seat the bot has taken: once then, and once with the result."""
    person = game.person(news.player)
    if game.is_over:
        said = tr("The game is over, and the bot has played your seat to the end.")
        body = [*status.waiting(game)[1:], *_small_print(game, news, attached=True)]
        title = tr("Game over: {result}", result=status.result(game))
        return Layout(title, addressed(person, said), body)
    said = tr("The bot now plays your seat, and the table is told. Thank you for playing!")
    back = tr("You will get the result. To ask for your seat back, begin a reply with `moderator:`")
    has_resigned = news.asked_for("resign confirm")
    title = tr("You have resigned") if has_resigned else tr("The bot plays your seat")
    return Layout(title, addressed(person, said), [Text(back)])


def write_to_confirm(game: Game, player: str, links: Links) -> Layout:
    said = tr("You have asked for the letters of {name} to come to this address.", name=game.name)
    how = Text(tr("If that is right, reply with just `yes`. If this is not for you, ignore it."))
    body: list[Piece] = [Buttons(links.order(tr("Yes, write to me here"), [written("yes")])), how]
    return Layout("", addressed(game.person(player), said), body)


def write_note(game: Game, news: News) -> Layout:
    """For a seat with no address: what the moderator passes on unread."""
    player, wait = news.player, next(iter(game.awaited(news.player)), None)
    body = receipt.trouble(game, news)
    if must_open(game, player):
        body += answering.how_to_open(player, tr("the newest game file as game.yaml"))
    elif wait and (lines := lines_to_send(game, player)):
        send = tr("Send the moderator these lines, filled in:")
        if is_keyed(game.seats[player]):
            send = tr("Send the moderator these lines, filled in and sealed with `pbem seal`:")
        body += [Text(send), Fixed(lines)]
        body += answering.explain(game, form(game, player).due)
    return Layout("", opening(game, news, wait), body + receipt.in_force(game, news))


def _move_link(news: News, label: str) -> list[Piece]:
    if not (link := news.links.move):
        return []
    return [Buttons([(label, link)]), Only("text", [Text(f"{label}:"), Fixed([link])])]


def _link_label(wait: Wait) -> str:
    labels = {"join": tr("Join the game"), OPEN: tr("Open your choice")}
    return labels.get(wait["for"]) or tr("Make your move")


def _board_link(game: Game, news: News) -> list[Piece]:
    talks = is_keyed(game.seats[news.player])
    return _move_link(news, tr("See the board, or talk") if talks else tr("See the board"))


def _board(game: Game, news: News, picture: str | None, *, full: bool) -> list[Piece]:
    after = news.trial.after
    rules, position = game.rules(), after or game.position
    shown = rules.show(position) if full else rules.show_briefly(position)
    blocks = [Heading(tr("The board after it") if after else tr("The board")), *shown]
    if picture is None:
        return [*blocks]
    return [BoardPicture(picture), *(blocks if full else [Only("text", blocks)])]


def _talk(game: Game, news: News) -> list[Piece]:
    said = [tell_entry(game, entry) for entry in news.talk if not news.asked_for("status")]
    return [Heading(tr("Table talk")), Items(said)] if said else []


def _length(told: Sequence[Block]) -> int:
    return sum(len(block.items) if isinstance(block, Items) else 1 for block in told)


def _headed(told: Sequence[Block], whole: Sequence[Block]) -> list[Block]:
    title = tr("What happened") if told == whole else tr("What happened last")
    return [Heading(title), *told] if told else []


def _small_print(game: Game, news: News, attached: bool) -> list[Piece]:
    said = [tr("Reply `status` for the full report, or `help` for the guide.")]
    if game.is_over and attached:
        said = [tr("The attached game.yaml is the whole game, which `pbem verify` can check.")]
        if page := news.links.verify:
            said.append(tr("So can this page, with nothing to install: {verify}", verify=page))
    if news.links.site:
        said.append(tr("Replay: {site}", site=news.links.site))
    if attached and (is_keyed(game.seats[news.player]) or news.asked_for("status")):
        said.append(status.seals(game).text)
    return [SmallPrint(" ".join(said))]


def since_last_move(moments: Sequence[Moment], player: str, told: int) -> list[Moment]:
    """It starts earlier if they have not heard all before that move, which may have been held.

    Steps that were taken back are left out, and so is an undo that changes nothing they know.
    """
    entries = [moment.entry for moment in moments]
    undone = {step for entry in entries if entry["type"] == "undo" for step in entry["steps"]}
    moves = {e["step"] for e in entries if is_move_by(e, player)}

    def matters(entry: Entry) -> bool:
        if entry["type"] != "undo":
            return entry["step"] not in undone
        known = entry["exposed"] or any(step <= told or step in moves for step in entry["steps"])
        return entry["step"] > told and bool(known)

    start = min(max(moves - undone, default=told + 1), told + 1)
    return [moment for moment in moments[start:] if matters(moment.entry)]


def _without_oldest(story: Sequence[Block]) -> list[Block]:
    """The story less its first sentence or table, and less a heading left with nothing under it."""
    first, *rest = story
    if isinstance(first, Items) and len(first.items) > 1:
        return [Items(first.items[1:]), *rest]
    return _without_oldest(rest) if isinstance(first, Heading) and rest else rest
