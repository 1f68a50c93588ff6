"""Reading and changing the learned counts, in SQL. Callers explain `database.FAULTS`."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from foretype_engine.personal import blocklist, database
from foretype_engine.personal.blocklist import BlockList, words_in
from foretype_engine.personal.counts import APPROVED, Word, decode, encode, faded_sum, leading
from foretype_engine.personal.database import WORTH
from foretype_engine.personal.lesson import Lesson

MAX_BYTES = 64_000_000
# Share of the rows that go when the store is full.
_PRUNED = 0.25
# Words may take this share of the room, at so many bytes each, before they are pruned too.
_WORDS_SHARE, _WORD_BYTES = 0.15, 50
# Clocks are rounded on disk: exact ones would give the order in which the words were written.
_TICK = 250
_LAST_LETTER = "\U0010ffff"


class State(NamedTuple):
    clock: int = 0
    generation: int = 0
    epoch: int = 0
    scrub: int = 0


class Store:
    """One connection to the store."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.path = path
        self._connection = connection
        self._run = connection.execute
        connection.create_function("faded_sum", 2, _faded_sum, deterministic=True)
        connection.create_function("larger", 2, _larger, deterministic=True)

    @classmethod
    def to_write(cls, path: Path | None, patience: float = 60) -> "Store":
        return cls(database.open_to_write(path, patience), path)

    @classmethod
    def to_read(cls, path: Path, patience: float = 60) -> "Store":
        """Creates no file."""
        connection = database.open_to_read(path, patience)
        return cls(connection, path) if connection else cls.stand_in(path)

    @classmethod
    def stand_in(cls, path: Path) -> "Store":
        """In memory, for a store that is missing or can't be read. It knows what was forgotten."""
        store = cls.to_write(None)
        store.block(blocklist.read_spare(path))
        return store

    def close(self) -> None:
        self._connection.close()

    def is_frozen(self) -> bool:
        """Whether it had to be opened without its log, and so sees no one's changes."""
        return bool(self.path and self._run("PRAGMA journal_mode").fetchone()[0] != "wal")

    def version(self) -> int:
        """Changes when another connection commits. Costs no disk access."""
        return int(self._run("PRAGMA data_version").fetchone()[0])

    def state(self) -> State:
        return State(*map(int, self._run("SELECT * FROM state").fetchone()))

    def word(self, word: str) -> Word | None:
        return self._words("WHERE word = ?", word).get(word)

    def words(self, limit: int = -1) -> dict[str, Word]:
        """The most worth keeping first."""
        return self._words(f"ORDER BY {WORTH} DESC LIMIT ?", limit)

    def words_from(self, prefix: str, limit: int) -> dict[str, Word]:
        clause = "WHERE word >= ? AND word < ? LIMIT ?"
        return self._words(clause, prefix, prefix + _LAST_LETTER, limit)

    def followers(self, context: str) -> dict[str, float]:
        rows = self._run("SELECT followers FROM contexts WHERE context = ?", (context,)).fetchall()
        return decode(rows[0][0]) if rows else {}

    def contexts(self) -> Iterator[tuple[str, int, int, dict[str, float]]]:
        for context, uses, clock, followers in self._run("SELECT * FROM contexts"):
            yield context, uses, clock, decode(followers)

    def hashes(self) -> list[tuple[bytes, bytes]]:
        return [(b"" + salt, b"" + digest) for salt, digest in self._run("SELECT * FROM blocked")]

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads inside it see one moment."""
        with self._connection:
            self._run("BEGIN")
            yield

    @contextmanager
    def change(self) -> Iterator[State]:
        """One transaction, which every method below needs. Gives the state that it begins in."""
        with self._connection:
            self._run("BEGIN IMMEDIATE")
            self._run("UPDATE state SET generation = generation + 1")
            yield self.state()
            self._prune()
            if self.path:
                blocklist.write_spare(self.path, self.hashes())

    def add(self, lesson: Lesson) -> None:
        # A word may have been forgotten, by another process, since the lesson was read.
        lesson = lesson.without(BlockList(self.hashes()))
        start = self.state().clock
        for word, use in lesson.words.items():
            self.put_word(word, (self.word(word) or Word()).plus(use, start))
        clock = _rounded(start + lesson.length)
        self._connection.executemany(
            """INSERT INTO contexts VALUES (?, ?, ?, ?) ON CONFLICT (context) DO UPDATE SET
            uses = uses + excluded.uses, clock = excluded.clock,
            followers = faded_sum(followers, excluded.followers)""",
            # In the order of the table, so that each of its pages is visited once.
            sorted(_rows(lesson.contexts, clock), key=itemgetter(0)),
        )
        self.advance_clock(start + lesson.length)

    def advance_clock(self, clock: int) -> None:
        self._run("UPDATE state SET clock = max(clock, ?)", (clock,))

    def put_word(self, word: str, record: Word) -> None:
        row = (word, record.uses, _rounded(record.clock), *record[2:])
        self._run("REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def join_contexts(self, records: Iterable[tuple[str, int, int, dict[str, float]]]) -> None:
        """Keeps the larger of each count, so that joining the same record twice changes nothing."""
        self._connection.executemany(
            """INSERT INTO contexts VALUES (?, ?, ?, ?) ON CONFLICT (context) DO UPDATE SET
            uses = max(uses, excluded.uses), clock = max(clock, excluded.clock),
            followers = larger(followers, excluded.followers)""",
            ((*record, encode(leading(counts))) for *record, counts in records),
        )

    def block(self, entries: Iterable[tuple[bytes, bytes]]) -> None:
        self._connection.executemany("REPLACE INTO blocked VALUES (?, ?)", entries)

    def unblock(self, word: str) -> None:
        entries = BlockList(self.hashes()).matches(word)
        self._connection.executemany("DELETE FROM blocked WHERE salt = ? AND hash = ?", entries)

    def forget(self, word: str) -> None:
        """Follow it with `scrub`."""
        self.block([BlockList(self.hashes()).add(word)])
        self.drop(word)

    def drop(self, word: str) -> None:
        """Takes a word out of every record. Follow it with `scrub`."""
        for token in self._words("WHERE instr(word, ?)", word):
            if word in words_in(token):
                self._run("DELETE FROM words WHERE word = ?", (token,))
        query = """SELECT context, followers FROM contexts
            WHERE instr(context, :word) OR instr(followers, :word)"""
        for context, followers in self._run(query, {"word": word}).fetchall():
            counts = decode(followers)
            kept = {token: n for token, n in counts.items() if word not in words_in(token)}
            if kept and not any(word in words_in(token) for token in context.split(" ")):
                update = "UPDATE contexts SET followers = ? WHERE context = ?"
                self._run(update, (encode(kept), context))
            else:
                self._run("DELETE FROM contexts WHERE context = ?", (context,))
        self._run("UPDATE state SET scrub = generation")
        if self.path:
            database.blank_in_copies(self.path, word)

    def erase(self) -> None:
        """Follow it with `scrub`."""
        for table in ("words", "contexts", "blocked"):
            self._run(f"DELETE FROM {table}")
        self._run("UPDATE state SET clock = 0, epoch = epoch + 1, scrub = generation")

    def scrub(self) -> None:
        """Outside a transaction: leaves no byte of what was erased, if that is still to do."""
        due = self.state().scrub
        if not due:
            return
        # Even with secure_delete, pages keep stale copies of the rows that a split moved.
        self._run("VACUUM")
        is_busy = self._run("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        if is_busy:
            raise database.UnavailableError(
                f"Erased words are still in the journal of {self.path}: "
                "another program keeps it locked"
            )
        self._run("UPDATE state SET scrub = 0 WHERE scrub = ?", (due,))

    def _words(self, clause: str, *values: str | int) -> dict[str, Word]:
        # Adding to each value shows up any of the wrong type here, rather than on some later key.
        rows = self._run(f"SELECT * FROM words {clause}", values)
        return {
            word + "": Word(uses + 0, clock + 0, spelling + "", capitals + 0, inside + 0, hold + 0)
            for word, uses, clock, spelling, capitals, inside, hold in rows
        }

    def _prune(self) -> None:
        """Drops what is old and rare until the store fits. Approved words stay."""
        while self._size() > MAX_BYTES:
            contexts = self._run("SELECT count(*) FROM contexts").fetchone()[0]
            words = self._run(f"SELECT count(*) FROM words WHERE hold != {APPROVED}").fetchone()[0]
            if not contexts + words:
                return
            self._drop_least("contexts", "context", "1", contexts)
            if not contexts or words * _WORD_BYTES > _WORDS_SHARE * MAX_BYTES:
                self._drop_least("words", "word", f"hold != {APPROVED}", words)

    def _drop_least(self, table: str, key: str, condition: str, rows: int) -> None:
        least = f"SELECT {key} FROM {table} WHERE {condition} ORDER BY {WORTH} LIMIT ?"
        self._run(f"DELETE FROM {table} WHERE {key} IN ({least})", (int(rows * _PRUNED) + 1,))

    def _size(self) -> int:
        query = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return int(self._run(query).fetchone()[0])


def _rows(contexts: dict[str, dict[str, float]], clock: int) -> Iterator[tuple[str, int, int, str]]:
    for context, followers in contexts.items():
        if len(followers) == 1:  # as most are
            [(word, count)] = followers.items()
            yield context, int(count), clock, f"{word} {count}"
        else:
            yield context, int(sum(followers.values())), clock, encode(leading(followers))


def _faded_sum(old: str, new: str) -> str:
    return encode(faded_sum(decode(old), decode(new)))


def _larger(ours: str, theirs: str) -> str:
    counts = decode(theirs)
    for word, count in decode(ours).items():
        counts[word] = max(count, counts.get(word, 0.0))
    return encode(leading(counts))


def _rounded(clock: int) -> int:
    return clock - clock % _TICK
