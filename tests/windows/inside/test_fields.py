import os
import queue
from types import SimpleNamespace

from foretype_platform.events import FieldKind, Rect
from foretype_platform.windows import fields, focus, rights
from foretype_platform.windows.reading import Reading, password


def test_process_that_cannot_be_asked_is_above_us():
    assert 0 < rights.level_of(os.getpid()) < rights.level_of(0)


def kinds(monkeypatch, *answers):
    """What one window's fields count as, after each of UI Automation's answers."""
    waiting = list(answers)

    def read():
        if answer := waiting.pop(0):
            return answer
        raise TimeoutError

    monkeypatch.setattr(fields, "LOOKS_AFTER_MS", (0,))
    monkeypatch.setattr(fields.Fields, "_automation", SimpleNamespace(read=read))
    monkeypatch.setattr(focus, "window", lambda: 1)
    monkeypatch.setattr(focus, "caret", lambda: Rect(5, 5, 1, 20))
    monkeypatch.setattr(rights, "is_above_us", lambda window: False)
    looks, found = queue.SimpleQueue(), []
    reader = fields.Fields(looks.put)
    for _ in answers:
        reader.look_soon()
        found.append(looks.get(timeout=60).reading.kind)
    reader.close()
    return found


def test_password_field_stays_secret_once_shown(monkeypatch):
    shown, other = (Reading(FieldKind.LINE, field, "hunter2") for field in ("first", "second"))
    assert kinds(monkeypatch, password("first"), shown, other) == ["secret", "secret", "line"]


def test_silent_window_is_secret_once_it_has_held_a_password(monkeypatch):
    assert kinds(monkeypatch, None, password("first"), None) == ["unknown", "secret", "secret"]
