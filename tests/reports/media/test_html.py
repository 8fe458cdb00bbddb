from pbem.engine import Text
from pbem.reports.media.html import to_html


def test_backticks_mark_code_but_talk_stays_as_it_was_typed():
    assert to_html([Text("Run `a <b>`.")]) == "<p>Run <code>a &lt;b&gt;</code>.</p>"
    assert '<code style="x">a</code>' in to_html([Text("`a`")], {"code": "x"})
    assert "<code>" not in to_html([Text('ana says: "use `this`"')])
