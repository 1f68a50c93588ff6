"""Board layouts, which are data files. docs/switches.md describes the format."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from foretype import chords
from foretype.errors import UserError
from foretype_engine.textfiles import read_text

VERSION = 1
HOME = "letters"
MOST_ROWS, MOST_CELLS, MOST_BYTES = 12, 16, 100_000

Page = tuple[tuple[str, ...], ...]
Layout = dict[str, Page]
Layouts = Callable[[str], Layout]
"""Gives the layout for a language."""

ROWS = frozenset({"suggestions", "likely", "phrases"})
LATCHES = {"shift": "Shift", "caps": "Caps", "ctrl": "Ctrl", "alt": "Alt", "super": "Super"}
COMMANDS = {
    "delete-word": "Delete word",
    "undo": "Undo",
    "help": "Call for help",
    "rest": "Pause scan",
    "allow": "Suggest here",
}
PAGE_LABELS = {"letters": "abc", "symbols": "123 #", "keys": "Keys", "phrases": "Phrases"}
KEY_LABELS = {
    "space": "Space",
    "BackSpace": "Backspace",
    "Return": "Enter",
    "Escape": "Esc",
    "Left": "←",
    "Right": "→",
    "Up": "↑",
    "Down": "↓",
    "Prior": "Page up",
    "Next": "Page down",
    "Shift+Tab": "Back tab",
    "Shift+Return": "New line",
    "Alt+Tab": "Last window",
    "Alt+Shift+Tab": "Next window",
}

_SHIPPED = Path(__file__).with_name("layouts")


def load(file: str = "") -> Layouts:
    """The shipped layouts, or the user's `file` over the shipped pages that it leaves out."""
    if not file:
        return _shipped
    path = Path(file).expanduser()
    own = parse(read_text(path, MOST_BYTES), str(path))
    layouts = cache(lambda language: _shipped(language) | own)
    _check_links(layouts(""), str(path))
    return layouts


@cache
def _shipped(language: str) -> Layout:
    own = _SHIPPED / f"{language}.toml"
    files = [_SHIPPED / "common.toml", own if own.is_file() else _SHIPPED / "en.toml"]
    pages = [parse(file.read_text(encoding="utf-8"), file.name) for file in files]
    return pages[0] | pages[1]


def parse(text: str, name: str) -> Layout:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{name}: {error}") from None
    except (RecursionError, ValueError):
        raise UserError(f"{name}: it nests too deeply, or has too long a number") from None
    if document.get("version") != VERSION:
        raise UserError(f"{name}: a board layout starts with version = {VERSION}")
    pages = document.get("pages")
    if not isinstance(pages, dict) or not pages:
        raise UserError(f"{name}: a board layout needs a [pages] table")
    return {page: _page(rows, f"{name}: page {page}") for page, rows in pages.items()}


def _page(rows: object, where: str) -> Page:
    if not isinstance(rows, list) or not 0 < len(rows) <= MOST_ROWS:
        raise UserError(f"{where}: needs a list of 1 to {MOST_ROWS} rows")
    return tuple(_row(row, f"{where}, row {number}") for number, row in enumerate(rows, 1))


def _row(row: object, where: str) -> tuple[str, ...]:
    cells = tuple(row.split()) if isinstance(row, str) else ()
    if not 0 < len(cells) <= MOST_CELLS:
        raise UserError(f"{where}: needs a string of 1 to {MOST_CELLS} cells, with spaces between")
    if len(cells) > 1 and (whole := ROWS.intersection(cells)):
        raise UserError(f"{where}: {min(whole)} needs a row of its own")
    try:
        return tuple(map(_cell, cells))
    except ValueError as error:
        raise UserError(f"{where}: {error}") from None


def _cell(cell: str) -> str:
    is_named = cell in ROWS or cell in LATCHES or cell in COMMANDS or cell.startswith("page:")
    return cell if is_named else chords.chord(cell)


def _check_links(layout: Layout, name: str) -> None:
    """A switch user must be able to get back from every page."""
    for page, rows in layout.items():
        links = {cell[5:] for row in rows for cell in row if cell.startswith("page:")}
        if missing := links - layout.keys():
            raise UserError(f"{name}: page {page} leads to {min(missing)}, which isn't a page")
        if page != HOME and HOME not in links:
            raise UserError(f"{name}: page {page} needs a page:{HOME} cell, as the way back")
