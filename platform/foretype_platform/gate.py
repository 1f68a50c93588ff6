"""Which keys go through, which wait, and for how long. No I/O and no clock.

Every back end runs one Gate, in the small process that can hold keys up. A claimed key is held
and reported, and the keys behind it queue. The daemon's reply types its outputs, and the queue
then passes the gate again under the new claim. With no reply in PATIENCE_MS the gate sends the
key on and drops the claim, so a stalled daemon costs one short delay and no key.
"""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from foretype_platform.events import (
    Claim,
    Clicked,
    Dropped,
    Event,
    Output,
    Pressed,
    Reply,
    Switched,
)
from foretype_platform.keys import Key

PATIENCE_MS = 250
UNKNOWN_KEY = Key("VoidSymbol")
"""Stands for a press whose effect on the text is not known, or must not be told."""

Raw = TypeVar("Raw")
Raw_contra = TypeVar("Raw_contra", contravariant=True)


@dataclass(frozen=True, slots=True, repr=False)
class Stroke(Generic[Raw]):
    """A key or button going down, repeating or going up.

    `code` pairs a release with its press, and `name` is its name as a switch. `key` is None for
    releases and modifiers, and `button` is a mouse button's number. `raw` is the back end's own.
    """

    raw: Raw
    code: Hashable
    name: str
    down: bool
    key: Key | None = None
    button: int = 0


class Keyboard(Protocol[Raw_contra]):
    """The way to the application."""

    def forward(self, raw: Raw_contra) -> None:
        """Send on a stroke that was held up."""

    def type(self, outputs: Sequence[Output]) -> bool:
        """Type all of the outputs, whatever modifiers are down, or none and return False."""


class Gate(Generic[Raw]):
    def __init__(self, keyboard: Keyboard[Raw], report: Callable[[Event], None]) -> None:
        self.claim = Claim()
        self.deadline: float | None = None
        """When `tick` is due, if the gate is waiting for a reply."""
        self._keyboard = keyboard
        self._report = report
        self._serial = 0
        self._held: Stroke[Raw] | None = None
        self._queue: deque[Stroke[Raw]] = deque()
        self._swallowed: set[Hashable] = set()
        self._switches_down: dict[Hashable, str] = {}

    @property
    def holding(self) -> bool:
        return self._held is not None

    @property
    def swallowed(self) -> frozenset[Hashable]:
        """The codes of keys that are down and whose repeats must not get through."""
        return frozenset(self._swallowed)

    def offer(self, stroke: Stroke[Raw], time: float) -> bool:
        """Whether the stroke goes through now. If not, the gate forwards or drops it later."""
        if self._held:
            self._queue.append(stroke)
            return False
        if stroke.code in self._swallowed:  # its repeats and its release go with the press
            if not stroke.down:
                self.released(stroke.code, time)
            return False
        if stroke.down and stroke.name in self.claim.switches:
            self._swallowed.add(stroke.code)
            self._switches_down[stroke.code] = stroke.name
            self.deadline = self.deadline or time + PATIENCE_MS
            self._report(Switched(time, stroke.name, down=True))
            return False
        if stroke.key and stroke.key.chord in self.claim.chords:
            self._held = stroke
            self._serial += 1
            self.deadline = time + PATIENCE_MS
            self._report(Pressed(time, self._serial, stroke.key, held=True))
            return False
        self.saw(stroke, time)
        return True

    def saw(self, stroke: Stroke[Raw], time: float) -> None:
        """Note a stroke that the application has got."""
        if not stroke.down or not (stroke.key or stroke.button):
            return
        self.interrupt(time)
        self._serial += 1
        if stroke.key:
            self._report(Pressed(time, self._serial, stroke.key))
        else:
            self._report(Clicked(time, self._serial, stroke.button))

    def interrupt(self, time: float) -> None:
        """The focus or the caret has moved, so an edit for the held key would land elsewhere."""
        if self._held:
            self._give_up(time)

    def released(self, code: Hashable, time: float) -> None:
        """A swallowed key is up again, or its device is gone."""
        self._swallowed.discard(code)
        if name := self._switches_down.pop(code, ""):
            self._report(Switched(time, name, down=False))

    def reply(self, reply: Reply, time: float) -> None:
        if reply.seen != self._serial:
            self._stale(reply, time)
            return
        self.claim, self.deadline = reply.claim, None
        if reply.outputs and not self._keyboard.type(reply.outputs):
            self._report(Dropped(time))
        self._let_go(reply.forward, time)

    def tick(self, time: float) -> None:
        if self.deadline is not None and time >= self.deadline:
            self.claim = Claim()
            self._give_up(time)

    def _stale(self, reply: Reply, time: float) -> None:
        """The daemon is alive, but has not yet read our latest key."""
        if not self._held:
            self.claim, self.deadline = reply.claim, None
        if reply.outputs:
            self._report(Dropped(time))

    def _give_up(self, time: float) -> None:
        self.deadline = None
        self._report(Dropped(time))
        if self._held and self._held.key:
            self._serial += 1  # so that the late reply is stale
            self._report(Pressed(time, self._serial, self._held.key))
        self._let_go(True, time)

    def _let_go(self, forward: bool, time: float) -> None:
        held, self._held = self._held, None
        if held and forward:
            self._keyboard.forward(held.raw)
        elif held:
            self._swallowed.add(held.code)
        while self._queue and not self._held:
            stroke = self._queue.popleft()
            if self.offer(stroke, time):
                self._keyboard.forward(stroke.raw)
