"""Writes live typing in prose fields as a timed key script.

A typed step is held back until the field has echoed it. So keys that went to a password field
before the back end heard of the move are never written.
"""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from foretype.composer.edits import plain
from foretype.composer.field import Field
from foretype.composer.messages import Effect, Input, Picked
from foretype.errors import UserError
from foretype_platform.events import Clicked, FieldKind, Pressed, Surrounding

LONGEST_WAIT_MS = 60_000


@dataclass(frozen=True, slots=True, repr=False)
class _Step:
    """`breaks` is the Tracker's count at the time, and `typed` is what the field must echo."""

    time: float
    line: str
    breaks: int
    typed: str = ""


class Recorder:
    def __init__(self, file: Path, later: Callable[..., Future[None]]) -> None:
        """`later` runs a call on the disk's thread."""
        try:
            descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except FileExistsError:
            raise UserError(f"{file} exists already. Choose another name, or remove it.") from None
        self._file = os.fdopen(descriptor, "w", encoding="utf-8", buffering=1)
        self._later = later
        self._field: Field | None = None
        self._focus_step = ""
        self._held: list[_Step] = []
        self._echoed = ""
        self._written_at: float | None = None
        self._later(self._file.write, "# Recorded by foretype record\n")

    def observe(self, event: Input, effects: Sequence[Effect], field: Field) -> None:
        """`effects` are what `event` led to, and `field` is as it left it."""
        if field is not self._field:
            self._field, self._held, self._echoed = field, [], ""
            self._focus_step = f"focus prose {_argument(field.app or 'editor')}"
        if field.kind != FieldKind.PROSE or not field.focus.readable or not field.is_watched:
            self._held = []
        elif isinstance(event, Surrounding) and field.tracker.confirmed:
            self._release(plain(event.before + event.after), field.tracker.breaks)
        elif step := _step(event, effects, field.tracker.breaks):
            if self._held or step.typed:
                self._held.append(step)
            else:
                self._write(step)

    def close(self) -> None:
        self._later(self._file.close).result()

    def _release(self, text: str, breaks: int) -> None:
        """Once the Tracker has lost its place, its word no longer covers the keys from before."""
        if text == self._echoed:
            return
        held, self._held, self._echoed = self._held, [], text
        runs = groupby(held, lambda step: bool(step.typed))
        is_whole = all(plain("".join(step.typed for step in run)) in text for _, run in runs)
        if held and (held[0].breaks == breaks or is_whole):
            for step in held:
                self._write(step)

    def _write(self, step: _Step) -> None:
        lines = [self._focus_step] if self._focus_step else []
        if self._written_at is not None:
            waited = min(max(0, step.time - self._written_at), LONGEST_WAIT_MS)
            lines.append(f"wait {round(waited)}")
        self._focus_step, self._written_at = "", step.time
        self._later(self._file.write, "\n".join([*lines, step.line, ""]))


def _step(event: Input, effects: Sequence[Effect], breaks: int) -> _Step | None:
    if picks := [effect.text for effect in effects if isinstance(effect, Picked)]:
        return _Step(event.time, f"pick {_argument(picks[0])}", breaks)
    if isinstance(event, Pressed) and event.key.text:
        return _Step(event.time, f"type {_quoted(event.key.text)}", breaks, event.key.text)
    if isinstance(event, Pressed) and event.key.chord:
        return _Step(event.time, f"key {event.key.chord}", breaks)
    return _Step(event.time, "click", breaks) if isinstance(event, Clicked) else None


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _argument(text: str) -> str:
    return text if text.replace("'", "").replace("-", "").isalnum() else _quoted(text)
