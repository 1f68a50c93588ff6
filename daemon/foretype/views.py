"""What people see and hear, as plain data, and what they can do with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from foretype.settings import Settings
from foretype_platform.events import Rect


@dataclass(frozen=True, slots=True, repr=False)
class Entry:
    """`label` names the key that picks it. The first `typed` characters are typed already."""

    label: str
    text: str
    typed: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class Popup:
    """The list, or the offer to suggest in an unknown field. With no entries, only the badges.

    `note` is a line of explanation, and `highlight` the slot that scanning is on.
    """

    version: int
    entries: tuple[Entry, ...]
    caret: Rect | None = None
    highlight: int | None = None
    recording: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True, repr=False)
class Cell:
    """One key of the board. One with no label is a gap that keeps its place."""

    label: str
    style: Literal["suggestion", "letter", "action"] = "letter"
    width: float = 1
    latched: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class BoardView:
    """Scanning is on `row`, and on one of its cells if `column` is set.

    `leaving` is the step after a row's last cell, where a press goes back to the rows.
    """

    rows: tuple[tuple[Cell, ...], ...]
    row: int | None = None
    column: int | None = None
    leaving: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Status:
    """For the tray and `foretype status`. It never holds typed text."""

    state: Literal["on", "paused", "off-the-record", "silent"]
    reason: str = ""
    app: str = ""
    field: str = "unknown"
    language: str = ""
    keystrokes_saved: int = 0
    backend: str = ""
    engine: str = ""
    recording: bool = False


@dataclass(frozen=True, slots=True)
class Painted:
    time: float
    version: int


@dataclass(frozen=True, slots=True)
class EntryClicked:
    """A click picks the entry, with Shift capitalised. A right click forgets it."""

    time: float
    version: int
    slot: int
    forget: bool = False
    capital: bool = False


@dataclass(frozen=True, slots=True)
class CellChosen:
    """A click or a dwell on the board."""

    time: float
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class PointerOver:
    """The pointer entered or left the popup or the board. Some back ends can't see where it is."""

    time: float
    inside: bool


Gesture = Painted | EntryClicked | CellChosen | PointerOver
Sound = Literal["tick", "help"]


class Controls(Protocol):
    """The daemon, as its windows see it. Callable from any thread, and nothing blocks.

    Settings are changed by writing config.toml, which the daemon reloads.
    """

    def post(self, gesture: Gesture) -> None: ...

    def set_paused(self, paused: bool) -> None: ...

    def reload_settings(self) -> None: ...

    def capture(self, heard: Callable[[str], None] | None) -> None:
        """Until called with None, claim nothing and tell `heard` of each chord and button."""

    def quit(self) -> None: ...


class Desktop(Protocol):
    """The windows, as the daemon sees them. Callable from any thread, and nothing blocks."""

    @property
    def can_float(self) -> bool:
        """Whether the popup and the board can be shown. Wayland without XWayland can't."""

    def show_popup(self, popup: Popup | None) -> None: ...

    def show_board(self, board: BoardView | None) -> None: ...

    def show_status(self, status: Status) -> None: ...

    def apply(self, settings: Settings) -> None: ...

    def open_settings(self) -> None: ...

    def notify(self, message: str) -> None: ...

    def speak(self, text: str, *, whole: bool = False) -> None:
        """Later speech cuts this off, unless it is to be heard `whole`."""

    def play(self, sound: Sound) -> None: ...

    def close(self) -> None:
        """End the UI's event loop."""
