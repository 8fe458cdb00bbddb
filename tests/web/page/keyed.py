"""A browser with a key, as the page's calls see it, and links that a cheat might send it."""

import json

from pbem.seals.keys import Key
from pbem.web.page.keyed_calls import KeyedCalls
from pbem.web.page.links import from_signed_fragment, to_signed_fragment


def forged(link, key, **changes):
    page, _, fragment = link.partition("#")
    signed = from_signed_fragment(fragment)._replace(moderator=key.public, **changes)
    return f"{page}#{to_signed_fragment(signed, key)}"


def signed_by_another(link):
    return forged(link, Key())


class Browser:
    def __init__(self, table):
        self.table, self.seats = table, {}

    def open(self, link):
        self.calls, self.fragment = KeyedCalls(), link.partition("#")[2]
        self.heading = self.call("open")
        return self.heading

    def call(self, name, **given):
        known = {"fragment": self.fragment, "seats": self.seats, "now": self.table.now.isoformat()}
        answer = json.loads(self.calls.answer(json.dumps({"call": name, **known, **given})))
        self.seats |= answer.get("keep", {})
        return answer

    def send(self, *taps, talk="", away=""):
        scene = self.heading.get("scene")
        return self.call("send", scene=scene, taps=taps, typed="", talk=talk, away=away)

    def open_choice(self):
        return self.call("open-choice", scene=self.heading["scene"])
