import pytest
from markdown_it import MarkdownIt

from pbem.engine import Fixed, Heading, Items, Table, Text
from pbem.reports.media.markdown import to_markdown

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def parsed(*blocks):
    tokens = PARSER.parse(to_markdown("Title", blocks))
    kinds = [token.type for token in tokens]
    return kinds, [[(c.type, c.content) for c in t.children] for t in tokens if t.children]


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)> <!-- &amp;",
        "![a](https://example.org/a.png) [b]: c <https://example.org>",
        "*a* _b_ `c` ~~d~~ \\*e\\",
        "a | b \\| c",
        *("# a #", "> a", "- a", "+ a", "---", "===", "1. a", "2) a", "```"),
    ],
)
def test_no_text_becomes_markup(text):
    def page(text):
        return parsed(Heading(text), Text(text), Items([text]), Table([text], [[text]]))

    kinds, inlines = page(text)
    assert kinds == page("plain")[0]
    assert inlines[1:] == [[("text", text)]] * 5


def test_line_ends_and_indentation_start_no_new_block():
    assert parsed(Text("    a\n\n# b\n- c"))[0] == parsed(Text("plain"))[0]


def test_fixed_lines_cannot_close_their_fence():
    fence = PARSER.parse(to_markdown("Title", [Fixed(["```", "<b>"])]))[-1]
    assert (fence.type, fence.content) == ("fence", "```\n<b>\n")
