"""Looking after the learned words, for the commands and the settings window.

Every call is on disk when it returns, and a running predictor sees it on its next key.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from foretype_engine.errors import EngineError
from foretype_engine.personal import blocklist, database, transfer
from foretype_engine.personal.blocklist import BlockList
from foretype_engine.personal.counts import APPROVED, WAITING, Word
from foretype_engine.personal.database import DamagedError, explained
from foretype_engine.personal.dictionary import Dictionary
from foretype_engine.personal.lesson import Lesson, Reader
from foretype_engine.personal.store import Store
from foretype_engine.text import MAX_WORD, WORD, fold, tokens

if TYPE_CHECKING:
    from foretype_engine.model import Model

# Words in one transaction: enough to count a common context once for many uses, and few enough
# that a running daemon's own writes get their turn.
_BATCH = 250_000


class Entry(NamedTuple):
    word: str
    """As the user usually spells it."""
    uses: int
    waiting: bool
    """It looks like a typo, and isn't offered until it is approved."""


class LearnedWords:
    """The store in a folder. Its methods raise EngineError, and may take seconds."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._path = folder / database.FILE_NAME
        self._notify = notify

    def entries(self) -> list[Entry]:
        """The most used first."""
        with self._open(Store.to_read) as store:
            records = sorted(store.words().items(), key=lambda item: (-item[1].uses, item[0]))
        return [
            Entry(record.usual_spelling(word), record.uses, record.hold == WAITING)
            for word, record in records
        ]

    def approve(self, words: Iterable[str]) -> None:
        """Has the words offered from now on, be they waiting, forgotten or never seen."""
        spellings = _checked(words)
        with self._open(Store.to_write) as store, store.change():
            for spelling in spellings:
                store.unblock(fold(spelling))
                _approve(store, spelling)

    def forget(self, words: Iterable[str]) -> None:
        spellings = _checked(words)
        with self._open(Store.to_write) as store:
            with store.change():
                for spelling in spellings:
                    store.forget(fold(spelling))
            store.scrub()

    def erase(self) -> None:
        """Erases everything, the block list and damaged copies too."""
        try:
            if self._path.exists():
                with explained(self._path), closing(Store.to_write(self._path)) as store:
                    with store.change():
                        store.erase()
                    store.scrub()
        except EngineError:  # damaged, or no room for a journal
            database.remove(self._path)
        blocklist.write_spare(self._path, [])
        for copy in database.damaged_copies(self._path):
            copy.unlink()

    def learn(self, documents: Iterable[str], models: Sequence[Model]) -> int:
        """Returns the number of words that were learned."""
        dictionary = Dictionary(models)
        remaining = iter(documents)
        learned = 0
        with self._open(Store.to_write) as store:
            while lesson := _read_batch(remaining, dictionary, store):
                with store.change():
                    store.add(lesson)
                learned += lesson.length
        return learned

    def export(self) -> Iterator[str]:
        """Everything in the store, as lines of JSON."""
        with self._open(Store.to_read) as store, store.snapshot():
            yield from transfer.lines(store)

    def import_file(self, path: Path) -> int:
        """Adds an export or a list of words, whole or not at all. Returns the number of words."""
        contents, imported = transfer.read(path), 0
        with self._open(Store.to_write) as store:
            with store.change():
                for content in contents:
                    transfer.join(content, store)
                    blocked = BlockList(store.hashes())
                    for spelling in content.listed:
                        if fold(spelling) not in blocked:
                            _approve(store, spelling)
                    imported += len(content.words) + len(content.listed)
            store.scrub()
        return imported

    @contextmanager
    def _open(self, opener: Callable[[Path], Store]) -> Iterator[Store]:
        try:
            with explained(self._path):
                store = opener(self._path)
        except DamagedError:
            self._notify(database.set_aside(self._path))
            with explained(self._path):
                store = opener(self._path)
        try:
            with explained(self._path), closing(store):
                yield store
        except DamagedError:
            raise EngineError(f"{database.set_aside(self._path)} Please try again.") from None


def _read_batch(documents: Iterator[str], dictionary: Dictionary, store: Store) -> Lesson | None:
    reader = Reader(dictionary, BlockList(store.hashes()), store.word)
    for document in documents:
        reader.read(document)
        if reader.length >= _BATCH:
            break
    return reader.finish() if reader.length else None


def _checked(words: Iterable[str]) -> list[str]:
    spellings = [word.strip() for word in words]
    if not all(WORD.fullmatch(word) and len(word) <= MAX_WORD for word in spellings):
        raise EngineError(
            f"A word is up to {MAX_WORD} letters and apostrophes. Give the parts of a hyphenated "
            "word one by one. Runs with digits or symbols are never learned."
        )
    return [tokens(word)[0] for word in spellings]


def _approve(store: Store, spelling: str) -> None:
    word = fold(spelling)
    record = store.word(word) or Word(uses=1, clock=store.state().clock)
    if spelling not in (word, record.usual_spelling(word)):
        record = record._replace(spelling=spelling, capitals=1, inside=1)
    store.put_word(word, record._replace(hold=APPROVED))
