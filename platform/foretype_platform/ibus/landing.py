"""When the application has dealt with all that we have sent it. No I/O and no clock."""

from foretype_platform.events import CONTEXT_BEFORE

QUIET_MS = 30
"""Where we can't foresee the text: a caret move counts after this long with no further one."""
BLIND_MS = 250
"""Not every key moves the caret, and not every application tells."""
BEHIND_MS = 400
"""The text is not yet as foreseen: the application is catching up, or has its own ideas."""
SILENT_MS = 1000
"""A field that tells its text has not told of our keys."""

_COMPARED = 24
_REMEMBERED = 200


class Landing:
    def __init__(self) -> None:
        self.clear_at = 0.0
        """From when text can be committed with no fear that it overtakes a key."""
        self._foreseen = ""
        self._passed: list[str] = []
        """The texts on the way to the foreseen one, from the last that was seen."""
        self._is_whole_line = self._tells_text = False
        self._seen: str | None = None
        self._sent_at = 0.0

    def tail(self, time: float) -> str:
        """What is known to stand before the caret on its line, once all has landed."""
        return self._seen if time >= self.clear_at and self._seen is not None else self._foreseen

    def sent(self, time: float, *, delete: int = 0, insert: str | None = "") -> None:
        """`insert` is None for a key whose effect we can't foresee."""
        tail = self.tail(time)
        self._is_whole_line |= time >= self.clear_at and self._seen is not None
        if time >= self.clear_at:
            self._passed = []
        if insert is None or delete > len(tail):
            self._foreseen, self._is_whole_line, self._passed = "", False, []
        else:
            self._passed = [*self._passed[-_REMEMBERED:], tail[-_COMPARED:]]
            self._foreseen = _last_line(tail[: len(tail) - delete] + insert)[-CONTEXT_BEFORE:]
        self._seen, self._sent_at = None, time
        self.clear_at = time + (SILENT_MS if self._can_check else BLIND_MS)

    def caret_moved(self, time: float) -> None:
        if not self._can_check and time < self.clear_at:
            self.clear_at = min(time + QUIET_MS, self._sent_at + BLIND_MS)

    def text_seen(self, time: float, before: str) -> None:
        self._seen, self._tells_text = _last_line(before), True
        seen = self._seen[-_COMPARED:]

        def fits(text: str) -> bool:
            return seen == text or (bool(text) and not self._is_whole_line and seen.endswith(text))

        earlier = [index for index, text in enumerate(self._passed) if fits(text)]
        del self._passed[: min(earlier, default=0)]
        if not self._can_check:
            self.caret_moved(time)
        elif not fits(self._foreseen[-_COMPARED:]):
            if time < self.clear_at:
                self.clear_at = min(time + BEHIND_MS, self._sent_at + SILENT_MS)
        elif not earlier:  # keys that undo each other lead back to a text that proves nothing
            self.clear_at = min(time, self.clear_at)

    @property
    def _can_check(self) -> bool:
        return self._tells_text and (self._is_whole_line or bool(self._foreseen))


def _last_line(text: str) -> str:
    return text.rpartition("\n")[2]
