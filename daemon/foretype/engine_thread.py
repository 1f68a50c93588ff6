"""The one thread that calls the Predictor, so that no key waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from foretype import faults
from foretype.answering import answer
from foretype.composer.messages import Predict, Predicted
from foretype_platform.events import now

if TYPE_CHECKING:
    from foretype_engine import Predictor

NEURAL_WAIT_MS = 30  # after a key; then the embedded list shows

Result = TypeVar("Result")


class EngineThread:
    def __init__(self) -> None:
        self.name = ""
        self._thread = ThreadPoolExecutor(1, "engine")
        self._predictor: Predictor | None = None
        self._prediction: Future[None] | None = None

    def open(self, opener: Callable[[], "Predictor"], name: str = "") -> Future[None]:
        """Take a new Predictor. If it can't be opened, the old one stays."""

        def swap() -> None:
            old, self._predictor = self._predictor, opener()
            self.name = name
            if old:
                old.close()

        return self._thread.submit(swap)

    def call(self, job: Callable[["Predictor"], Result]) -> Future[Result]:
        def run() -> Result:
            assert self._predictor
            return job(self._predictor)

        return self._thread.submit(run)

    def do(self, job: Callable[["Predictor"], object]) -> Future[None]:
        """For a job whose result nobody waits for."""

        def guarded(predictor: "Predictor") -> None:
            try:
                job(predictor)
            except Exception as error:
                faults.report(error)

        return self.call(guarded)

    def predict(self, request: Predict, done: Callable[[Predicted], None]) -> None:
        """Answer `request`, in place of any earlier one that is still waiting."""
        due = now() + NEURAL_WAIT_MS

        def job(predictor: "Predictor") -> None:
            answered = Predicted(0, request)
            try:
                answered = answer(predictor, request, wait=max(0, due - now()) / 1000)
            finally:  # after a fault the board must not wait for ever
                done(replace(answered, time=now()))

        if self._prediction:
            self._prediction.cancel()
        self._prediction = self.do(job)

    def close(self) -> None:
        def close() -> None:
            if self._predictor:
                self._predictor.close()

        self._thread.submit(close)
        self._thread.shutdown()
