"""The text before the caret, indexed: a name that was typed once is on offer again at once.

The index is a function of the last WINDOW characters alone. While the text only grows, it is
brought up to date a word at a time.
"""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from foretype_engine.casing import Case, case_of
from foretype_engine.text import (
    LINE,
    MARKS,
    SENTENCE_ENDS,
    current_word,
    fold,
    run_tokens,
    starts_sentence,
)

# With the word being typed, it must fit in the 4,000 characters that the daemon keeps. Otherwise
# each letter would move its start.
WINDOW = 3900
CONTEXT_TOKENS = 40
_RUN = re.compile(r"\S+|\n")
_FIRST_RUN = re.compile(r"\S*")
_INSIDE_RUN = re.compile(r"\S\S")
_ANCHOR = 32
_HIDES_CASE = SENTENCE_ENDS | {'"'}


@dataclass(slots=True)
class Query:
    """Where the caret is. It is good until its document is asked about another text."""

    document: "Document"
    before: str
    """The end of the text, up to the word being typed."""
    written: tuple[str, ...]
    """Its last tokens, in their own case. A text opens with LINE."""
    tokens: tuple[str, ...]
    """The same, folded."""
    typed: str
    prefix: str
    """What was typed of the word, folded."""
    case: Case
    app: str

    @property
    def sentence_start(self) -> bool:
        return starts_sentence(self.tokens)

    def then(self, word: str) -> "Query":
        """The query for the next word, supposing that this one turns out to be `word`."""
        return replace(
            self,
            before=f"{self.before}{word} ",
            written=(*self.written, word),
            tokens=(*self.tokens, fold(word)),
            typed="",
            prefix="",
            case=case_of("", (*self.written, word)),
        )


class Document:
    def __init__(self, window: int = WINDOW) -> None:
        self._window = window
        self._asked: tuple[str, tuple[str, ...], tuple[str, ...]] | None = None
        self.version = 0
        """Changes whenever the text before the word does."""
        self._clear()

    def _clear(self) -> None:
        self._text = ""
        self._origin = 0  # how many characters have left the window
        self._offsets: deque[int] = deque()
        self._written: dict[int, str] = {}
        self._tokens: dict[int, str] = {}
        self._places: dict[str, deque[int]] = {}
        self._by_initial: dict[str, dict[str, None]] = {}
        self.clock = 0
        """The place of the next token."""
        self.counts: dict[str, int] = {}
        self.last_seen: dict[str, int] = {}
        self.inside: dict[str, int] = {}
        """Uses inside a sentence, where a capital is a choice."""
        self.capitals: dict[str, int] = {}
        """How many of those had a capital."""

    def __len__(self) -> int:
        return len(self._tokens)

    def query(self, text: str, app: str = "") -> Query:
        typed = current_word(text)
        end = len(text) - len(typed)
        before = text[max(0, end - self._window) : end]
        if not self._asked or self._asked[0] != before:
            self._asked = before, *self._read(before)
            self.version += 1
        # With a letter after it, a capital sigma doesn't fold to the final form.
        prefix = fold(typed + "a")[:-1]
        return Query(self, *self._asked, typed, prefix, case_of(typed, self._asked[1]), app)

    def tokens(self) -> list[str]:
        """All the folded tokens in the window."""
        return list(self._tokens.values())

    def recent(self, prefix: str, count: int) -> list[str]:
        """The words with a prefix, the latest first."""
        if not prefix:
            return list(islice(reversed(self.last_seen), count))
        words = reversed(self._by_initial.get(prefix[0], {}))
        return [word for word in words if word.startswith(prefix)][:count]

    def followers(self, tokens: Sequence[str]) -> list[dict[str, int]]:
        """What came after the last one, two and three tokens, with counts."""
        found: list[dict[str, int]] = [{}, {}, {}]
        at = self._tokens.get
        for place in reversed(self._places.get(tokens[-1], ())):
            if word := at(place + 1):
                for back, counts in enumerate(found[: len(tokens)]):
                    if at(place - back) != tokens[-1 - back]:
                        break
                    counts[word] = counts.get(word, 0) + 1
        return found

    def spelling(self, word: str) -> str | None:
        """The latest spelling with capitals; by choice one from inside a sentence."""
        found = None
        for place in reversed(self._places.get(word, ())):
            if self._written[place] != word:
                if self._tells_case(place):
                    return self._written[place]
                found = found or self._written[place]
        return found

    def _read(self, before: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Index the finished runs, and return the last tokens as written and folded."""
        unfinished = "" if before[-1:].isspace() else _first_run(before[::-1])[::-1]
        cut = _first_run(before) if len(before) == self._window else ""
        self._move_to(before[len(cut) : len(before) - len(unfinished)])
        tail = list(run_tokens(unfinished)) if unfinished else []
        if unfinished[-2:-1].isalpha() and unfinished[-1] == "-":
            tail[-1] = "-"
        written = [*islice(reversed(self._written.values()), CONTEXT_TOKENS), LINE][::-1]
        tokens = [*islice(reversed(self._tokens.values()), CONTEXT_TOKENS), LINE][::-1]
        return (*written, *tail), (*tokens, *map(fold, tail))

    def _move_to(self, text: str) -> None:
        gone = 0 if text.startswith(self._text) else self._text.find(text[:_ANCHOR])
        at_run = gone == 0 or (gone > 0 and not _INSIDE_RUN.match(self._text, gone - 1))
        if not at_run or not text.startswith(self._text[gone:]):
            self._clear()
            gone = 0
        self._origin += gone
        while self._offsets and self._offsets[0] < self._origin:
            self._drop_oldest()
        for run in _RUN.finditer(text, len(self._text) - gone):
            for token in (LINE,) if run[0] == LINE else run_tokens(run[0]):
                self._offsets.append(self._origin + run.start())
                self._add(token)
        self._text = text

    def _add(self, written: str) -> None:
        word, place = fold(written), self.clock
        self.clock += 1
        self._written[place], self._tokens[place] = written, word
        self._places.setdefault(word, deque()).append(place)
        if word not in MARKS:
            self.counts[word] = self.counts.get(word, 0) + 1
            # Both are kept in the order of last use.
            self.last_seen.pop(word, None)
            self.last_seen[word] = place
            same_initial = self._by_initial.setdefault(word[0], {})
            same_initial.pop(word, None)
            same_initial[word] = None
            self._count_case(place, 1)

    def _drop_oldest(self) -> None:
        place = self.clock - len(self._offsets)
        if place + 1 < self.clock:
            self._count_case(place + 1, -1)  # it becomes the first, whose case tells nothing
        self._offsets.popleft()
        del self._written[place]
        word = self._tokens.pop(place)
        self._places[word].popleft()
        if word in self.counts:
            self.counts[word] -= 1
        if not self._places[word]:
            self._by_initial.get(word[0], {}).pop(word, None)
            for index in (self._places, self.counts, self.last_seen, self.inside, self.capitals):
                index.pop(word, None)

    def _count_case(self, place: int, change: int) -> None:
        word = self._tokens[place]
        if word not in MARKS and self._tells_case(place):
            self.inside[word] = self.inside.get(word, 0) + change
            if self._written[place] != word:
                self.capitals[word] = self.capitals.get(word, 0) + change

    def _tells_case(self, place: int) -> bool:
        return self._tokens.get(place - 1, LINE) not in _HIDES_CASE


def _first_run(text: str) -> str:
    match = _FIRST_RUN.match(text)
    return match[0] if match else ""
