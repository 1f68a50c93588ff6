"""Gets lessons and forgotten words into the store, on a thread of its own."""

import atexit
import threading
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from foretype_engine.errors import EngineError
from foretype_engine.personal.database import explained
from foretype_engine.personal.lesson import Lesson
from foretype_engine.personal.store import Store

# Lessons are gathered for this many seconds, which is what a crash can lose.
DELAY = 1.0
_PATIENCE = 10.0
# While the disk refuses, lessons of this many words wait for it. Older ones are given up.
_MAX_BACKLOG = 50_000


class Job(NamedTuple):
    work: Lesson | str
    """What to add, or a word to forget."""
    epoch: int
    """The store's epoch when the job was made. An erasure since then cancels it."""


def perform(store: Store, jobs: list[Job], own: set[int]) -> None:
    """Notes in `own` the generation of a commit that only holds lessons."""
    with store.change() as state:
        for work, epoch in jobs:
            if isinstance(work, str):
                store.forget(work)
            elif epoch == state.epoch:
                store.add(work)
        if all(isinstance(job.work, Lesson) for job in jobs):
            own.add(state.generation)


class Writer:
    """Sleeps until it is given a job. A job that fails is tried again with the next one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._jobs: list[Job] = []
        self._changed = threading.Condition()
        self._is_due = self._is_urgent = self._is_closing = False
        self._thread: threading.Thread | None = None
        self.own: set[int] = set()
        """Generations of the store that add nothing to what this process already knows."""
        self.failure: EngineError | None = None
        """For the predictor's thread to take and report."""

    def submit(self, job: Job) -> None:
        with self._changed:
            self._jobs.append(job)
            self._is_due = True
            self._is_urgent |= isinstance(job.work, str)
            self._changed.notify()
        if not self._thread:
            self._thread = threading.Thread(target=self._run, name="store writer", daemon=True)
            self._thread.start()
            atexit.register(self.flush)  # for a program that ends without closing

    def unwritten(self) -> list[Job]:
        with self._changed:
            return list(self._jobs)

    def flush(self) -> None:
        """Tries what is unwritten once more, and waits for that."""
        atexit.unregister(self.flush)
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join()
        elif self._jobs:
            self._write(self.unwritten())
        self._thread, self._is_closing = None, False

    def _run(self) -> None:
        is_last = False
        while not is_last:
            with self._changed:
                self._changed.wait_for(lambda: self._is_due or self._is_closing)
                self._changed.wait_for(lambda: self._is_urgent or self._is_closing, DELAY)
                self._is_due = self._is_urgent = False
                is_last, jobs = self._is_closing, list(self._jobs)
            if jobs:
                self._write(jobs)

    def _write(self, jobs: list[Job]) -> None:
        # A connection for each batch follows the file when it is replaced or set aside.
        try:
            with explained(self._path), closing(Store.to_write(self._path, _PATIENCE)) as store:
                perform(store, jobs, self.own)
                with self._changed:
                    del self._jobs[: len(jobs)]
                store.scrub()
        except EngineError as error:
            self.own.clear()  # the generation may go to another process's commit
            self.failure = error
            self._trim()

    def _trim(self) -> None:
        with self._changed:
            kept, length = [], 0
            for job in reversed(self._jobs):
                length += job.work.length if isinstance(job.work, Lesson) else 0
                if length <= _MAX_BACKLOG or isinstance(job.work, str):
                    kept.append(job)
            self._jobs = kept[::-1]
