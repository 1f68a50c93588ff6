"""The icons, which differ in shape as well as in colour."""

from pathlib import Path

from PySide6.QtGui import QIcon

FOLDER = Path(__file__).with_name("icons")


def icon(state: str = "on") -> QIcon:
    name = "foretype" if state == "on" else state
    return QIcon(str(FOLDER / f"{name}.svg"))
