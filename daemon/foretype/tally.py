"""The little that the daemon remembers between runs, apart from settings and learned words."""

import json
from contextlib import suppress
from datetime import date
from pathlib import Path

from foretype_engine.replacing import replace


class Tally:
    """Keystrokes saved, and the applications whose offer was turned down today."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self.keystrokes_saved = 0
        self._day = ""
        self._declined: frozenset[str] = frozenset()
        with suppress(OSError, ValueError, KeyError, TypeError):  # it is only a tally: start anew
            kept = json.loads(file.read_bytes())
            self.keystrokes_saved = int(kept["keystrokes_saved"])
            self._day, self._declined = str(kept["day"]), frozenset(map(str, kept["declined"]))

    @property
    def declined(self) -> frozenset[str]:
        return self._declined if self._day == str(date.today()) else frozenset()

    def decline(self, app: str) -> None:
        self._declined, self._day = self.declined | {app}, str(date.today())

    def save(self) -> None:
        kept = {
            "version": 1,
            "keystrokes_saved": self.keystrokes_saved,
            "day": self._day,
            "declined": sorted(self._declined),
        }
        with suppress(OSError):  # the personal store, beside it, tells the user of a full disk
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace(self._file, [json.dumps(kept).encode()], mode=0o600)
