"""What goes into the Composer besides a back end's events, and the effects that come out."""

from dataclasses import dataclass

from foretype.settings import Settings
from foretype.views import BoardView, Gesture, Popup, Sound, Status
from foretype_engine.suggestion import Suggestion
from foretype_platform.events import Event, Reply


@dataclass(frozen=True, slots=True, repr=False)
class Predict:
    """Ask for `count` suggestions after `text`, and which of `words` are in the dictionary."""

    text: str = ""
    count: int = 0
    app: str = ""
    words: tuple[str, ...] = ()
    skip: frozenset[str] = frozenset()
    multiline: bool = False
    letters: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class Predicted:
    """`letters` are the likely next letters, likeliest first."""

    time: float
    request: Predict
    suggestions: tuple[Suggestion, ...] = ()
    known: frozenset[str] = frozenset()
    letters: tuple[str, ...] = ()
    language: str = ""


@dataclass(frozen=True, slots=True)
class Tick:
    """The Composer's deadline has come."""

    time: float


@dataclass(frozen=True, slots=True)
class Paused:
    time: float
    paused: bool


@dataclass(frozen=True, slots=True)
class Reconfigured:
    """`declined` are the applications whose offer was turned down today."""

    time: float
    settings: Settings
    declined: frozenset[str] = frozenset()
    recording: bool = False


Input = Event | Gesture | Predicted | Tick | Paused | Reconfigured


@dataclass(frozen=True, slots=True)
class Reread:
    pass


@dataclass(frozen=True, slots=True)
class ShowPopup:
    popup: Popup | None


@dataclass(frozen=True, slots=True)
class ShowBoard:
    board: BoardView | None


@dataclass(frozen=True, slots=True, repr=False)
class Learn:
    text: str
    before: str
    app: str


@dataclass(frozen=True, slots=True, repr=False)
class Forget:
    word: str


@dataclass(frozen=True, slots=True, repr=False)
class Speak:
    """Later speech cuts it off, unless it is to be heard `whole`."""

    text: str
    whole: bool = False


@dataclass(frozen=True, slots=True)
class Play:
    sound: Sound


@dataclass(frozen=True, slots=True, repr=False)
class Picked:
    text: str


@dataclass(frozen=True, slots=True)
class Saved:
    """Keystrokes saved by a pick, or given back by its undo."""

    keys: int


@dataclass(frozen=True, slots=True)
class Consent:
    """The user's answer to the offer: yes for good, or no for today."""

    app: str
    given: bool


Effect = (
    Reply
    | Reread
    | Predict
    | ShowPopup
    | ShowBoard
    | Status
    | Learn
    | Forget
    | Speak
    | Play
    | Picked
    | Saved
    | Consent
)
