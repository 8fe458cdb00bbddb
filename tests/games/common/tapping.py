"""Making an answer by taps, as the page does."""


class Finger:
    def __init__(self, rules, position, question, kept=None):
        self.rules, self.position, self.question, self.kept = rules, position, question, kept
        self.parts = []

    @property
    def offer(self):
        return self.rules.offer(self.position, self.question, self.kept, self.parts)

    @property
    def preview(self):
        return self.offer.preview

    @property
    def lit(self):
        """What can be tapped first."""
        return {part.taps[0] for part in self.offer.next}

    @property
    def hint(self):
        return self.rules.tap_hints(self.position, self.question, self.parts)[0]

    @property
    def warnings(self):
        return self.rules.tap_hints(self.position, self.question, self.parts)[1:]

    @property
    def lines(self):
        """The order that would be sent."""
        return self.rules.phrase([self.offer.choice], self.question.player, self.position["round"])

    def ways(self, *taps):
        return [part for part in self.offer.next if part.taps == taps]

    def tap(self, *taps):
        """Tap these in order. Each part is taken as soon as its taps are complete."""
        begun = ()
        for tap in taps:
            begun += (tap,)
            if ways := self.ways(*begun):
                self.parts.append(ways[0])
                begun = ()
        assert not begun, f"{begun} is no part: {sorted(self.lit)}"
        return self

    def target(self, tap):
        return self.rules.tap_target(self.preview, tap)
