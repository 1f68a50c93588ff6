"""The dialog that says "press your switch"."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from foretype import chords
from foretype.ui.dialogs import idle_lock, widgets
from foretype.ui.dialogs.listener import Listener
from foretype.ui.dialogs.store import Store
from foretype.views import Controls

HOW = (
    "A switch can send a key, a mouse button or a game controller's button. "
    "If it sends the left mouse button, point at the box first."
)
NO_DAEMON = " Game controllers are heard only while Foretype is running."
STRANDED = (
    "Switches can't work a lock screen, or a Windows prompt for administrator rights. "
    "Someone who has only switches is shut out until help comes."
)


class SwitchSetup(widgets.Dialog):
    def __init__(self, parent: QWidget, store: Store, controls: Controls | None) -> None:
        super().__init__(parent, "Set up switches")
        self._store = store
        self._switches: list[str] = []
        self._listener = Listener(controls, buttons=True)
        self._listener.setProperty("large", True)
        self._listener.heard.connect(self._heard)
        self._listener.settled.connect(self._settled)
        self._second = widgets.button("Add a &second switch", self._ask)
        self._start = widgets.button("S&tart scanning", self._save)
        self._outcome = widgets.label()
        self._lay_out(HOW if controls else HOW + NO_DAEMON)
        self._start_again()

    def _lay_out(self, how: str) -> None:
        self._listener.setMinimumSize(560, 150)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[widgets.MARGIN] * 4)
        layout.setSpacing(widgets.SPACING)
        layout.addWidget(self._listener, 1)
        layout.addWidget(widgets.label(how, muted=True))
        again = widgets.button("Start &again", self._start_again)
        layout.addLayout(widgets.row(self._second, again, None))
        layout.addSpacing(widgets.SPACING)
        layout.addWidget(widgets.label("Don't get locked out", bold=True))
        layout.addWidget(widgets.label(STRANDED))
        unlock = widgets.button(
            "Turn off &locking when idle", lambda: self._outcome.setText(idle_lock.turn_off())
        )
        layout.addLayout(widgets.row(unlock, None))
        layout.addWidget(self._outcome)
        layout.addLayout(widgets.row(None, widgets.button("Cancel", self.reject), self._start))

    def _start_again(self) -> None:
        self._switches = []
        self._ask()

    def _ask(self) -> None:
        self._listener.listen("Press your second switch" if self._switches else "Press your switch")
        self._second.setEnabled(False)
        self._start.setEnabled(bool(self._switches))

    def _heard(self, chord: str) -> None:
        try:
            switch = chords.switch(chord[:-1].rpartition("+")[2] + chord[-1])
        except ValueError:
            self._listener.listen("Foretype can't use that key. Press another switch")
            return
        if switch in self._switches:
            self._listener.listen("That was the first switch. Press the other one")
            return
        self._switches.append(switch)
        jobs = zip(self._switches, ("chooses", "moves the highlight on"), strict=False)
        self._listener.say("\n".join(f"✓ {chords.shown(name)} {job}" for name, job in jobs))

    def _settled(self) -> None:
        self._second.setEnabled(len(self._switches) == 1)
        self._start.setEnabled(True)

    def _save(self) -> None:
        select, step = [*self._switches, ""][:2]
        method = self._store.settings.switches.method
        changes = {
            "select": select,
            "step": step,
            "method": "step" if step else "automatic" if method == "step" else method,
        }
        self._listener.stop()
        if self._store.change({("switches", name): value for name, value in changes.items()}):
            self.accept()
        else:
            self._outcome.setText(self._store.problem)
