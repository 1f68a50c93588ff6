"""The page of learned words."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit

from foretype import paths
from foretype.ui.dialogs import files, widgets
from foretype.ui.dialogs.form import Form
from foretype.ui.dialogs.store import Store
from foretype_engine.errors import EngineError
from foretype_engine.personal.manage import Entry, LearnedWords

MOST_ROWS = 500  # the search finds the rest


class Words(Form):
    """The store is read and changed on another thread, since that may take seconds."""

    _loaded = Signal(object)
    _told = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._learned = LearnedWords(paths.data_folder(), self._told.emit)
        self._worker = ThreadPoolExecutor(1, "words")
        self._entries: list[Entry] = []
        self._find = QLineEdit()
        self._table = widgets.Table("Learned words", "Word", "Uses", "Note")
        self._count, self._outcome = widgets.label(muted=True), widgets.label()
        self._find.textChanged.connect(lambda _: self._fill())
        self._loaded.connect(self._take, Qt.ConnectionType.QueuedConnection)
        self._told.connect(self._outcome.setText, Qt.ConnectionType.QueuedConnection)
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _lay_out(self) -> None:
        self.check("Learn from what I write", "privacy", "learn")
        self.check("Off the record: learn nothing for now", "privacy", "off_the_record")
        self.add("Find or add a word", self._find)
        self.rows.addRow(self._table)
        self.rows.addRow(self._count)
        keep = widgets.button("&Keep", lambda: self._with_word(self._learned.approve, "is offered"))
        forget = widgets.button(
            "&Forget", lambda: self._with_word(self._learned.forget, "is never offered")
        )
        learn = widgets.button("&Learn from files…", self._learn)
        erase = widgets.button("&Erase all…", self._erase)
        self.rows.addRow(widgets.row(keep, forget, None, learn, erase))
        self.rows.addRow(self._outcome)

    def _reload(self) -> None:
        self._work(lambda: None)

    def _work(self, job: Callable[[], object], success: str = "") -> None:
        def work() -> None:
            try:
                job()
                if success:
                    self._told.emit(success)
                self._loaded.emit(self._learned.entries())
            except (EngineError, OSError) as error:
                self._told.emit(str(error))

        self._worker.submit(work)

    def _take(self, entries: list[Entry]) -> None:
        self._entries = sorted(entries, key=lambda entry: not entry.waiting)
        self._fill()

    def _fill(self) -> None:
        wanted = self._find.text().strip().casefold()
        found = [entry for entry in self._entries if wanted in entry.word.casefold()]
        self._table.fill(
            (entry.word, f"{entry.uses:,}", "A typo? Held back" if entry.waiting else "")
            for entry in found[:MOST_ROWS]
        )
        shown = min(len(found), MOST_ROWS)
        self._count.setText(f"Showing {shown:,} of {len(self._entries):,}.")

    def _with_word(self, change: Callable[[list[str]], None], result: str) -> None:
        """The chosen row's word, or else the one in the search box."""
        if word := self._table.chosen() or self._find.text().strip():
            self._work(lambda: change([word]), f"From now on “{word}” {result}.")
        else:
            self._outcome.setText("Choose a word first, or write one in the box.")

    def _learn(self) -> None:
        def learn(chosen: list[str]) -> None:
            files.run_command(["learn", *chosen], self._outcome, self._reload)

        files.choose(self, "Learn from your own writing", learn, several=True)

    def _erase(self) -> None:
        widgets.confirm(
            self,
            "Erase all that Foretype has learned? This can't be undone.",
            "Erase",
            lambda: self._work(self._learned.erase, "Erased."),
        )
