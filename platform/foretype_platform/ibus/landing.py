"""When the application has dealt with all that we have sent it. No I/O and no clock."""

QUIET_MS = 30
"""Where we can't foresee the text: a caret move counts after this long with no further one."""
BLIND_MS = 250
"""Not every key moves the caret, and not every application tells."""
BEHIND_MS = 400
"""The text is not yet as foreseen: the application is catching up, or has its own ideas."""
SILENT_MS = 1000
"""A field that tells its text has not told of our keys."""

_COMPARED = 24


class Landing:
    def __init__(self) -> None:
        self.clear_at = 0.0
        """From when text can be committed with no fear that it overtakes a key."""
        self._foreseen: str | None = None
        self._seen: str | None = None
        self._sent_at = 0.0

    def line(self, time: float) -> str | None:
        """The line before the caret, as it will be once all has landed. None if unknown."""
        return self._seen if time >= self.clear_at and self._seen is not None else self._foreseen

    def sent(self, time: float, *, delete: int = 0, insert: str | None = "") -> None:
        """`insert` is None for a key whose effect we can't foresee."""
        line, self._seen, self._foreseen = self.line(time), None, None
        if line is not None and insert is not None and delete <= len(line):
            self._foreseen = _last_line(line[: len(line) - delete] + insert)
        self._sent_at = time
        self.clear_at = time + (BLIND_MS if self._foreseen is None else SILENT_MS)

    def caret_moved(self, time: float) -> None:
        if self._foreseen is None and time < self.clear_at:
            self.clear_at = min(time + QUIET_MS, self._sent_at + BLIND_MS)

    def text_seen(self, time: float, before: str) -> None:
        self._seen = _last_line(before)
        if self._foreseen is None:
            self.caret_moved(time)
        elif self._seen[-_COMPARED:] == self._foreseen[-_COMPARED:]:
            self.clear_at = min(time, self.clear_at)
        elif time < self.clear_at:
            self.clear_at = min(time + BEHIND_MS, self._sent_at + SILENT_MS)


def _last_line(text: str) -> str:
    return text.rpartition("\n")[2]
