"""The replay back end: the real Gate in front of a simulated field, on virtual time."""

import heapq
from collections.abc import Callable, Sequence
from itertools import count

from foretype.composer.messages import Input
from foretype.scripts.textbox import TextBox
from foretype_platform.events import Edit, FieldKind, Focused, Output, Surrounding
from foretype_platform.gate import Gate, Stroke
from foretype_platform.keys import Key, parse_key


class ReplayBackend:
    def __init__(self) -> None:
        self.time = 0.0
        self.lag = 0.0
        """How long the application takes to tell of a change to its text."""
        self.gate: Gate[Key | None] = Gate(self, self.post)
        self.box = TextBox(multiline=True)
        self._readable = False
        self._told = Surrounding(0, "")
        self._queue: list[tuple[float, int, Input | Callable[[], Input | None]]] = []
        self._order = count()

    @property
    def next_time(self) -> float | None:
        return self._queue[0][0] if self._queue else None

    def post(self, event: Input) -> None:
        heapq.heappush(self._queue, (self.time, next(self._order), event))

    def take(self) -> Input | None:
        """The next event, or None where a reading found nothing to tell."""
        _, _, event = heapq.heappop(self._queue)
        return event() if callable(event) else event

    def focus(self, focus: Focused) -> None:
        self.box = TextBox(multiline=focus.kind in (FieldKind.PROSE, FieldKind.UNKNOWN))
        self._readable = focus.readable
        self._told = self.box.surrounding(0)
        self.post(focus)
        self.reread()

    def stroke(self, name: str, key: Key | None, *, down: bool, button: int = 0) -> None:
        stroke = Stroke(key if down else None, name, name, down, key if down else None, button)
        if self.gate.offer(stroke, self.time):
            self.forward(stroke.raw)

    def forward(self, raw: Key | None) -> None:
        if raw:
            self.box.press(raw)
            self.changed()

    def type(self, outputs: Sequence[Output]) -> bool:
        for output in outputs:
            if isinstance(output, Edit):
                for _ in range(output.delete):
                    self.box.press(Key("BackSpace"))
                if output.insert:
                    self.box.insert(output.insert)
            else:
                self.box.press(parse_key(output.chord))
        self.changed()
        return True

    def changed(self) -> None:
        box, state = self.box, self.box.surrounding(0)

        def tell() -> Surrounding | None:
            if box is not self.box or state == self._told:
                return None
            self._told = state
            return self._reading()

        if self._readable:
            heapq.heappush(self._queue, (self.time + self.lag, next(self._order), tell))

    def reread(self) -> None:
        if self._readable:
            self.post(self._reading())

    def _reading(self) -> Surrounding:
        told = self._told
        return Surrounding(self.time, told.before, told.after, told.selected)
