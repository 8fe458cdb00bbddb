"""A game's options: its rule set's own, and those for deadlines and `blind`."""

from collections.abc import Mapping

from pbem.engine import Json, Lexicon, Problem, Rules, listing
from pbem.record import times

Options = dict[str, str | int]
DEADLINE_DEFAULTS = {"deadline": "none", "grace": "24h", "missed": "wait"}
REFEREES_OPTIONS = (*DEADLINE_DEFAULTS, "blind")
# A record says by its first entry's format whether it is blind.
FORMAT, BLIND_FORMAT = 1, 2
# That of a file, blind or not, once its record names someone who took over a seat.
SUCCESSOR_FORMAT = 3
_SPANS = "hours or days, such as 48h or 3d"


def read_options(rule_set: type[Rules], given: Mapping[str, str]) -> Options:
    """Options as typed, in the form to keep. What is wrong stays, for `option_problems`."""
    options = {name: option.values[0] for name, option in rule_set.known_options.items()}
    for name, typed in given.items():
        name, typed = name.strip().lower(), typed.strip().lower()
        values = rule_set.known_options[name].values if name in rule_set.known_options else ()
        options[name] = next((value for value in values if str(value) == typed), typed)
    if options.get("blind") == "off":
        del options["blind"]
    return options


def format_for(options: Mapping[str, Json]) -> int:
    return BLIND_FORMAT if "blind" in options else FORMAT


def option_problems(rule_set: type[Rules], options: Mapping[str, Json]) -> list[Problem]:
    known = Lexicon([*rule_set.known_options, *REFEREES_OPTIONS])
    problems = []
    for name, value in options.items():
        if name not in known.ids:
            near = known.nearest(name)
            hint = f"Did you mean {near}?" if near else f"It has {listing(known.ids)}."
            problems.append(Problem((name,), f"{rule_set.id} has no option {name}. {hint}"))
        elif legal := _wanted_instead(rule_set, name, value):
            problems.append(Problem((name,), f"The option {name} must be {legal}, not {value}."))
    return problems


def _wanted_instead(rule_set: type[Rules], name: str, value: Json) -> str:
    if name == "blind":
        return "" if value == "on" else "on, or left out"
    if name == "grace":
        return "" if times.span(str(value)) else _SPANS
    if name == "deadline":
        return "" if value == "none" or times.span(str(value)) else f"none, or {_SPANS}"
    values = ("wait", "stand-in") if name == "missed" else rule_set.known_options[name].values
    return "" if value in values else listing(values, "or")
