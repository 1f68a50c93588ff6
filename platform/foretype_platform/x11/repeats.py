"""Noticing that a key has auto-repeated. The server tells only the application how many times."""

from foretype_platform.x11.server import Server
from foretype_platform.x11.wire import REPEAT_KEYS, RawKey


class Repeats:
    def __init__(self, server: Server) -> None:
        self.deadline: float | None = None
        """When the key that is down starts to repeat."""
        self._server = server
        self._press: tuple[int, int] | None = None
        self.read_controls()

    def read_controls(self) -> None:
        enabled, delay = self._server.controls()
        self._delay = delay if enabled & REPEAT_KEYS else None

    def expect(self, code: int, server_time: int, time: float) -> None:
        if self._delay is not None:
            self._press, self.deadline = (code, server_time), time + self._delay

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
        held_for = (key.time - self._press[1]) % (1 << 32)
        self._press = self.deadline = None
        return self._delay is not None and self._delay <= held_for < 1 << 31
