"""Reads and changes config.toml, the single source of the settings.

A file with any mistake is refused whole, so no setting ever falls back to a laxer default.
"""

import re
import threading
import tomllib
from bisect import bisect_left
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

from foretype.config_check import Mistake, Where, check
from foretype.errors import UserError
from foretype.settings import Settings
from foretype_engine.errors import EngineError
from foretype_engine.replacing import replace
from foretype_engine.textfiles import decode

MAX_BYTES = 4 << 20
MANY_CHANGES = 100
NEW_FILE = "# Foretype's settings. A saved change takes effect at once.\n"

_updating = threading.Lock()  # the tray and the run loop write from different threads


class SettingError(UserError):
    """`brief` leaves out the file and the line, for someone who is not looking at the file."""

    def __init__(self, path: Path, line: int, brief: str) -> None:
        super().__init__(f"{path}, line {line}: {brief}")
        self.brief = brief


def load(path: Path) -> Settings:
    """The settings in `path`, or the defaults if there is no such file. Raises UserError."""
    return parse(read(path), path)


def update(path: Path, changes: Mapping[Where, object]) -> Settings:
    """Set each setting, or remove it for None, and keep the rest as the user wrote it.

    Raises UserError, and writes nothing, if the file would then have a mistake.
    """
    with _updating:
        text = read(path) or NEW_FILE
        _tables(text, path)
        changed = _edit(text, changes)
        settings = parse(changed, path)
        write(path, changed)
    return settings


def read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not path.is_symlink():
            return ""
        raise UserError(f"{path}: {error.strerror}") from None
    _check_size(data, path)
    try:
        return decode(data, str(path))
    except EngineError as error:
        raise UserError(str(error)) from None


def parse(text: str, path: Path) -> Settings:
    tables = _tables(text, path)
    try:
        return check(tables)
    except Mistake as mistake:
        # Of two settings that clash, one may be a default that the file doesn't mention.
        where = mistake.where if _holds(tables, mistake.where) else mistake.other
        raise SettingError(path, _line_of(where, text), f"{'.'.join(where)}: {mistake}") from None


def _tables(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(f"{path}: lists are nested too deeply") from None
    except ValueError as error:
        raise UserError(f"{path}, {_explain_syntax(str(error), text)}") from None


def _explain_syntax(error: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    problem, _, place = error.partition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    setting = re.match(r"\s*([\w.-]+)\s*[=:]", lines[number - 1])
    if problem == "Invalid value":
        problem = 'write true, false, a number, or text in "straight quotes"'
    elif problem == "Cannot overwrite a value":
        problem = "is set twice"
    name = f"{setting[1]}: " if setting else ""
    return f"line {number}: {name}{problem[0].lower()}{problem[1:]}"


def _line_of(where: Where, text: str) -> int:
    """TOML parsers keep no positions, so find the shortest start of the file that sets it."""
    lines = text.split("\n")

    def set_by(line: int) -> bool:
        for end in range(line, len(lines) + 1):
            try:
                return _holds(tomllib.loads("\n".join(lines[:end])), where)
            except tomllib.TOMLDecodeError:
                continue  # cut inside a value of several lines
        return True

    return bisect_left(range(len(lines)), True, key=set_by)


def _holds(table: object, where: Where) -> bool:
    if not where:
        return True
    return isinstance(table, dict) and where[0] in table and _holds(table[where[0]], where[1:])


def _edit(text: str, changes: Mapping[Where, object]) -> str:
    import tomlkit
    from tomlkit.items import Table

    document = tomlkit.parse(text.removesuffix("\n") + "\n")
    for number, (where, value) in enumerate(changes.items()):
        _change(document, where, value)
        # tomlkit searches a table for each new key's place, except while it thinks it is parsing.
        table = document.get("abbreviations") if number == MANY_CHANGES else None
        if isinstance(table, Table) and not table.is_super_table():
            table.value.parsing(True)
    return tomlkit.dumps(document)


def _change(table: MutableMapping[str, Any], where: Where, value: object) -> None:
    name, rest = where[0], where[1:]
    # Applications' names are read in lower case, however the user wrote them.
    if rest or isinstance(table.get(name), Mapping) or value is None:
        tables = (key for key in table if isinstance(table[key], Mapping))
        name = next((key for key in tables if key.lower() == name), name)
    if not rest:
        if value is None:
            table.pop(name, None)
        else:
            table[name] = list(value) if isinstance(value, tuple) else value
    elif isinstance(table.get(name), MutableMapping):
        _change(table[name], rest, value)
    elif value is not None:
        inner: dict[str, Any] = {}
        _change(inner, rest, value)
        table[name] = inner


def write(path: Path, text: str) -> None:
    data = text.encode()
    _check_size(data, path)
    try:
        path.resolve().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace(path, [data], mode=0o600)
    except OSError as error:
        raise UserError(f"{path}: can't save the settings: {error.strerror}") from None


def _check_size(data: bytes, path: Path) -> None:
    if len(data) > MAX_BYTES:
        raise UserError(f"{path}: settings may take up {MAX_BYTES >> 20} MiB at most")
