"""The gate's way to the application.

SendInput waits for our own hooks, so neither a hook nor whoever holds the gate's lock may call
it. Batches queue for a thread of their own. While any is on its way, the hooks put the user's keys
behind it, which keeps the order that SendInput alone does not promise once hooks are set.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import queue
import threading
import time
from collections.abc import Callable, Sequence

from foretype_platform.events import Output, now
from foretype_platform.windows import decoder, focus, inputs, pacing
from foretype_platform.windows.win32 import INPUT


class Sender:
    def __init__(self, failed: Callable[[], None]) -> None:
        self.target = 0
        """The window that outputs are meant for. They are not typed into another."""
        self.progress = now()
        """When a batch was last begun, or the hooks last saw one of its records."""
        self._failed = failed
        self._batches: queue.Queue[tuple[list[INPUT], bool, float]] = queue.Queue()
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def busy(self) -> bool:
        return self._batches.unfinished_tasks > 0

    def forward(self, raw: INPUT) -> None:
        self._put([raw], lift_modifiers=False)

    def type(self, outputs: Sequence[Output]) -> bool:
        window = focus.window()
        if window != self.target:
            return False
        try:
            batch = inputs.records(outputs, decoder.layout_of(window))
        except ValueError:
            return False
        for part, pause in pacing.parts(batch, focus.app_of(window)):
            self._put(part, lift_modifiers=True, pause=pause)
        return True

    def finish(self) -> None:
        self._batches.join()

    def _put(self, batch: list[INPUT], *, lift_modifiers: bool, pause: float = 0) -> None:
        if not self.busy:
            self.progress = now()
        self._batches.put((batch, lift_modifiers, pause))

    def _work(self) -> None:
        while True:
            batch, lift_modifiers, pause = self._batches.get()
            self.progress = now()
            if lift_modifiers:
                batch = inputs.without_modifiers(batch, decoder.modifier_keys_down())
            if not inputs.send(batch):
                self._failed()
            if pause:
                time.sleep(pause)
            self._batches.task_done()
