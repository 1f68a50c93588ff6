"""The two kinds of record that are learned, and how new uses add to them."""

from collections.abc import Mapping
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

ORDER = 3
"""The longest context, in tokens."""
STOP = "."
"""Stands among a context's followers for all that can't be offered: marks, numbers, typos."""
COMPANY = "~"
"""The context `~ word` counts the words that were written near a new word: its topic."""

# A context keeps this many followers, so a look-up costs the same however much was learned.
MAX_FOLLOWERS = 96
# Each use of a context fades its earlier followers. It remembers about its last 200 uses.
FADE = 0.995

# Values of Word.hold, beside a number of letters.
APPROVED = -1
FREE = 0
WAITING = 255


class Word(NamedTuple):
    """What is known of one folded word."""

    uses: int = 0
    clock: int = 0
    """When it was last used, counted in words learned."""
    spelling: str = ""
    """Its usual spelling with capitals, if it was ever written so."""
    capitals: int = 0
    """Uses inside a sentence that were spelled so."""
    inside: int = 0
    """All uses inside a sentence, where capitals are a choice."""
    hold: int = FREE
    """It is offered only once more letters than this are typed."""

    @property
    def share(self) -> float:
        """How often it is written with its capitals, where there is a choice."""
        return self.capitals / self.inside if self.inside else 1.0

    def usual_spelling(self, word: str) -> str:
        return self.spelling if self.spelling and self.share > 0.5 else word

    def plus(self, new: "Word", clock: int) -> "Word":
        """This record after a lesson that began at `clock`."""
        if new.spelling == self.spelling or not new.spelling:
            spelling, capitals = self.spelling, self.capitals + new.capitals
        else:
            # Rival spellings wear each other down, so one SHOUT doesn't replace a name.
            spelling = new.spelling if new.capitals >= self.capitals else self.spelling
            capitals = abs(new.capitals - self.capitals) or min(new.capitals, 1)
        hold = min(self.hold, new.hold) if self.uses else new.hold
        uses, inside = self.uses + new.uses, self.inside + new.inside
        return Word(uses, clock + new.clock, spelling, capitals, inside, hold)


class Followers:
    """The words that followed one context, the most used first."""

    __slots__ = ("counts", "stops", "total")

    def __init__(self, counts: dict[str, float]) -> None:
        self.stops = counts.pop(STOP, 0.0)
        self.counts = counts
        self.total = sum(counts.values())

    def top(self, prefix: str, count: int) -> list[str]:
        if not prefix:
            return list(islice(self.counts, count))
        return [word for word in self.counts if word.startswith(prefix)][:count]

    def plus(self, new: Mapping[str, float]) -> "Followers":
        return Followers(faded_sum({**self.counts, STOP: self.stops}, new))


NO_FOLLOWERS = Followers({})


def faded_sum(old: Mapping[str, float], new: Mapping[str, float]) -> dict[str, float]:
    fade = FADE ** sum(new.values())
    counts = {word: count * fade for word, count in old.items()}
    for word, count in new.items():
        counts[word] = counts.get(word, 0.0) + count
    return leading(counts)


def leading(counts: dict[str, float]) -> dict[str, float]:
    """The followers that are kept, the most used first."""
    if len(counts) == 1:
        return counts
    return dict(sorted(counts.items(), key=itemgetter(1), reverse=True)[:MAX_FOLLOWERS])


def encode(counts: Mapping[str, float]) -> str:
    return " ".join([f"{word} {count:.5g}" for word, count in counts.items()])


def decode(text: str) -> dict[str, float]:
    fields = text.split(" ")
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))
