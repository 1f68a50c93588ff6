"""Keeps committed text and keys in order on their way to the application.

Toolkits queue a key that we pass on, but insert committed text at once, so text overtakes the keys
before it. Committing every letter would only move the race to Backspace and Enter, and would hide
keys from programs that want them. So keys go as keys, and a commit waits until the application
shows that it has dealt with what came before.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from foretype_platform.events import now
from foretype_platform.ibus.landing import Landing
from foretype_platform.keys import Key

AFTER_BACKSPACE_MS = 100
"""At most this long, a key waits for ours: LibreOffice runs it after keys that came with it."""


@dataclass(frozen=True, slots=True, repr=False)
class Step:
    """`send` a press of `key`, or change the text at once by `delete` and `text`, or neither.

    A step for a user's key has an `otherwise`, which lets the key through. Ours have none.
    """

    send: Callable[[], None] = lambda: None
    key: Key | None = None
    delete: int = 0
    text: str = ""
    otherwise: Callable[[], None] | None = None


class Pacer:
    def __init__(self, change: Callable[[int, str], None]) -> None:
        self._change = change
        self._steps: deque[Step] = deque()
        self._landing = Landing()
        self._deleted_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._steps)

    @property
    def tail(self) -> str:
        """What is known to stand before the caret when the next step is taken."""
        return "" if self._steps else self._landing.tail(now())

    def put(self, step: Step) -> None:
        self._steps.append(step)
        self._run()

    def caret_moved(self) -> None:
        self._landing.caret_moved(now())
        self._run()

    def text_seen(self, before: str) -> None:
        self._landing.text_seen(now(), before)
        self._run()

    def abandon(self) -> bool:
        """The focus is leaving. Keys still go where they were typed; tell if outputs were lost."""
        steps, self._steps, self._landing = self._steps, deque(), Landing()
        for step in steps:
            if step.otherwise:
                step.otherwise()
        return not all(step.otherwise for step in steps)

    def _run(self) -> None:
        if self._timer:
            self._timer.cancel()
        while self._steps:
            step = self._steps[0]
            if (wait := self._due(step) - now()) > 0:
                self._timer = asyncio.get_running_loop().call_later(wait / 1000, self._run)
                return
            if step.text or step.delete:
                self._change_text()
            else:
                self._send(self._steps.popleft())

    def _due(self, step: Step) -> float:
        if step.text or step.delete:
            return self._landing.clear_at
        if step.key and step.key.chord != "BackSpace":
            return min(self._landing.clear_at, self._deleted_at + AFTER_BACKSPACE_MS)
        return 0

    def _send(self, step: Step) -> None:
        step.send()
        if step.key and step.key.chord == "BackSpace":
            self._landing.sent(now(), delete=1)
            if not step.otherwise:
                self._deleted_at = now()
        elif step.key:
            self._landing.sent(now(), insert=step.key.text or None)

    def _change_text(self) -> None:
        """One change for all the text up to the next key: GNOME loses one of two close together."""
        run = [self._steps.popleft()]
        while self._steps and not (self._steps[0].key or self._steps[0].delete):
            run.append(self._steps.popleft())
        for step in run:
            step.send()
        delete, text = run[0].delete, "".join(step.text for step in run)
        self._change(delete, text)
        self._landing.sent(now(), delete=delete, insert=text)
