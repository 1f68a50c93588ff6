"""The predictor's hold on the store. It never raises and never waits for the disk."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from foretype_engine.errors import EngineError
from foretype_engine.personal import database
from foretype_engine.personal.database import FAULTS, DamagedError, UnavailableError
from foretype_engine.personal.lesson import Lesson
from foretype_engine.personal.store import State, Store
from foretype_engine.personal.writer import Job, Writer, perform

T = TypeVar("T")

# Only a log that is being recovered after a crash makes a reader wait.
_PATIENCE = 0.1
# The identity of no file: the store is opened again on the next key.
_UNKNOWN = -1


class Link:
    """Reads on the caller's thread and writes on another. With no folder, all is in memory."""

    def __init__(self, folder: Path | None, notify: Callable[[str], None]) -> None:
        self._path = folder / database.FILE_NAME if folder else None
        self._writer = Writer(self._path) if self._path else None
        self._notify = notify
        self._has_warned = False
        self._store = Store.stand_in(self._path) if self._path else Store.to_write(None)
        self._identity = self._version = 0
        self._fault: EngineError | None = None
        self._is_frozen = False
        self._is_stale = True
        self.state = State()

    def read(self, query: Callable[[Store], T], fallback: T) -> T:
        try:
            return query(self._store)
        except UnicodeEncodeError:  # half a surrogate pair was asked for
            return fallback
        except FAULTS as fault:
            self._fault = database.explain(fault, self._path)
            return fallback

    def write(self, work: Lesson | str) -> None:
        job = Job(work, self.state.epoch)
        if self._writer:
            self._writer.submit(job)
        else:
            perform(self._store, [job], set())
            self.state = self._store.state()
        self._is_stale |= isinstance(work, str)

    def unwritten(self) -> list[Lesson | str]:
        jobs = self._writer.unwritten() if self._writer else []
        return [work for work, epoch in jobs if epoch == self.state.epoch]

    def has_changed(self) -> bool:
        """Whether the store holds other than what was read from it plus the lessons written."""
        if self._writer and self._path:
            self._look(self._writer, self._path)
        is_stale, self._is_stale = self._is_stale, False
        return is_stale

    def close(self) -> None:
        if self._writer and self._path:
            self._writer.flush()
            is_damaged = isinstance(self._writer.failure, DamagedError)
            self._handle_faults(self._writer, self._path)
            if is_damaged:  # the lessons can go to a new store
                self._writer.flush()
        self._store.close()

    def _look(self, writer: Writer, path: Path) -> None:
        if self._fault or writer.failure:
            self._handle_faults(writer, path)
        if self._is_replaced(path):
            self._reopen(writer, path)
        version = self.read(Store.version, self._version)
        if version != self._version:
            self._version = version
            state = self.read(Store.state, self.state)
            commits = range(self.state.generation + 1, state.generation + 1)
            self._is_stale |= not writer.own.issuperset(commits)
            writer.own.difference_update([n for n in writer.own.copy() if n < commits.stop])
            self.state = state

    def _is_replaced(self, path: Path) -> bool:
        return database.identity(path, with_time=self._is_frozen) != self._identity

    def _reopen(self, writer: Writer, path: Path) -> None:
        was_empty = self._store.path is None
        self._store.close()
        self._is_frozen, self._version = False, -1
        self._identity = database.identity(path, with_time=False)
        try:
            with database.explained(path):
                self._store = Store.to_read(path, _PATIENCE)
            if self.read(Store.is_frozen, False):
                self._is_frozen = True
                self._identity = database.identity(path, with_time=True)
            elif self._store.path is None and self._identity:
                self._identity = _UNKNOWN  # it is being created
        except EngineError as error:
            self._store = Store.stand_in(path)
            self._fault = error
            self._handle_faults(writer, path)
        if not was_empty:
            self.state = State()
            self._is_stale = True

    def _handle_faults(self, writer: Writer, path: Path) -> None:
        faults = (self._fault, writer.failure)
        self._fault = writer.failure = None
        if any(isinstance(fault, DamagedError) for fault in faults):
            self._set_aside(path)
        for fault in faults:
            if isinstance(fault, UnavailableError):
                self._warn(fault)
                if self._store.path is None:
                    self._identity = _UNKNOWN

    def _set_aside(self, path: Path) -> None:
        self._store.close()
        self._store = Store.stand_in(path)
        self.state, self._version, self._is_stale = State(), -1, True
        if self._identity > 0 and self._is_replaced(path):
            return  # what was read is no longer the store
        try:
            with database.explained(path):
                self._notify(database.set_aside(path))
        except EngineError as error:
            self._warn(error)

    def _warn(self, error: EngineError) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._notify(f"{error}. Suggestions go on, but new words last only until you quit.")
