"""A large target that hears one key or button, through the daemon or else through Qt."""

import re

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from foretype import chords
from foretype.ui.dialogs import widgets
from foretype.views import Controls

ECHO_MS = 500  # the same press reaches us twice, and an unsteady hand adds more
_BUTTONS = {
    Qt.MouseButton.LeftButton: "Button1",
    Qt.MouseButton.MiddleButton: "Button2",
    Qt.MouseButton.RightButton: "Button3",
    Qt.MouseButton.BackButton: "Button8",
    Qt.MouseButton.ForwardButton: "Button9",
}
_QT_NAMES = {"PgUp": "Prior", "PgDown": "Next", "Enter": "KP_Enter", "Backtab": "Tab"}
_HELD = {
    Qt.KeyboardModifier.ControlModifier: "Ctrl",
    Qt.KeyboardModifier.AltModifier: "Alt",
    Qt.KeyboardModifier.MetaModifier: "Super",
    Qt.KeyboardModifier.ShiftModifier: "Shift",
}


class Listener(QLabel):
    """While it listens it keeps every key, since a switch may well send Tab, Space or Enter.

    Esc is left to the dialog. `heard` comes at once, and `settled` when the echoes are over.
    """

    heard = Signal(str)
    settled = Signal()
    _captured = Signal(str)

    def __init__(self, controls: Controls | None, *, buttons: bool = False) -> None:
        super().__init__()
        self._controls = controls
        self._buttons = buttons
        self._listening = self._capturing = False
        self._echoes = QTimer()
        self._echoes.setSingleShot(True)
        self._echoes.setInterval(ECHO_MS)
        self._echoes.timeout.connect(self._settle)
        self._captured.connect(self._from_daemon, Qt.ConnectionType.QueuedConnection)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)
        self.setMargin(widgets.MARGIN)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.say("")

    def say(self, text: str) -> None:
        self.setProperty("listening", self._listening)
        self.setStyleSheet("* {}")  # makes Qt match the rules again; style() crashes PySide at exit
        self.setText(text)
        self.setAccessibleName(text)

    def listen(self, prompt: str) -> None:
        self._listening = True
        self._echoes.stop()
        self.say(prompt)
        self.setFocus()
        self._capture(self.hasFocus())

    def stop(self) -> None:
        self._listening = False
        self._echoes.stop()
        self._capture(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._capture(self._listening)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Keys typed elsewhere are none of our business, and must go on working."""
        self._capture(False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self._busy() and event.key() != Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
                self._hear(_chord(event))
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._buttons:
            self._hear(_BUTTONS.get(event.button(), ""))

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _busy(self) -> bool:
        return self._listening or self._echoes.isActive()

    def _capture(self, on: bool) -> None:
        if self._controls and on != self._capturing:
            self._capturing = on
            self._controls.capture(self._captured.emit if on else None)

    def _from_daemon(self, name: str) -> None:
        """A left click outside the target is someone working the dialog."""
        wanted = self._buttons or not re.fullmatch(r"(Button|Pad)\d+", name)
        if wanted and name not in ("Button1", "Escape"):
            self._hear(name)

    def _hear(self, name: str) -> None:
        if self._listening and name:
            self._listening = False
            self._echoes.start()
            self.heard.emit(name)

    def _settle(self) -> None:
        self._capture(False)
        self.settled.emit()


class KeyDialog(widgets.Dialog):
    """Asks for one chord, which is `chord` once it is accepted."""

    def __init__(self, parent: QWidget, purpose: str, controls: Controls | None) -> None:
        super().__init__(parent, "Press a key")
        self.chord = ""
        self._listener = Listener(controls)
        self._listener.heard.connect(self._heard)
        self._listener.settled.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.addWidget(self._listener)
        layout.addLayout(widgets.row(None, widgets.button("Cancel (Esc)", self.reject)))
        self._listener.listen(f"Press the key for “{purpose}”")

    def _heard(self, chord: str) -> None:
        self.chord = chord
        self._listener.say(chords.shown(chord))


def _chord(event: QKeyEvent) -> str:
    """Empty for a modifier alone, and for a key that has no name in the settings."""
    name = QKeySequence(event.key()).toString()
    name = _QT_NAMES.get(name, name.lower())
    held = [word for flag, word in _HELD.items() if event.modifiers() & flag]
    if held in ([], ["Shift"]) and len(event.text()) == 1 and event.text().isprintable():
        name, held = event.text(), []
    try:
        return chords.chord("+".join([*held, name]))
    except ValueError:
        return ""
