"""The first run's welcome: a field to try Foretype in, and a check of the first pick key."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLabel, QVBoxLayout

from foretype import chords
from foretype.ui.dialogs import widgets
from foretype.ui.dialogs.form import Form
from foretype.ui.dialogs.listener import Listener
from foretype.ui.dialogs.pages import pick_key_choice
from foretype.ui.dialogs.store import Store
from foretype.ui.icon import icon
from foretype.views import Controls


class Welcome(widgets.Dialog):
    """It opens without the focus, so it takes no keys from whatever is being written."""

    settings_wanted = Signal()
    switches_wanted = Signal()

    def __init__(self, store: Store, controls: Controls | None) -> None:
        super().__init__(None, "Welcome to Foretype")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._store = store
        self._how = widgets.label()
        self._field = widgets.text_box("Try it here")
        self._field.setPlaceholderText("Try it here: type “Thank you very m”")
        self._check = widgets.button("", self._listen)
        self._listener = Listener(controls)
        self._listener.setMargin(widgets.SPACING)
        self._listener.heard.connect(self._heard)
        self._listener.hide()
        self._lay_out()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 34, line * 29).boundedTo(self.screen().availableSize() * 0.92)

    def _lay_out(self) -> None:
        picture, title = (
            QLabel(),
            widgets.label("Foretype suggests the word you are typing", bold=True),
        )
        picture.setPixmap(icon().pixmap(44))
        title.setWordWrap(False)
        form = Form(self._store)
        form.heading("Do the pick keys work?")
        form.hint("On many laptops F1 works only while Fn is held. If so, choose other keys.")
        form.add("Pick keys", pick_key_choice(form), self._check)
        form.rows.addRow(self._listener)
        form.follow(self._name_the_keys)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[widgets.MARGIN] * 4)
        layout.setSpacing(widgets.SPACING)
        layout.addLayout(widgets.row(picture, title, None))
        layout.addWidget(self._how)
        layout.addWidget(self._field, 1)
        layout.addWidget(form)
        layout.addSpacing(widgets.SPACING)
        switches = widgets.button("Set up s&witches…", self.switches_wanted.emit)
        settings = widgets.button("&Settings…", self.settings_wanted.emit)
        layout.addLayout(
            widgets.row(switches, settings, None, widgets.button("&Done", self.accept))
        )

    def _first_key(self) -> str:
        return next(iter(self._store.settings.keys.pick), "F1")

    def _name_the_keys(self) -> None:
        keys, first = self._store.settings.keys, chords.shown(self._first_key())
        jobs = ((keys.undo, "undoes a pick"), (keys.hide, "hides the list"), (keys.pause, "pauses"))
        others = ", ".join(f"{chords.shown(key)} {job}" for key, job in jobs if key)
        self._how.setText(
            "It works in your other applications too, and what you type stays on this computer. "
            f"To take a word, press the key beside it or click it. {others}{others and '.'}"
        )
        self._check.setText(f"&Check {first}")
        self._check.setAccessibleName(f"Check {first}")
        self._listener.hide()

    def _listen(self) -> None:
        self._listener.show()
        self._listener.listen(
            f"Press {chords.shown(self._first_key())} now, without Fn. "
            "If nothing happens here, choose other keys."
        )

    def _heard(self, chord: str) -> None:
        wanted = chords.shown(self._first_key())
        if chord == self._first_key():
            self._listener.say(f"✓ {wanted} works.")
        else:
            self._listener.say(f"That was {chords.shown(chord)}, not {wanted}. Choose other keys.")
