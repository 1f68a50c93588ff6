"""Qt's widgets as all the dialogs want them: plain text only, and a name for screen readers."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLabel,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from foretype.ui.plain import one_line

MARGIN, SPACING = 20, 10


class Dialog(QDialog):
    """One that another window opened is deleted when it closes."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, parent is not None)


def label(text: str = "", *, muted: bool = False, bold: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(True)
    widget.setProperty("muted", muted)
    widget.setProperty("bold", bold)
    return widget


def button(text: str, pressed: Callable[[], object], name: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(False)
    widget.setAccessibleName(name or text.replace("&", ""))
    widget.clicked.connect(lambda: pressed())
    return widget


def text_box(name: str) -> QPlainTextEdit:
    widget = QPlainTextEdit()
    widget.setAccessibleName(name)
    widget.setTabChangesFocus(True)
    return widget


def row(*widgets: QWidget | None) -> QHBoxLayout:
    """None is a gap that takes up the spare room."""
    layout = QHBoxLayout()
    layout.setSpacing(SPACING)
    for widget in widgets:
        if widget is None:
            layout.addStretch()
        else:
            layout.addWidget(widget)
    return layout


def confirm(parent: QWidget, question: str, yes: str, then: Callable[[], object]) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Foretype")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


class Table(QTreeWidget):
    """Rows of text, each known by its first cell."""

    def __init__(self, name: str, *headings: str) -> None:
        super().__init__()
        self._rows: list[tuple[str, ...]] = []
        self.setAccessibleName(name)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.header().setDefaultSectionSize(200)

    def fill(self, rows: Iterable[tuple[str, ...]]) -> None:
        if (rows := list(rows)) == self._rows:
            return
        was = self.chosen()
        self.clear()
        self._rows = rows
        self.addTopLevelItems([QTreeWidgetItem([one_line(cell) for cell in row]) for row in rows])
        if was is not None:
            self.choose(was)

    def chosen(self) -> str | None:
        return next((self._rows[index.row()][0] for index in self.selectedIndexes()), None)

    def choose(self, key: str) -> None:
        index = next((i for i, row in enumerate(self._rows) if row[0] == key), -1)
        self.setCurrentIndex(self.model().index(index, 0))
