"""The little that the windows remember between runs. None of it is a setting, or worth an error."""

import contextlib
import json
from pathlib import Path
from typing import Any

from foretype import paths

VERSION = 1


def recall(name: str) -> Any:
    return _read().get(name)


def remember(name: str, value: object) -> None:
    with contextlib.suppress(OSError):
        _file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _file().touch(mode=0o600)
        _file().write_text(json.dumps(_read() | {"version": VERSION, name: value}), "utf-8")


def _file() -> Path:
    return paths.data_folder() / "windows.json"


def _read() -> dict[str, Any]:
    try:
        stored = json.loads(_file().read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) and stored.get("version") == VERSION else {}
