"""What the predictor asks of the user's own writing."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from foretype_engine.personal import phrases
from foretype_engine.personal.blocklist import BlockList
from foretype_engine.personal.counts import COMPANY, NO_FOLLOWERS, ORDER, Followers, Word
from foretype_engine.personal.dictionary import Dictionary
from foretype_engine.personal.lesson import Lesson, Reader
from foretype_engine.personal.lexicon import Lexicon
from foretype_engine.personal.link import Link
from foretype_engine.personal.store import Store
from foretype_engine.text import LINE, WORD, fold

if TYPE_CHECKING:
    from foretype_engine.arrays import Array
    from foretype_engine.lsa import Topics
    from foretype_engine.model import Model

# So many words are read at start, whatever the store holds. Rarer and older ones are looked up
# on disk once this many of their letters are typed.
_WORDS_AT_HAND = 10_000
_LETTERS_FOR_OTHERS = 3
_OTHERS = 8
_CONTEXTS_AT_HAND = 3000  # about 1 MB; the others are read from the store again
_COMPANY = 16


class Personal:
    """The store as it will be once all that this process has learned is written.

    Words are folded. Call `refresh` before each use: it may replace every attribute.
    """

    def __init__(
        self, folder: Path | None, models: Sequence[Model], notify: Callable[[str], None]
    ) -> None:
        self._models = models
        self._link = Link(folder, notify)
        self._revision = 0
        self.reloads = 0
        """Grows whenever something may have been erased, for those who keep text of their own."""
        self.refresh()

    def refresh(self) -> int:
        """Takes in other processes' changes. The result changes whenever any answer may have."""
        while self._link.has_changed():
            self._load()
        return self._revision

    def learn(self, text: str, before: str = "") -> None:
        self.refresh()
        reader = Reader(self._dictionary, self._blocked, self._record)
        reader.read(text, before)
        lesson = reader.finish()
        if lesson.contexts or lesson.words:
            if len(self._contexts) > _CONTEXTS_AT_HAND and not self._link.unwritten():
                self._contexts.clear()
            self._take_in(lesson)
            self._link.write(lesson)

    def forget(self, word: str) -> None:
        """Given a phrase, only stops offering that phrase."""
        if all(WORD.fullmatch(part) for part in word.split(" ")):
            self._link.write(fold(word))
            self.refresh()

    def close(self) -> None:
        self._link.close()

    def is_blocked(self, word: str) -> bool:
        return word in self._blocked

    def is_typo(self, word: str) -> bool:
        """Whether a word that was written in lower case would wait for review."""
        if word in self._dictionary or word in self._lexicon.counts:
            return False
        return self._dictionary.is_slip(word)

    def followers(self, tokens: Sequence[str]) -> list[Followers]:
        """What followed the last 0, 1, 2 and 3 tokens."""
        if len(self._contexts) > 2 * _CONTEXTS_AT_HAND and not self._link.unwritten():
            self._contexts.clear()
        found: list[Followers] = [self._lexicon, *[NO_FOLLOWERS] * ORDER]
        context = ""
        for length in range(1, ORDER + 1):
            token = tokens[-length] if length <= len(tokens) else LINE
            context = f"{token} {context}" if context else token
            found[length] = self._after(context)
            if found[length] is NO_FOLLOWERS:  # then no longer context was seen either
                break
        return found

    def recent(self, prefix: str, count: int) -> list[str]:
        return self._lexicon.recent(prefix, count)

    def words(self, prefix: str) -> list[str]:
        """Those at hand that may be offered."""
        return self._lexicon.words(prefix)

    def vector(self, word: str, topics: Topics, ids: Mapping[str, int]) -> Array | None:
        """A new word's topic, folded into a model's space from the words written near it.

        The store keeps those words rather than the vector, so a new model loses nothing.
        """
        company = self._after(f"{COMPANY} {word}")
        if company is NO_FOLLOWERS:
            return None
        source, vector = self._vectors.get((word, topics), (None, None))
        if source is not company:
            near = [ids[other] for other in company.top("", _COMPANY) if other in ids]
            vector = topics.fold_word([(near, 1)]) if near else None
            self._vectors[word, topics] = company, vector
        return vector

    def phrase(self, tokens: Sequence[str], word: str) -> tuple[list[str], float] | None:
        """The words that habitually follow `word` here, and how likely all of them are."""
        found = phrases.continuation([*tokens[-ORDER:], word], self.followers, self._blocked)
        if not found or " ".join([word, *found[0]]) in self._blocked:
            return None
        return [self._spelling(word) for word in found[0]], found[1]

    def _spelling(self, word: str) -> str:
        record = self._lexicon.records.get(word)
        if record and (record.inside or record.spelling):
            return record.usual_spelling(word)
        return self._dictionary.spelling(word)

    def _after(self, context: str) -> Followers:
        followers = self._contexts.get(context)
        if followers is None:
            counts = self._link.read(lambda store: store.followers(context), None)
            followers = Followers(counts) if counts else NO_FOLLOWERS
            self._contexts[context] = followers
        return followers

    def _record(self, word: str) -> Word | None:
        record = self._lexicon.records.get(word)
        if record or self._has_all_words:
            return record
        return self._link.read(lambda store: store.word(word), None)

    def _other_words(self, prefix: str) -> dict[str, Word]:
        if len(prefix) < _LETTERS_FOR_OTHERS:
            return {}
        words = self._link.read(lambda store: store.words_from(prefix, _OTHERS), None) or {}
        return {word: record for word, record in words.items() if word not in self._dictionary}

    def _load(self) -> None:
        self.reloads += 1
        self._dictionary = Dictionary(self._models)  # it remembers the words that it judged
        unwritten = self._link.unwritten()
        self._blocked = BlockList(self._link.read(Store.hashes, []))
        records = self._link.read(lambda store: store.words(_WORDS_AT_HAND), None) or {}
        self._has_all_words = len(records) < _WORDS_AT_HAND
        for word in unwritten:
            if isinstance(word, str):
                self._blocked.add(word)
                records.pop(word, None)
        self._lexicon = Lexicon(records, None if self._has_all_words else self._other_words)
        self._contexts: dict[str, Followers] = {}
        self._vectors: dict[tuple[str, Topics], tuple[Followers, Array | None]] = {}
        self.last_seen = self._lexicon.last_seen
        self.spellings = self._lexicon.spellings
        self.clock = self._link.state.clock
        self._revision += 1
        for lesson in unwritten:
            if isinstance(lesson, Lesson):
                self._take_in(lesson.without(self._blocked))

    def _take_in(self, lesson: Lesson) -> None:
        for word, use in lesson.words.items():
            self._lexicon.put(word, (self._record(word) or Word()).plus(use, self.clock))
        for context, counts in lesson.contexts.items():
            self._contexts[context] = self._after(context).plus(counts)
        self.clock += lesson.length
        self._revision += 1
