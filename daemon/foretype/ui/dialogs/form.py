"""A page of controls, each tied to one setting and saved as soon as it is changed."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from foretype.config_check import RANGES, Where
from foretype.settings import Settings
from foretype.ui.dialogs import widgets
from foretype.ui.dialogs.store import Store


class Form(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(6)
        self.rows.setHorizontalSpacing(widgets.MARGIN)
        self.rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._followers: list[Callable[[], object]] = []
        store.changed.connect(self._refresh)

    def follow(self, show: Callable[[], object]) -> None:
        """Call `show` now and whenever the settings change."""
        self._followers.append(show)
        show()

    def add(self, title: str, control: QWidget, *beside: QWidget) -> None:
        control.setAccessibleName(title)
        caption = widgets.label(title)
        caption.setWordWrap(False)
        caption.setBuddy(control)
        self.rows.addRow(caption, widgets.row(control, *beside))

    def heading(self, text: str) -> None:
        heading = widgets.label(text, bold=True)
        heading.setContentsMargins(0, widgets.SPACING if self.rows.rowCount() else 0, 0, 0)
        self.rows.addRow(heading)

    def hint(self, text: str) -> None:
        self.rows.addRow(widgets.label(text, muted=True))

    def check(self, title: str, *where: str) -> None:
        box = QCheckBox(title)
        box.setAccessibleName(title)
        box.toggled.connect(lambda on: self.store.change({where: on}))
        self.follow(lambda: quietly(box, box.setChecked, self._value(where)))
        self.rows.addRow(box)

    def choice(self, title: str, options: Mapping[Any, str], *where: str) -> None:
        box, values = combo(options), list(options)
        box.activated.connect(lambda index: self.store.change({where: values[index]}))
        self.follow(lambda: box.setCurrentIndex(values.index(self._value(where))))
        self.add(title, box)

    def number(
        self, title: str, *where: str, unit: str = "", step: int = 1, zero: str = ""
    ) -> None:
        """`zero` names the value 0, which then sits one step below the range."""
        low, high = RANGES[where]
        box = QSpinBox()
        box.setRange(low - step if zero and low else low, high)
        box.setSingleStep(step)
        box.setSuffix(f" {unit}" if unit else "")
        box.setSpecialValueText(zero)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(lambda n: self.store.change({where: n if n >= low else 0}))
        self.follow(lambda: quietly(box, box.setValue, self._value(where)))
        self.add(title, box)

    def line(self, *where: str, show: Callable[[str], str] = str, empty: str = "") -> QLineEdit:
        """For a text, or a list written with spaces. The caller adds it."""
        edit = QLineEdit()
        edit.setPlaceholderText(empty)
        several = isinstance(reduce(getattr, where, Settings()), tuple)

        def save() -> None:
            if edit.isModified():
                edit.setModified(False)
                text = edit.text().strip()
                self.store.change({where: text.split() if several else text})

        def refresh() -> None:
            if not edit.isModified():
                value = self._value(where)
                edit.setText(" ".join(map(show, value)) if several else show(value))

        edit.editingFinished.connect(save)
        self.follow(refresh)
        return edit

    def _value(self, where: Where) -> Any:
        return reduce(getattr, where, self.store.settings)

    def _refresh(self) -> None:
        for show in self._followers:
            show()


def combo(options: Mapping[Any, str]) -> QComboBox:
    box = QComboBox()
    box.addItems(list(options.values()))
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return box


def quietly(widget: QWidget, set_value: Callable[[Any], None], value: object) -> None:
    with QSignalBlocker(widget):
        set_value(value)
