"""The store's file: its schema, opening it, and what can go wrong with it."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import regex

from foretype_engine.errors import EngineError
from foretype_engine.personal import blocklist

FILE_NAME = "personal.sqlite3"
VERSION = 1
_SIDE_FILES = ("-wal", "-shm")
_DAMAGED = "personal-damaged-{}.sqlite3"

# What a record is worth keeping: each use counts as much as being 50,000 words newer.
WORTH = "clock + 50000 * min(uses, 40)"
_SCHEMA = [
    # generation counts commits, epoch counts erasures, scrub is set while erased bytes may remain.
    "CREATE TABLE state (clock INT, generation INT, epoch INT, scrub INT)",
    "INSERT INTO state VALUES (0, 0, 0, 0)",
    """CREATE TABLE words (word TEXT PRIMARY KEY, uses INT, clock INT, spelling TEXT,
        capitals INT, inside INT, hold INT) WITHOUT ROWID""",
    f"CREATE INDEX words_by_worth ON words ({WORTH})",
    """CREATE TABLE contexts (context TEXT PRIMARY KEY, uses INT, clock INT, followers TEXT)
        WITHOUT ROWID""",
    "CREATE TABLE blocked (salt BLOB, hash BLOB, PRIMARY KEY (salt, hash)) WITHOUT ROWID",
    f"PRAGMA user_version = {VERSION}",
]
_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_PERM: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it is read-only or can't be opened",
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
    sqlite3.SQLITE_LOCKED: "another program keeps it locked",
    sqlite3.SQLITE_PROTOCOL: "another program keeps it locked",
    sqlite3.SQLITE_NOMEM: "memory ran out",
}
# Damage also shows as a value of the wrong type or form in a row that SQLite finds sound.
FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, AttributeError)


class DamagedError(EngineError):
    """The file is not a store, or no longer."""


class UnavailableError(EngineError):
    """The store is sound, but can't be read or written now."""


def explain(fault: Exception, path: Path | None) -> EngineError:
    """Our own words for one of FAULTS, whose message may quote what was learned."""
    if isinstance(fault, OSError):
        reason = fault.strerror
    else:
        reason = _REASONS.get(getattr(fault, "sqlite_errorcode", 0) & 0xFF)
    if reason:
        return UnavailableError(f"Learned words can't be saved in {path}: {reason}")
    return DamagedError(f"The store of learned words, {path}, is damaged")


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        raise explain(fault, path) from None


def open_to_write(path: Path | None, patience: float) -> sqlite3.Connection:
    """Creates the store if need be. With no path it is in memory."""
    if path:
        _create_private(path)
    connection = _connect(f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:", patience)
    with _closed_on_error(connection):
        is_new = not _has_schema(connection, path)
        # A row longer than a quarter of a page takes a further page to itself. With the usual size,
        # the commonest contexts alone would fill the store. It must be set before all else.
        connection.execute("PRAGMA page_size = 8192")
        # Readers of a write-ahead log never wait for a writer, and a kill tears no commit.
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
        connection.execute("PRAGMA temp_store = MEMORY")  # no copies outside the folder
        connection.execute("PRAGMA journal_size_limit = 4000000")
        if is_new:
            _create_schema(connection, path)
    return connection


def open_to_read(path: Path, patience: float) -> sqlite3.Connection | None:
    """None if nothing was ever saved."""
    if not path.exists():
        return None
    try:
        return _open_existing(path, "mode=rw", patience)
    except sqlite3.Error as fault:
        is_locked = getattr(fault, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        if is_locked or isinstance(explain(fault, path), DamagedError):
            raise
    # Even reading needs the log's index, which a full disk or read-only folder can't take.
    return _open_existing(path, "immutable=1", patience)


def identity(path: Path, *, with_time: bool) -> int:
    """Changes when the file is replaced or, `with_time`, written to. 0 if there is none."""
    try:
        status = path.stat()
    except OSError:
        return 0
    return status.st_ino + (status.st_mtime_ns if with_time else 0)


def set_aside(path: Path) -> str:
    """Moves a damaged store out of the way, and returns the notice for the user."""
    names = (path.with_name(_DAMAGED.format(number)) for number in count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    with suppress(FileNotFoundError):
        _make_private(aside)
    return f"The store of learned words was damaged. It is kept as {aside}; learning starts afresh."


def damaged_copies(path: Path) -> list[Path]:
    return sorted(path.parent.glob(_DAMAGED.format("*") + "*"))


def blank_in_copies(path: Path, word: str) -> None:
    """Overwrites a word in the stores that were set aside, which SQL can't reach."""
    spellings = {word, word.title(), word.upper()}
    pattern = regex.compile(b"|".join(regex.escape(s.encode()) for s in spellings), regex.I)
    for copy in damaged_copies(path):
        with copy.open("r+b") as file:
            blanked = pattern.sub(lambda match: bytes(len(match[0])), file.read())
            file.seek(0)
            file.write(blanked)


def remove(path: Path) -> None:
    for suffix in (*_SIDE_FILES, ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _connect(address: str, patience: float) -> sqlite3.Connection:
    return sqlite3.connect(
        address, uri=True, timeout=patience, isolation_level=None, check_same_thread=False
    )


def _open_existing(path: Path, options: str, patience: float) -> sqlite3.Connection | None:
    connection = _connect(f"{path.absolute().as_uri()}?{options}", patience)
    with _closed_on_error(connection):
        if _has_schema(connection, path):
            return connection
    connection.close()
    return None


def _has_schema(connection: sqlite3.Connection, path: Path | None) -> bool:
    query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    version, tables = connection.execute(query).fetchone()
    if version > VERSION:
        raise UnavailableError(f"Learned words can't be used: a newer Foretype wrote {path}")
    if version != VERSION and tables:
        raise sqlite3.DatabaseError("some other database")
    return bool(tables)


def _create_schema(connection: sqlite3.Connection, path: Path | None) -> None:
    connection.execute("BEGIN IMMEDIATE")
    if not _has_schema(connection, path):  # another process may have been quicker
        for statement in _SCHEMA:
            connection.execute(statement)
        forgotten = blocklist.read_spare(path) if path else []
        connection.executemany("REPLACE INTO blocked VALUES (?, ?)", forgotten)
    connection.execute("COMMIT")


def _create_private(path: Path) -> None:
    """SQLite gives its side files the mode of this one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Exclusive, as closing a descriptor of an open store would drop this process's locks on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    _make_private(path)


def _make_private(path: Path) -> None:
    """Side files follow the store, also once it is no longer read-only."""
    mode = stat.S_IMODE(path.stat().st_mode) & 0o700
    for suffix in ("", *_SIDE_FILES):
        # Some file systems have no modes.
        with suppress(OSError):
            Path(f"{path}{suffix}").chmod(mode)


@contextmanager
def _closed_on_error(connection: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        connection.close()
        raise
