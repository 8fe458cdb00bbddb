"""Replies in the shapes that mail programs give them (see CLIENTS).

Each takes the raw message replied to and the new text, and returns the raw reply. It is from
the original's recipient; keyword arguments replace headers, as in `Subject="..."`.
"""

import re
import textwrap
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import escape
from typing import NamedTuple


class _Old(NamedTuple):
    message: EmailMessage
    text: str
    html: str
    sender: str


def _read(raw):
    message = message_from_bytes(raw, policy=policy.default)
    plain, part = message.get_body(("plain",)), message.get_body(("html",))
    text = plain.get_content().replace("\r\n", "\n") if plain else ""
    html = part.get_content() if part else f"<pre>{escape(text)}</pre>"
    inside = re.search(r"(?is)<body[^>]*>(.*)</body>", html)
    sender = str(message["From"] or "referee@example.org")
    return _Old(message, text, inside[1] if inside else html, sender)


def _reply(old, text, html, headers, *, prefix="Re: ", cte="quoted-printable", **options):
    reply = EmailMessage(policy.SMTP)
    fields = {
        "From": str(old.message["To"]),
        "To": old.sender,
        "Subject": prefix + old.message["Subject"],
        "Date": "Mon, 02 Mar 2026 10:00:00 +0100",
        "Message-ID": make_msgid(domain="client.example"),
        "In-Reply-To": old.message["Message-ID"],
        "References": old.message["Message-ID"],
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    for name, value in fields.items():
        if value is not None:
            reply[name] = str(value)
    if text is None:
        reply.set_content(html, subtype="html", cte=cte)
    else:
        reply.set_content(text, cte=cte, **options)
        if html is not None:
            reply.add_alternative(html, subtype="html", cte=cte)
    return reply.as_bytes()


def _quote(text):
    return "".join(f"> {line}".rstrip() + "\n" for line in text.splitlines())


def _each_line(text, shape, empty="<br>"):
    return "".join(shape.format(escape(line) or empty) for line in text.splitlines())


def _header_block(old, labels=("From", "Sent", "To", "Subject")):
    values = (
        old.sender,
        "Monday, March 2, 2026 9:00 AM",
        old.message["To"],
        old.message["Subject"],
    )
    pairs = list(zip(labels, values, strict=True))
    text = "".join(f"{label}: {value}\n" for label, value in pairs)
    return text, "<br>".join(f"<b>{label}:</b> {escape(value)}" for label, value in pairs)


def gmail(raw, new, **headers):
    """Hard-wraps its text part, the attribution too."""
    old = _read(raw)
    said = f"El lun, 2 mar 2026 a las 9:00, {old.sender} escribió:"
    lines = [*new.splitlines(), "", said]
    text = "".join(textwrap.fill(line, 76, break_on_hyphens=False) + "\n" for line in lines)
    html = (
        f'<div dir="ltr">{_each_line(new, "<div>{}</div>")}</div><br>'
        f'<div class="gmail_quote"><div dir="ltr" class="gmail_attr">{escape(said)}<br></div>'
        '<blockquote class="gmail_quote" style="margin:0px 0px 0px 0.8ex;'
        f'border-left:1px solid rgb(204,204,204)">{old.html}</blockquote></div>'
    )
    return _reply(old, f"{text}\n{_quote(old.text)}", html, headers)


def outlook(raw, new, **headers):
    """The desktop program, in German: double-spaced text, and no mark on the old."""
    old = _read(raw)
    block, block_html = _header_block(old, ("Von", "Gesendet", "An", "Betreff"))
    html = (
        "<html><head><style><!-- p.MsoNormal {margin:0cm;} --></style>"
        "<!--[if gte mso 9]><xml><o:shapedefaults /></xml><![endif]--></head>"
        '<body><div class="WordSection1">'
        + _each_line(new, '<p class="MsoNormal">{}<o:p></o:p></p>\n', "&nbsp;")
        + '<div><div style="border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm">'
        f'<p class="MsoNormal">{block_html}</p></div></div>{old.html}</div></body></html>'
    )
    text = new.replace("\n", "\n\n") + f"\n\n{block}\n{old.text}"
    return _reply(old, text, html, {"X-Auto-Response-Suppress": "All"} | headers, prefix="AW: ")


def outlook_web(raw, new, **headers):
    old = _read(raw)
    block, block_html = _header_block(old)
    html = (
        _each_line(new, '<div class="elementToProof">\n{}</div>\n')
        + '<div id="appendonsend"></div><hr style="display:inline-block;width:98%">'
        f'<div id="divRplyFwdMsg" dir="ltr">{block_html}</div><div>{old.html}</div>'
    )
    return _reply(old, f"{new}\n{'_' * 32}\n{block}\n{old.text}", html, headers, cte="base64")


def _apple(old, new):
    said = f"On 2 Mar 2026, at 09:00, {old.sender} wrote:"
    html = (
        f'<html><body dir="auto">{_each_line(new, "<div>{}</div>")}<div dir="ltr"><br>'
        f'<blockquote type="cite">{escape(said)}<br><br></blockquote></div>'
        f'<blockquote type="cite"><div dir="ltr">\ufeff{old.html}</div></blockquote></body></html>'
    )
    return f"{new}\n\n" + _quote(f"{said}\n\n{old.text}"), html


def apple_mail(raw, new, **headers):
    old = _read(raw)
    return _reply(old, *_apple(old, new), headers)


def iphone(raw, new, **headers):
    """HTML only."""
    old = _read(raw)
    return _reply(old, None, _apple(old, f"{new}\n\nSent from my iPhone")[1], headers)


def thunderbird(raw, new, **headers):
    """Flowed text, with the new below the quote."""
    old = _read(raw)
    flowed = (
        "\n".join(re.findall(r"(?:.{1,70}$|.{1,70} |\S+ ?)", line.rstrip()))
        for line in new.splitlines()
    )
    stuffed = re.sub(r"(?m)^(?= |>|From )", " ", "\n".join(flowed))
    text = f"On 02/03/2026 09:00, {old.sender} wrote:\n{_quote(old.text)}\n{stuffed}\n"
    return _reply(old, text, None, headers, cte="8bit", params={"format": "flowed"})


def yahoo(raw, new, **headers):
    old = _read(raw)
    block, block_html = _header_block(old)
    lines = _each_line(new, '<div dir="ltr">{}</div>')
    html = (
        f'<div class="ydp1f2yahoo-style-wrap">{lines}</div>'
        '<div id="ydp9c1yahoo_quoted_4711" class="ydp9c1yahoo_quoted">'
        f"<div>----- Original Message -----<br>{block_html}</div><div>{old.html}</div></div>"
    )
    return _reply(old, f"{new}\n\n----- Original Message -----\n{block}\n{old.text}", html, headers)


def zimbra(raw, new, **headers):
    old = _read(raw)
    block, block_html = _header_block(old)
    html = (
        f'<html><body><div>{_each_line(new, "<div>{}</div>")}<hr id="zwchr">'
        f'<div data-marker="__HEADERS__">{block_html}</div><br>'
        f'<div data-marker="__QUOTED_TEXT__">{old.html}</div></div></body></html>'
    )
    return _reply(old, f"{new}\n\n-----Original Message-----\n{block}\n{old.text}", html, headers)


CLIENTS = (gmail, outlook, outlook_web, apple_mail, iphone, thunderbird, yahoo, zimbra)
