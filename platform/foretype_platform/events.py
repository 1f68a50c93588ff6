"""What back ends tell the daemon, and what the daemon asks of them.

Times are milliseconds on the clock of `now()`, which all processes of a machine share. Records
that hold typed text have no repr, so that none can reach a log.
"""

import time
from dataclasses import dataclass
from enum import StrEnum

from foretype_platform.keys import Key


def now() -> float:
    return time.perf_counter() * 1000


class FieldKind(StrEnum):
    PROSE = "prose"
    LINE = "line"
    SECRET = "secret"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Rect:
    """In the screen's real pixels, before any scaling by a toolkit."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True, repr=False)
class Pressed:
    """A key went down or repeated. If it is `held`, the application has not got it yet."""

    time: float
    serial: int
    key: Key
    held: bool = False


@dataclass(frozen=True, slots=True)
class Clicked:
    """A mouse button went down outside Foretype's own windows. Buttons have X11's numbers."""

    time: float
    serial: int
    button: int = 1


@dataclass(frozen=True, slots=True)
class Switched:
    """A claimed switch, or any game controller's button, went down or up. It never repeats."""

    time: float
    name: str
    down: bool


@dataclass(frozen=True, slots=True)
class Dropped:
    """A reply's outputs were not typed, or a held key was sent on without waiting for one."""

    time: float


@dataclass(frozen=True, slots=True)
class Focused:
    """The focus is in another field, or the back end has found out more about the field.

    `app` is the program's short name in lower case, such as `mousepad`. A `readable` field's text
    is reported with `Surrounding`. `reason` says why a field is secret, in words for the tray.
    """

    time: float
    kind: FieldKind
    app: str = ""
    readable: bool = False
    in_table: bool = False
    full_screen: bool = False
    reason: str = ""


@dataclass(frozen=True, slots=True, repr=False)
class Surrounding:
    """The text around the caret, sent after `Focused` and whenever the text or caret has changed.

    `before` ends where a selection starts and `after` starts where it ends. Both may be cut
    short: `before` holds up to CONTEXT_BEFORE characters, and the caret's line at least where
    that fits. `caret` is None where its place on the screen is unknown.
    """

    time: float
    before: str
    after: str = ""
    selected: bool = False
    caret: Rect | None = None


@dataclass(frozen=True, slots=True)
class CaretMoved:
    """The caret's place on the screen, in a field whose text can't be read."""

    time: float
    caret: Rect | None


CONTEXT_BEFORE = 4000
CONTEXT_AFTER = 400

Event = Pressed | Clicked | Switched | Dropped | Focused | Surrounding | CaretMoved


@dataclass(frozen=True, slots=True, repr=False)
class Edit:
    """Press Backspace `delete` times, then type `insert`, where a line break is Shift+Enter."""

    delete: int
    insert: str


@dataclass(frozen=True, slots=True, repr=False)
class Press:
    """Press and release one chord, such as `Return` or `Alt+Tab`."""

    chord: str


Output = Edit | Press


@dataclass(frozen=True, slots=True)
class Claim:
    """What to keep from the application.

    `chords` are held for a reply. `switches` are swallowed whatever modifiers are down: a key's
    unshifted name (`space`, `Shift_R`), a mouse button (`Button2`) or a controller's (`Pad1`).
    """

    chords: frozenset[str] = frozenset()
    switches: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, repr=False)
class Reply:
    """The daemon's word to the gate: a new claim, and what to type first.

    `seen` is the serial of the last press or click that the daemon had read. Outputs are typed
    whole or not at all, and not at all if the application has got another key since. `forward`
    sends the held key on after them.
    """

    seen: int
    claim: Claim
    outputs: tuple[Output, ...] = ()
    forward: bool = False
