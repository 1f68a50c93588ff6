"""The user's words that are at hand in memory, searchable by prefix."""

import heapq
from bisect import bisect_left, insort
from collections.abc import Callable, Mapping

from foretype_engine.personal.counts import FREE, WAITING, Followers, Word

# More words than this under one prefix are too many to sort on a key, so their leaders are kept.
_CROWD = 24
_LAST_LETTER = "\U0010ffff"


def _starting(words: list[str], prefix: str) -> list[str]:
    start = bisect_left(words, prefix)
    return words[start : bisect_left(words, prefix + _LAST_LETTER, start)]


class _Ranking:
    """The highest scores under any prefix. A score may only rise."""

    def __init__(self, words: list[str], scores: Mapping[str, float]) -> None:
        self._words = words
        self._score = scores.__getitem__
        self._leaders: dict[str, list[str]] = {}

    def top(self, prefix: str, count: int) -> list[str]:
        leaders = self._leaders.get(prefix)
        if leaders is None:
            words = _starting(self._words, prefix)
            leaders = heapq.nlargest(_CROWD, words, key=self._score)
            if len(words) > _CROWD:
                self._leaders[prefix] = leaders
        return leaders[:count]

    def raised(self, word: str) -> None:
        for length in range(len(word) + 1):
            leaders = self._leaders.get(word[:length])
            if leaders and self._score(word) >= self._score(leaders[-1]):
                # Ties go by the alphabet, as they do when the leaders are first found.
                ranked = sorted(sorted({*leaders, word}), key=self._score, reverse=True)
                leaders[:] = ranked[:_CROWD]


class Lexicon(Followers):
    """Also the followers of the empty context. `others` finds the words that aren't at hand."""

    __slots__ = (
        "_by_clock",
        "_by_uses",
        "_held",
        "_others",
        "_sorted",
        "last_seen",
        "records",
        "spellings",
    )

    def __init__(
        self, records: dict[str, Word], others: Callable[[str], dict[str, Word]] | None = None
    ) -> None:
        super().__init__({})
        self.records = records
        self.last_seen: dict[str, int] = {}
        self.spellings: dict[str, tuple[str, float, int]] = {}
        self._held: dict[str, set[str]] = {}
        self._others = others
        for word, record in records.items():
            self._file(word, record)
        self._sorted = sorted(self.counts)
        self._by_uses = _Ranking(self._sorted, self.counts)
        self._by_clock = _Ranking(self._sorted, self.last_seen)

    def top(self, prefix: str, count: int) -> list[str]:
        words = self._by_uses.top(prefix, count)
        if self._held:
            for length in range(2, len(prefix) + 1):
                held = self._held.get(prefix[:length], ())
                words += sorted(word for word in held if word.startswith(prefix))
        if self._others and len(words) < count:
            for word, record in self._others(prefix).items():
                if word not in self.records and record.hold < len(prefix):
                    self._note_spelling(word, record)
                    words.append(word)
        return words[:count]

    def recent(self, prefix: str, count: int) -> list[str]:
        return self._by_clock.top(prefix, count)

    def words(self, prefix: str) -> list[str]:
        return _starting(self._sorted, prefix)

    def put(self, word: str, record: Word) -> None:
        if (earlier := self.records.get(word)) and FREE < earlier.hold < WAITING:
            self._held[word[: earlier.hold + 1]].discard(word)
        self.records[word] = record
        if record.hold <= FREE and word not in self.counts:
            insort(self._sorted, word)
        self._file(word, record)
        if record.hold <= FREE:
            self._by_uses.raised(word)
            self._by_clock.raised(word)

    def _file(self, word: str, record: Word) -> None:
        if record.hold <= FREE:
            self.total += record.uses - self.counts.get(word, 0)
            self.counts[word] = record.uses
            self.last_seen[word] = record.clock
        elif record.hold < WAITING:
            self._held.setdefault(word[: record.hold + 1], set()).add(word)
        self._note_spelling(word, record)

    def _note_spelling(self, word: str, record: Word) -> None:
        if record.spelling:
            self.spellings[word] = (record.spelling, record.share, record.inside)
