"""Gives a dialog, and all that it opens, the look's colours and font size."""

from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from foretype.ui.icon import FOLDER
from foretype.ui.look import Look

LARGEST_POINTS = 20  # beyond this the pages don't fit a laptop's screen


def dress(window: QWidget, look: Look) -> None:
    points, light = min(look.points, LARGEST_POINTS), look.scheme == "light"
    sheet = Template(Path(__file__).with_suffix(".qss").read_text("utf-8")).substitute(
        asdict(look.colours),
        points=points,
        large=points * 1.5,
        icons=FOLDER.as_posix(),
        ink="black" if light else "white",
        on_ink="white" if light else "black",
    )
    window.setPalette(QPalette(QColor(look.colours.key), QColor(look.colours.window)))
    window.setFont(look.font(points / look.points))
    window.setStyleSheet(sheet)
