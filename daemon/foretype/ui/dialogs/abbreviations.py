"""The page of abbreviations."""

from PySide6.QtWidgets import QLineEdit

from foretype.ui.dialogs import files, widgets
from foretype.ui.dialogs.form import Form
from foretype.ui.dialogs.store import Store


class Abbreviations(Form):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._table = widgets.Table("Abbreviations", "Short form", "Stands for")
        self._short = QLineEdit()
        self._long = widgets.text_box("")
        self._outcome = widgets.label()
        self._long.setMaximumHeight(90)
        self._table.itemSelectionChanged.connect(self._edit)
        self.hint("Type a short form, and what it stands for is the first suggestion.")
        self.rows.addRow(self._table)
        self.add("Short form", self._short)
        self.add("Stands for", self._long)
        save, remove = widgets.button("&Save", self._save), widgets.button("&Remove", self._remove)
        espanso = widgets.button("&Import from espanso…", self._import)
        self.rows.addRow(widgets.row(save, remove, None, espanso))
        self.rows.addRow(self._outcome)
        self.follow(lambda: self._table.fill(sorted(store.settings.abbreviations.items())))

    def _edit(self) -> None:
        if (short := self._table.chosen()) and short in self.store.settings.abbreviations:
            self._short.setText(short)
            self._long.setPlainText(self.store.settings.abbreviations[short])

    def _save(self) -> None:
        short = self._short.text().strip()
        if self.store.change({("abbreviations", short): self._long.toPlainText()}):
            self._short.clear()
            self._long.clear()
            self._table.clearSelection()
            self._short.setFocus()

    def _import(self) -> None:
        def read(chosen: list[str]) -> None:
            files.run_command(
                ["abbreviations", "import", *chosen], self._outcome, self.store.reload
            )

        files.choose(self, "Import espanso's match files", read, several=True)

    def _remove(self) -> None:
        if (short := self._table.chosen()) is not None:
            self.store.change({("abbreviations", short): None})
