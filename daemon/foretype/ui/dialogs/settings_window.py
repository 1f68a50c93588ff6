"""The settings window: a list of pages, the page, and a line that says what went wrong."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
)

from foretype.ui.dialogs import pages, widgets
from foretype.ui.dialogs.abbreviations import Abbreviations
from foretype.ui.dialogs.applications import Applications
from foretype.ui.dialogs.form import Form
from foretype.ui.dialogs.store import Store
from foretype.ui.dialogs.words import Words
from foretype.views import Controls


class SettingsWindow(widgets.Dialog):
    def __init__(self, store: Store, controls: Controls | None) -> None:
        super().__init__(None, "Foretype settings")
        self._store = store
        self.names = QListWidget()
        self.names.setAccessibleName("Pages")
        self.pages = QStackedWidget()
        self.problem = widgets.label(bold=True)
        self._add("Suggestions", self._form(pages.suggestions))
        self._add("Keys", self._form(lambda form: pages.keys(form, controls)))
        self._add("Switches", self._form(lambda form: pages.switches(form, controls)))
        self._add("Board", self._form(pages.board))
        self._add("Languages", self._form(pages.language_choice))
        self._add("Applications", Applications(store))
        self._add("Abbreviations", Abbreviations(store))
        self._add("Learned words", Words(store))
        self._lay_out()
        self.names.currentRowChanged.connect(self.pages.setCurrentIndex)
        self.names.setCurrentRow(0)
        for keys, step in (
            ("Ctrl+Tab", 1),
            ("Ctrl+PgDown", 1),
            ("Ctrl+Shift+Tab", -1),
            ("Ctrl+PgUp", -1),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(
                lambda step=step: self._turn(step)
            )
        store.changed.connect(self._show_problem)
        self._show_problem()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 48, line * 39).boundedTo(self.screen().availableSize() * 0.92)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.names.setFocus()

    def done(self, result: int) -> None:
        self.names.setFocus()  # a box that was being edited is saved as it loses the focus
        super().done(result)

    def _form(self, fill: Callable[[Form], None]) -> Form:
        form = Form(self._store)
        fill(form)
        return form

    def _add(self, name: str, page: Form) -> None:
        page.setAccessibleName(name)
        page.rows.setContentsMargins(widgets.SPACING, 2, 2, 2)
        area = QScrollArea()
        area.setWidget(page)
        area.setWidgetResizable(True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.addItem(name)
        self.pages.addWidget(area)

    def _lay_out(self) -> None:
        self.problem.setObjectName("problem")
        middle = QHBoxLayout()
        middle.addWidget(self.names, 1)
        middle.addWidget(self.pages, 4)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[widgets.MARGIN] * 4)
        layout.setSpacing(widgets.SPACING)
        layout.addLayout(middle, 1)
        layout.addWidget(self.problem)
        file = widgets.button("Open config.&toml", self._open_file)
        saved = widgets.label("Changes are saved as you make them.", muted=True)
        saved.setWordWrap(False)
        layout.addLayout(widgets.row(saved, None, file, widgets.button("&Close", self.accept)))

    def _turn(self, step: int) -> None:
        self.names.setFocus()
        self.names.setCurrentRow((self.names.currentRow() + step) % self.names.count())

    def _open_file(self) -> None:
        if self._store.path.exists() or self._store.change({}):
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._store.path)))

    def _show_problem(self) -> None:
        store = self._store
        advice = "\nPut that right in the file, and the settings can be changed here again."
        self.problem.setText(f"⚠ {store.problem}{advice if store.broken else ''}")
        self.problem.setVisible(bool(store.problem))
        self.setAccessibleDescription(store.problem)
        self.pages.setEnabled(not store.broken)
