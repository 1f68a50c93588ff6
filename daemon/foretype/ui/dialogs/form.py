"""A page of controls, each tied to one setting and saved as soon as it is changed."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from foretype.chords import shown
from foretype.config_check import RANGES, Where
from foretype.settings import Settings
from foretype.ui.dialogs import files, widgets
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
        self, title: str, *where: str, unit: str = "", step: int = 1, zero: str = "", first: int = 0
    ) -> None:
        """`zero` names the value 0, just below the range. A step up from it goes to `first`."""
        low, high = RANGES[where]
        box = QSpinBox()
        box.setRange(low - step if zero and low else low, high)
        box.setSingleStep(step)
        box.setSuffix(f" {unit}" if unit else "")
        box.setSpecialValueText(zero)
        box.setKeyboardTracking(False)

        def save(value: int) -> None:
            if first and value == low and not self._value(where):
                value = first
            self.store.change({where: value if value >= low else 0})

        box.valueChanged.connect(save)
        self.follow(lambda: quietly(box, box.setValue, self._value(where)))
        self.add(title, box)

    def key(self, title: str, *where: str, beside: Sequence[QWidget] = ()) -> None:
        """For a key's name, or a list of them written with spaces."""
        edit = QLineEdit()
        edit.setPlaceholderText("None")
        several = isinstance(reduce(getattr, where, Settings()), tuple)

        def save() -> None:
            if edit.isModified():
                edit.setModified(False)
                text = edit.text().strip()
                self.store.change({where: text.split() if several else text})

        def refresh() -> None:
            if not edit.isModified():
                value = self._value(where)
                edit.setText(" ".join(map(shown, value)) if several else shown(value))

        edit.editingFinished.connect(save)
        self.follow(refresh)
        self.add(title, edit, *beside)

    def file(self, title: str, *where: str, empty: str, read: Callable[[Path], object]) -> None:
        """A file is saved in the settings only if `read` can read it."""

        def take(chosen: list[str]) -> None:
            self.store.change({where: chosen[0]}, lambda: read(Path(chosen[0])))

        name = QLineEdit()
        name.setReadOnly(True)
        name.setPlaceholderText(empty)
        choose = widgets.button(
            "Choose…", lambda: files.choose(self, title, take), f"Choose {title}"
        )
        clear = widgets.button("Clear", lambda: self.store.change({where: None}), f"Clear {title}")
        self.follow(lambda: name.setText(self._value(where)))
        self.add(title, name, choose, clear)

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
