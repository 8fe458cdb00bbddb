"""Values that several commands take, checked. Each raises `WrongCall` with what to write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from pbem.engine import Json, Rules, listing
from pbem.engine.errors import WrongCall
from pbem.engine.language import LANGUAGES
from pbem.games import DEFAULT, find_rules, rule_sets
from pbem.mail.account import is_address
from pbem.orders.notes import LONGEST_TALK, plain_text
from pbem.orders.shared_words import language_named
from pbem.record.options import option_problems, read_options
from pbem.storage.files import writing
from pbem.storage.keyring import is_key_file


def rule_set_named(rules_id: str | None) -> type[Rules]:
    rule_set = find_rules((rules_id or DEFAULT).lower())
    if rule_set is None:
        raise WrongCall(f"There are no rules called {rules_id}. Use {listing(rule_sets(), 'or')}.")
    return rule_set


def checked_options(rule_set: type[Rules], given: Sequence[str]) -> dict[str, Json]:
    options = read_options(rule_set, pairs(given, "--option KEY=VALUE"))
    if problems := option_problems(rule_set, options):
        raise WrongCall("\n".join(problem.message for problem in problems))
    return options


def checked_address(address: str) -> str:
    if not is_address(address.strip()):
        raise WrongCall("That is not a mail address. Write it bare, like ana@example.org.")
    return address.strip()


def checked_language(given: str) -> str:
    if code := language_named(given):
        return code
    raise WrongCall(f"pbem has no language called {given}. Use {listing(LANGUAGES, 'or')}.")


def pairs(given: Sequence[str], form: str) -> Mapping[str, str]:
    for item in given:
        if "=" not in item:
            raise WrongCall(f"Write {form}, not {item}.")
    return {name: value for name, _, value in (item.partition("=") for item in given)}


def write_output(path: Path, content: bytes, *inputs: Path) -> None:
    """Write the file that `-o` names, unless that would destroy a key or one that was read."""
    if is_key_file(path):
        raise WrongCall(
            f"{path} is a secret key, which is never overwritten. Give -o another name."
        )
    if path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
        raise WrongCall(f"{path} is a file that this command reads. Give -o another name.")
    with writing(path, WrongCall, "Give -o another name."):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _checked_reason(why: str) -> str:
    if len(why) > LONGEST_TALK:
        raise WrongCall(f"--why takes up to {LONGEST_TALK} characters.")
    return plain_text(why)


Why = Annotated[
    str,
    typer.Option(
        "--why", metavar="TEXT", help="The reason, for the record.", callback=_checked_reason
    ),
]
