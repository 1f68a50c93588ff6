"""The neural stage as the Predictor sees it.

The network loads and runs on a thread of its own, which sleeps when it has no work. Everything
else, and so all that touches the embedded engine, happens on the caller's thread. A pass that the
caller stopped waiting for still ends up in the cache, where the next key finds it.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Self

from foretype_engine import listing, ranker
from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.errors import EngineError
from foretype_engine.mix import Mix
from foretype_engine.model import Model
from foretype_engine.neural import prompt, scoring
from foretype_engine.neural.choice import choose
from foretype_engine.neural.search import Search, Tokens, branches

if TYPE_CHECKING:
    from foretype_engine.neural.loaded import Loaded

LANGUAGES = frozenset(["en"])  # where it was measured to help


class Stage:
    def __init__(self, folder: Path, model: Model, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._ranker = ranker.load(scoring.RANKER, scoring.FEATURES)
        self._messages = prompt.Messages()
        self._thread = ThreadPoolExecutor(1, "neural")
        self._loading: Future[Loaded] | None = self._thread.submit(_load, folder, model)
        self._pass: Future[list[Array]] = Future()

    @classmethod
    def open(cls, folder: Path, model: Model, notify: Callable[[str], None]) -> Self | None:
        return cls(folder, model, notify) if model.language in LANGUAGES else None

    def rank(
        self,
        query: Query,
        mix: Mix,
        count: int,
        spare: int,
        written: Callable[[str], str | None],
        wait: float | None,
    ) -> list[str] | None:
        """The list, or None if there is none within `wait` seconds.

        `written` may turn texts down, `spare` of them as a rule.
        """
        deadline = None if wait is None else time.monotonic() + wait
        loaded = self._loaded(deadline)
        if not loaded:
            return None
        context = loaded.context(self._messages.prompt(query.before, query.app))
        search = Search(loaded.lexicon, self._ranker, query, mix, listing.breadth(count, spare))

        def run(paths: list[Tokens]) -> bool:
            self._pass.cancel()  # if it hasn't begun, so that passes don't pile up
            self._pass = self._thread.submit(loaded.cache.predict, context, paths)
            try:
                found = self._pass.result(None if deadline is None else deadline - time.monotonic())
            except TimeoutError:
                return False
            search.following.update(zip(paths, found, strict=True))
            return True

        if not run([()]):
            return None
        offers = search.offers()
        if run(branches(offers)):
            offers = search.offers()
        return choose(offers, count, written)

    def learn(self, text: str, before: str, app: str) -> None:
        self._messages.add(text, before, app)

    def forget(self) -> None:
        """Drops the earlier messages, and all that was computed from any text."""
        self._messages = prompt.Messages()
        self._pass.cancel()
        self._pass = Future()
        if loaded := self._loaded(deadline=0):
            self._thread.submit(loaded.cache.clear)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._loading and not self._loading.cancelled() and not self._loading.exception():
            self._loading.result().close()
        self._loading = None

    def _loaded(self, deadline: float | None) -> "Loaded | None":
        # Loading outlasts any one key, so there is no point in holding a list up for it.
        if not self._loading or (deadline is not None and not self._loading.done()):
            return None
        try:
            return self._loading.result()
        except (EngineError, ImportError, OSError) as error:
            self._loading = None
            self._notify(f"The neural stage is off: {error}. `foretype neural install` repairs it.")
            return None


def _load(folder: Path, model: Model) -> "Loaded":
    from foretype_engine.neural.loaded import Loaded  # slow, so not on the caller's thread

    return Loaded(folder, model)
