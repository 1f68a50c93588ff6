"""Which presses Bounce Keys stops. XKB has an event for that, but the X server never sends it."""

from foretype_platform.x11.wire import BOUNCE_KEYS, SLOW_KEYS, Controls, RawKey

DOUBT_MS = 20
"""How far the server's timer may be from the times on the keys."""


class Bounces:
    def __init__(self) -> None:
        self._released: RawKey | None = None

    def passes(self, key: RawKey, controls: Controls) -> bool | None:
        """Whether the application gets it, or None if it is too close to call. Give every key."""
        last = self._released
        if not key.down:
            self._released = key
        elif last and last.code == key.code and _is_on(controls):
            late = (key.time - last.time) % (1 << 32) - controls.bounce_delay
            return late > 0 if abs(late) > DOUBT_MS else None
        return True


def _is_on(controls: Controls) -> bool:
    """Slow Keys takes its place."""
    return controls.enabled & (BOUNCE_KEYS | SLOW_KEYS) == BOUNCE_KEYS
