"""The page of rules for applications."""

from collections.abc import Mapping

from PySide6.QtWidgets import QLineEdit

from foretype.settings import AppRule
from foretype.ui import menu
from foretype.ui.dialogs import widgets
from foretype.ui.dialogs.form import Form, combo
from foretype.ui.dialogs.store import Store


class Applications(Form):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._table = widgets.Table("Rules", "Application", "Suggesting", "Learning")
        self._name = QLineEdit()
        self._name.setPlaceholderText("As the tray's menu names it, such as xterm")
        self._suggest, self._learn = combo(menu.SUGGESTING), combo(menu.LEARNING)
        self._table.itemSelectionChanged.connect(self._edit)
        self._name.returnPressed.connect(self._save)
        self.hint(
            "Foretype keeps out of code editors and spreadsheets, and asks first in terminals. "
            "A rule changes that. No rule makes it suggest or learn in a password field."
        )
        self.rows.addRow(self._table)
        self.add("Application", self._name)
        self.add("Suggesting", self._suggest)
        self.add("Learning", self._learn)
        save = widgets.button("&Save rule", self._save)
        self.rows.addRow(widgets.row(save, widgets.button("&Remove rule", self._remove), None))
        self.follow(self._fill)

    @property
    def _rules(self) -> Mapping[str, AppRule]:
        return self.store.settings.apps

    def _fill(self) -> None:
        self._table.fill(
            (name, menu.SUGGESTING[rule.suggest], menu.LEARNING[rule.learn])
            for name, rule in sorted(self._rules.items())
        )

    def _edit(self) -> None:
        if (name := self._table.chosen()) is not None and name in self._rules:
            self._name.setText(name)
            self._suggest.setCurrentText(menu.SUGGESTING[self._rules[name].suggest])
            self._learn.setCurrentText(menu.LEARNING[self._rules[name].learn])

    def _save(self) -> None:
        if name := self._name.text().strip().lower():
            suggest = list(menu.SUGGESTING)[self._suggest.currentIndex()]
            learn = list(menu.LEARNING)[self._learn.currentIndex()]
            self.store.change({("apps", name, "suggest"): suggest, ("apps", name, "learn"): learn})
            self._table.choose(name)
        else:
            self._name.setFocus()

    def _remove(self) -> None:
        if (name := self._table.chosen()) is not None:
            self.store.change({("apps", name): None})
