"""Keys that a remapper, such as keyd, takes from our twin and gives back on its own keyboard.

Such a key is gated once, after the remapper. If the remapper takes the twin of its own keyboard
too, each key would circle for ever, so we leave that keyboard alone.
"""

import sys

from foretype_platform.evdev.devices import DOWN, UP
from foretype_platform.evdev.outbox import Outbox
from foretype_platform.evdev.source import Source
from foretype_platform.evdev.twin import Twin


class Remappers:
    def __init__(self, sources: list[Source], outbox: Outbox) -> None:
        self._sources, self._outbox = sources, outbox
        self._down: set[tuple[Twin, int]] = set()

    def take(self, source: Source, twin: Twin, code: int, value: int) -> bool:
        """Whether the key is bound for a remapper, in which case it has been sent there."""
        if (twin, code) in self._down:
            if value == UP:
                self._release(twin, code)
            return True
        if value != DOWN or not self._any_runs() or not twin.is_taken():
            return False
        if source.virtual:
            print(f"{source.name} is left alone: its maker grabs our output", file=sys.stderr)
            source.leave_alone()
        self._down.add((twin, code))
        self._outbox.put(twin.fd, code, DOWN)
        if source.virtual:
            self._release(twin, code)
        return True

    def release_all(self, twin: Twin) -> None:
        for code in [code for owner, code in self._down if owner is twin]:
            self._release(twin, code)

    def _any_runs(self) -> bool:
        return any(s.virtual and s.grabbed and s.abilities.has_letters for s in self._sources)

    def _release(self, twin: Twin, code: int) -> None:
        self._down.remove((twin, code))
        self._outbox.put(twin.fd, code, UP)
