"""Every setting and its default. Each dataclass is a table of config.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Keys:
    """Chords such as `F1` or `Ctrl+Alt+p`. An empty one is unbound."""

    pick: tuple[str, ...] = ("F1", "F2", "F3", "F4", "F5")
    complete: str = "Tab"
    hide: str = "Escape"
    undo: str = "F6"
    pause: str = "Ctrl+Alt+p"
    forget: str = ""  # then a pick key says which suggestion
    speak: str = ""
    tremor_ms: int = 400


@dataclass(frozen=True)
class Suggestions:
    count: int = 5
    languages: tuple[str, ...] = ()  # none: the locale's
    engine: Literal["auto", "embedded", "neural", "lsa-sos", "lsa-cap", "cf", "bigram"] = "auto"
    model: str = ""
    drop_passed_over: bool = False


@dataclass(frozen=True)
class Lsa:
    """For the `lsa-sos` and `lsa-cap` engines."""

    context_length: int = 30
    dimensions: int = 0  # none: all that the model has
    weighting: Literal["constant", "linear", "hyperbolic", "step"] = "step"


@dataclass(frozen=True)
class Appearance:
    font_size: int = 0  # in points; none: the desktop's
    theme: Literal["system", "light", "dark", "high-contrast"] = "system"


@dataclass(frozen=True)
class Speech:
    suggestions: bool = False
    highlight: Literal["off", "tick", "speak"] = "off"
    finished: Literal["off", "word", "sentence"] = "off"


@dataclass(frozen=True)
class Privacy:
    learn: bool = True
    off_the_record: bool = False


@dataclass(frozen=True)
class AppRule:
    """None leaves it to the kind of field. `suggest = true` is also consent in unknown fields."""

    suggest: bool | None = None
    learn: bool | None = None


@dataclass(frozen=True)
class Switches:
    """Scanning is on when `select` names a switch: `space`, `Button2` or `Pad1`."""

    select: str = ""
    step: str = ""
    method: Literal["automatic", "step", "hold"] = "automatic"
    order: Literal["row-column", "linear"] = "row-column"
    scan: Literal["board", "list"] = "board"
    interval_ms: int = 1000
    first_delay_ms: int = 500
    loops: int = 3
    minimum_hold_ms: int = 0
    ignore_repeats_ms: int = 200


@dataclass(frozen=True)
class Board:
    show: bool = False  # also without switches, for click and dwell
    layout: str = ""  # a layout file; none: the language's own
    dwell_ms: int = 0  # none: off
    position: Literal["bottom", "top"] = "bottom"
    height_percent: int = 40  # of the screen
    phrases: tuple[str, ...] = ("Yes", "No", "Thank you", "Please wait, I am writing")


@dataclass(frozen=True)
class Settings:
    keys: Keys = Keys()
    suggestions: Suggestions = Suggestions()
    lsa: Lsa = Lsa()
    appearance: Appearance = Appearance()
    speech: Speech = Speech()
    privacy: Privacy = Privacy()
    switches: Switches = Switches()
    board: Board = Board()
    apps: Mapping[str, AppRule] = field(default_factory=dict)
    abbreviations: Mapping[str, str] = field(default_factory=dict)
