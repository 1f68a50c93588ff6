"""The colours and the font that all windows share."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtGui import QFont, QGuiApplication

from foretype.settings import Appearance

Scheme = Literal["light", "dark", "high-contrast"]
SMALLEST_DEFAULT_POINTS = 11  # desktops' 9 points are too small to read at a glance


@dataclass(frozen=True)
class Colours:
    """Every text colour has a contrast of at least 4.5 to 1 with what it is drawn on."""

    paper: str
    window: str
    text: str
    muted: str
    accent: str
    on_accent: str
    border: str
    outline: str
    key: str
    key_edge: str
    hover: str
    alert: str


COLOURS: dict[Scheme, Colours] = {
    "light": Colours(
        paper="#ffffff",
        window="#f4f5f7",
        text="#1b1f27",
        muted="#565e6c",
        accent="#1a5fd0",
        on_accent="#ffffff",
        border="#b4bac5",
        outline="#858c99",
        key="#f1f3f6",
        key_edge="#d0d5dd",
        hover="#e8f0fd",
        alert="#c4241c",
    ),
    "dark": Colours(
        paper="#24272e",
        window="#2e323a",
        text="#f1f3f6",
        muted="#b4bbc8",
        accent="#8ab8ff",
        on_accent="#10141b",
        border="#596070",
        outline="#7d8594",
        key="#343943",
        key_edge="#4b5260",
        hover="#2f3b50",
        alert="#ff938a",
    ),
    "high-contrast": Colours(
        paper="#000000",
        window="#000000",
        text="#ffffff",
        muted="#ffffff",
        accent="#ffe600",
        on_accent="#000000",
        border="#ffffff",
        outline="#ffffff",
        key="#000000",
        key_edge="#ffffff",
        hover="#333333",
        alert="#ff938a",
    ),
}


@dataclass(frozen=True)
class Look:
    scheme: Scheme = "light"
    points: float = SMALLEST_DEFAULT_POINTS

    @property
    def colours(self) -> Colours:
        return COLOURS[self.scheme]

    def font(self, scale: float = 1, *, bold: bool = False) -> QFont:
        font = QGuiApplication.font()
        font.setPointSizeF(self.points * scale)
        font.setBold(bold)
        return font


def choose_look(appearance: Appearance, desktop: Scheme) -> Look:
    points = max(QGuiApplication.font().pointSizeF(), SMALLEST_DEFAULT_POINTS)
    return Look(
        desktop if appearance.theme == "system" else appearance.theme,
        appearance.font_size or points,
    )
