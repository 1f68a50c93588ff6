"""Noticing that a key has auto-repeated. The server tells only the application how many times."""

from foretype_platform.x11.wire import REPEAT_KEYS, Controls, RawKey


class Repeats:
    def __init__(self) -> None:
        self.deadline: float | None = None
        """When the key that is down starts to repeat."""
        self._press: tuple[int, int] | None = None
        """That key, and the same moment on the server's clock."""

    def expect(self, code: int, server_time: int, time: float, controls: Controls) -> None:
        if controls.enabled & REPEAT_KEYS:
            self._press = code, server_time + controls.repeat_delay
            self.deadline = time + controls.repeat_delay

    def has_begun(self, time: float) -> bool:
        """True once for each press."""
        if self.deadline is None or time < self.deadline:
            return False
        self.deadline = None
        return True

    def ended(self, key: RawKey) -> bool:
        """Whether this movement has stopped a key that was repeating."""
        if self._press is None or not (key.down or key.code == self._press[0]):
            return False
        repeating_for = (key.time - self._press[1]) % (1 << 32)
        self._press = self.deadline = None
        return repeating_for < 1 << 31
