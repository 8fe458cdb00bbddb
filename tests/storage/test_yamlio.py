import json
import random
import re

import pytest

from pbem.storage.yamlio import TextError, load_yaml

YAML = 'round: 3\nstart: ana\nboard:\n  galicia:\n    ana: 2\n  "0,0": [a, b]\n'
DATA = {"round": 3, "start": "ana", "board": {"galicia": {"ana": 2}, "0,0": ["a", "b"]}}


def refusal(text):
    with pytest.raises(TextError) as caught:
        load_yaml(text)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        YAML,
        f"---\n{YAML}...\n",
        f"{YAML}---\n",
        YAML.replace("  ", "\t"),
        YAML.replace("  ", "\t").replace("round: ", "round:\t"),
        YAML.replace("round: ", "round:\xa0"),
        YAML.replace("  ", "\xa0\xa0"),
        YAML.replace('"0,0"', "0,0"),
        json.dumps(DATA),
        json.dumps(DATA, indent="\t"),
        json.dumps(DATA)[:-1] + ",}",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_data(text):
    assert load_yaml(text).data == DATA


def test_scalars_follow_yaml_1_2_and_dates_and_floats_stay_text():
    text = "3: [no, on, true, ~, 013, -2, 0x10, '7', 1.50, 1e3, 2026-01-05, 1:30]"
    values = ["no", "on", True, None, 13, -2, 16, "7", "1.50", "1e3", "2026-01-05", "1:30"]
    assert load_yaml(text).data == {"3": values}
    assert load_yaml('{"a": [1.50, NaN]}').data == {"a": ["1.50", "NaN"]}


@pytest.mark.parametrize("text", ["a: [13, true, null, 1.0]", '{"a": [13, true, null, 1.0]}'])
def test_as_text_makes_every_scalar_a_string(text):
    assert load_yaml(text, as_text=True).data == {"a": ["13", "true", "", "1.0"]}


def test_bare_numbers_in_brackets_are_items_and_a_pair_in_quotes_is_one():
    assert load_yaml("a: [5,3,1, 'b 1,2']\nb: c 0,1").data == {
        "a": [5, 3, 1, "b 1,2"],
        "b": "c 0,1",
    }


def test_a_comment_is_any_hash_outside_a_scalar():
    text = "# one\na: 'x # y'  # it's two\nb: [c#d,  # three\n  e]\nf: |\n  # text\ng:\n# four"
    assert load_yaml(text).comments == {1: "# one", 2: "# it's two", 3: "# three", 8: "# four"}


@pytest.mark.parametrize("text", [r'a: "\ud83d\ude00\ud800"', r'{"a": "\ud83d\ude00\ud800"}'])
def test_escaped_surrogates_become_whole_characters(text):
    assert load_yaml(text).data == {"a": "😀\ufffd"}


@pytest.mark.parametrize(
    "text", ["# hi\na:\n  - x\n  - b: 1\nc: 2", '{\n"a": [\n"x",\n{"b": 1}],\n"c": 2}']
)
def test_a_path_leads_to_the_line_of_its_deepest_part(text):
    line = load_yaml(text).line
    assert [line(("a",)), line(("a", 0)), line(("a", 1, "b")), line(("c",))] == [2, 3, 4, 5]
    assert [line(("a", 1, "missing", 3)), line(("a", 9))] == [4, 2]


@pytest.mark.parametrize(
    "text", ["\nsecret: 1\nb: 2\nsecret: 3", '{\n"secret": 1,\n\n"secret": 3}']
)
def test_a_repeated_key_is_refused_with_both_lines(text):
    error = refusal(text)
    assert (error.line, re.findall(r"\d+", error.reason)) == (4, ["2", "4"])
    assert "secret" not in error.reason


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("b: &secret 1", "alias"),
        ("b: *secret", "alias"),
        ("b: !secret 1", "Tags"),
        ("--- secret", "second document"),
        ("b: [secret\nc: 1", "bracket"),
        ('b: "secret\nc: 1', "quotation mark"),
        (r'b: "\secret"', "backslash"),
        ("b: secret: 1", "colon"),
        ("secret\nc: 1", "key: value"),
        ("b: {secret:\xa01}", "no-break"),
        ("b: [secret 0,1]", "two ways"),
        ("b: {secret: -1,-2}", "two ways"),
        ("b: {0,1: secret}", "two ways"),
        ("b: secret\x00", "control character"),
        ("[secret]: 1", "key cannot be"),
        ("b: " + "[" * 5000, "nested"),
    ],
)
def test_a_refusal_gives_the_line_and_the_cause_but_no_value(rest, cause):
    error = refusal(f"a: 1\n{rest}\n")
    assert (error.line, cause in error.reason, "secret" in error.reason) == (2, True, False)


@pytest.mark.parametrize("inner", ["1", "x"])
def test_nesting_stops_at_32(inner):
    assert load_yaml("[" * 32 + inner + "]" * 32).data
    assert "32" in refusal("[" * 33 + inner + "]" * 33).reason


def test_absurd_sizes_are_refused():
    assert "too large" in refusal("a: b\n" * 300_000).reason
    assert "nested" in refusal("[" * 100_000).reason


@pytest.mark.parametrize("above", ["round 3", "Our game", "```yaml"])
def test_a_line_that_is_no_key_is_never_passed_over(above):
    assert "# comment" in refusal(f"{above}\nstart: ana\n").reason


def test_a_tab_whose_width_decides_the_meaning_is_refused():
    assert "tab" in refusal("board:\n  galicia:\n\tana: 2\n").reason


def test_random_damage_gives_plain_data_or_a_refusal():
    rng = random.Random(2)
    bits = [*"[]{}:,-?&*!|>'\"#%@\\\t\n \0", "\\U99999999", "%YAML 1.9\n", "---\n", "9" * 50]
    loaded = 0
    for _ in range(400):
        text = rng.choice([YAML, json.dumps(DATA, indent=1)])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(bits) + text[at + rng.randrange(3) :]
        try:
            document = load_yaml(text)
        except TextError:
            continue
        loaded += 1
        assert json.loads(json.dumps(document.data)) == document.data
        assert document.line(("board", "0,0", 1)) >= 1
    assert loaded > 40
