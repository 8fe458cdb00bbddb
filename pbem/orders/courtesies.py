"""The closed list of lines that say nothing to the referee: greetings, thanks and footers."""

import re
from collections.abc import Collection

from pbem.engine import words

_GREETING = (
    r"hi|hiya|hello|hey|dear|greetings|(good )?(morning|afternoon|evening)|hola"
    r"|hallo|moin|servus|liebe[rs]?|guten (morgen|tag|abend)|hoi|beste|goeden?(morgen|middag|avond)"
)
_THANKS = (
    r"(many )?thanks( a lot| again)?|thank you( very much| kindly)?|thx|cheers|please"
    r"|danke( schon)?|(vielen|herzlichen|besten) dank|bedankt|dank ?je( ?wel)?|gracias"
)
_SIGN_OFF = (
    r"(with )?((best|kind|warm) )?(regards|wishes)|(all the )?best|yours( sincerely)?|love|bye"
    r"|see you|good luck|have fun|take care|talk soon|br|ciao|saludos"
    r"|((viele|liebe|beste|schone|herzliche|freundliche) )?grusse?|mit freundlichen grussen"
    r"|lg|vg|mfg|tschuss|bis bald"
    r"|(met )?((vriendelijke|hartelijke) )?groet(en|jes)?|mvg|doei|tot ziens"
)
_EVERYONE = (
    r"all|both|everyone|everybody|folks|there|referee|moderator|and"
    r"|alle|zusammen|und|allemaal|en"
)
_DEVICE = r"(iphone|ipad|android|(samsung )?galaxy|(smart|mobile )?phone|mobile|handy|telefoon)"
_APP = r"(outlook|gmail|yahoo mail|proton ?mail|mail|gmx mail|web de mail)"
_ON = r"( (for|fur|voor|on) (ios|android|iphone|ipad|windows|mac))?"
_FOOTER = (
    rf"sent from my {_DEVICE}( smartphone| device)?|von meinem {_DEVICE} gesendet"
    rf"|(verzonden|verstuurd) vanaf mijn {_DEVICE}|enviado desde mi {_DEVICE}"
    rf"|(get|sent (from|with|via)|gesendet von|verzonden vanuit) {_APP}"
    rf"( mobile| secure email)?{_ON}"
    rf"|{_APP}{_ON} (herunterladen|downloaden)|yahoo mail search organi[sz]e conquer"
)
# The link that a footer's HTML becomes in plain text.
_LINK = re.compile(r" ?<https?://[^\s<>]+>")
_LONGEST = 100


def is_courtesy(text: str, sender: Collection[str], players: Collection[str]) -> bool:
    """Whether a whole line is of the list, or is one of the `sender`'s names.

    A greeting, thanks or sign-off may name any of the `players`.
    """
    line = _LINK.sub("", text[: 3 * _LONGEST])
    if len(line) > _LONGEST or re.search(r"[^\w ,.!:;'~()\u0300-\u036f-]", line):
        return False
    said, own = " ".join(words(line)), [" ".join(words(name)) for name in sender if words(name)]
    names = "|".join([_EVERYONE, *own, *(" ".join(words(name)) for name in players)])
    polite = f"{_GREETING}|{_THANKS}|{_SIGN_OFF}"
    return said in own or bool(re.fullmatch(f"{_FOOTER}|({polite})( ({polite}|{names}))*", said))
