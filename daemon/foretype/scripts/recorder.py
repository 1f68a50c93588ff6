"""Writes live typing in prose fields as a timed key script.

A typed step is held back until the field's text has been seen to change. So keys that went to a
password field before the back end heard of the move are never written.
"""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path

from foretype.composer.messages import Effect, Input, Picked
from foretype.errors import UserError
from foretype_platform.events import Clicked, FieldKind, Focused, Pressed, Surrounding

LONGEST_WAIT_MS = 60_000
ECHO_WITHIN_MS = 2000


class Recorder:
    def __init__(self, file: Path, later: Callable[..., Future[None]], focus: Focused) -> None:
        """`later` runs a call on the disk's thread."""
        try:
            descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except FileExistsError:
            raise UserError(f"{file} exists already. Choose another name, or remove it.") from None
        self._file = os.fdopen(descriptor, "w", encoding="utf-8", buffering=1)
        self._later = later
        self._focus: Focused | None = focus
        self._held: list[tuple[float, str]] = []
        self._written_at: float | None = None
        self._field: tuple[str, str] | None = None
        self._later(self._file.write, "# Recorded by foretype record\n")

    def observe(self, event: Input, effects: Sequence[Effect], kind: FieldKind) -> None:
        """`effects` are what `event` led to, in a field of this `kind`."""
        if isinstance(event, Focused):
            self._focus, self._held, self._field = event, [], None
        if kind != FieldKind.PROSE:
            self._held = []
        elif picks := [effect.text for effect in effects if isinstance(effect, Picked)]:
            self._held.append((event.time, f"pick {_argument(picks[0])}"))
        elif isinstance(event, Pressed) and event.key.text:
            self._held.append((event.time, f"type {_quoted(event.key.text)}"))
        elif isinstance(event, Pressed) and event.key.chord:
            self._add(event.time, f"key {event.key.chord}")
        elif isinstance(event, Clicked):
            self._add(event.time, "click")
        elif isinstance(event, Surrounding):
            self._read(event)

    def close(self) -> None:
        self._later(self._file.close).result()

    def _add(self, time: float, step: str) -> None:
        if self._held:
            self._held.append((time, step))
        else:
            self._write(time, step)

    def _read(self, reading: Surrounding) -> None:
        earlier, self._field = self._field, (reading.before, reading.after)
        if earlier not in (None, self._field):
            held, self._held = self._held, []
            for time, step in held:
                if reading.time - time <= ECHO_WITHIN_MS:
                    self._write(time, step)

    def _write(self, time: float, step: str) -> None:
        lines = []
        if self._focus:
            lines.append(f"focus prose {_argument(self._focus.app or 'editor')}")
            self._focus = None
        if self._written_at is not None:
            lines.append(f"wait {round(min(max(0, time - self._written_at), LONGEST_WAIT_MS))}")
        self._written_at = time
        self._later(self._file.write, "\n".join([*lines, step, ""]))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _argument(text: str) -> str:
    return text if text.replace("'", "").replace("-", "").isalnum() else _quoted(text)
