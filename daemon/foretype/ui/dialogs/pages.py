"""The settings window's plain pages: one control for each setting."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox

from foretype.scanning import layout
from foretype.ui import menu
from foretype.ui.dialogs import widgets
from foretype.ui.dialogs.form import Form, combo, quietly
from foretype.ui.dialogs.listener import KeyDialog
from foretype.ui.dialogs.switch_setup import SwitchSetup
from foretype.views import Controls
from foretype_engine import languages
from foretype_engine.model import Model

PICK_KEYS = {
    "F{}": "F1, F2, F3…",
    "Alt+{}": "Alt+1, Alt+2, Alt+3…",
    "Ctrl+{}": "Ctrl+1, Ctrl+2, Ctrl+3…",
}
OTHER_KEYS = {
    "complete": "Complete the word",
    "hide": "Hide the list",
    "undo": "Undo a pick",
    "pause": "Pause and resume",
    "forget": "Forget a suggestion",
    "speak": "Speak the list",
}
THEMES = {
    "system": "Same as the desktop",
    "light": "Light",
    "dark": "Dark",
    "high-contrast": "High contrast",
}
METHODS = {
    "automatic": "One switch: it moves by itself",
    "hold": "One switch: hold, then let go",
    "step": "Two switches: one moves, one chooses",
}
TYPING_PAUSE_MS = 600


def suggestions(form: Form) -> None:
    form.heading("The list")
    form.number("Length", "suggestions", "count")
    form.hint("Suggestions that have no pick key can be clicked.")
    form.number(
        "Font size", "appearance", "font_size", unit="pt", zero="Same as the desktop", first=12
    )
    form.choice("Theme", THEMES, "appearance", "theme")
    form.check("Leave out words that I have typed past", "suggestions", "drop_passed_over")
    form.heading("Speech")
    form.check("Speak the suggestions", "speech", "suggestions")
    finished = {"off": "Nothing", "word": "Each word", "sentence": "Each sentence"}
    form.choice("Speak what I write", finished, "speech", "finished")


def pick_key_choice(form: Form) -> QComboBox:
    """Sets a row of pick keys, one for each suggestion, and the next key along to undo."""
    box = combo(PICK_KEYS)
    box.setPlaceholderText("Your own")

    def keys(pattern: str) -> list[str]:
        count = min(form.store.settings.suggestions.count, 8)
        return [pattern.format(number) for number in range(1, max(count, 5) + 2)]

    def choose(index: int) -> None:
        *pick, undo = keys(list(PICK_KEYS)[index])
        form.store.change({("keys", "pick"): pick, ("keys", "undo"): undo})

    def show() -> None:
        first = list(form.store.settings.keys.pick[:3])
        found = (i for i, pattern in enumerate(PICK_KEYS) if keys(pattern)[:3] == first)
        box.setCurrentIndex(next(found, -1))

    box.activated.connect(choose)
    form.follow(show)
    return box


def keys(form: Form, controls: Controls | None) -> None:
    form.heading("Picking")
    form.add("Row of keys", pick_key_choice(form))
    form.key("Pick keys", "keys", "pick")
    form.number("Ignore a repeat within", "keys", "tremor_ms", unit="ms", step=50, zero="Off")
    form.heading("Other keys")
    for name, title in OTHER_KEYS.items():
        _key(form, name, title, controls)
    form.hint("Write a key's name, such as F8 or Ctrl+Alt+P. Clear a box to leave it unbound.")


def _key(form: Form, name: str, title: str, controls: Controls | None) -> None:
    def ask() -> None:
        dialog = KeyDialog(form, title, controls)
        dialog.accepted.connect(lambda: form.store.change({("keys", name): dialog.chord}))
        dialog.open()

    press = widgets.button("Press…", ask, f"Press the key for {title}")
    form.key(title, "keys", name, beside=[press])


def switches(form: Form, controls: Controls | None) -> None:
    set_up = widgets.button(
        "Set &up switches…", lambda: SwitchSetup(form, form.store, controls).open()
    )
    off = widgets.button(
        "Stop using switches",
        lambda: form.store.change({("switches", "select"): None, ("switches", "step"): None}),
    )
    form.follow(lambda: off.setEnabled(bool(form.store.settings.switches.select)))
    form.rows.addRow(widgets.row(set_up, off, None))
    form.key("Switch that chooses", "switches", "select")
    form.key("Switch that moves", "switches", "step")
    form.heading("Scanning")
    form.choice("Method", METHODS, "switches", "method")
    orders = {"row-column": "A row, then a cell", "linear": "Cell by cell"}
    form.choice("Order", orders, "switches", "order")
    form.choice("Scan", {"board": "The board", "list": "Only the list"}, "switches", "scan")
    cues = {"off": "Silence", "tick": "A tick", "speak": "Speak it"}
    form.choice("At each step", cues, "speech", "highlight")
    form.number("Time on each item", "switches", "interval_ms", unit="ms", step=100)
    form.number("Extra on the first", "switches", "first_delay_ms", unit="ms", step=100)
    form.number("Loops before resting", "switches", "loops")
    form.number("Shortest press", "switches", "minimum_hold_ms", unit="ms", step=50, zero="Any")
    form.number(
        "Ignore repeats within", "switches", "ignore_repeats_ms", unit="ms", step=50, zero="Off"
    )


def board(form: Form) -> None:
    form.check("Show the board without switches too", "board", "show")
    form.number(
        "Choose by dwelling for", "board", "dwell_ms", unit="ms", step=100, zero="Off", first=1000
    )
    form.choice(
        "Place", {"bottom": "Bottom of the screen", "top": "Top of the screen"}, "board", "position"
    )
    form.number("Height", "board", "height_percent", unit="% of the screen", step=5)
    form.file(
        "Layout file",
        "board",
        "layout",
        empty="The language's own",
        read=lambda path: layout.load(str(path)),
    )
    form.heading("Quick phrases, one a line")
    box = widgets.text_box("Quick phrases, one a line")
    pause = QTimer(box)
    pause.setSingleShot(True)
    pause.setInterval(TYPING_PAUSE_MS)

    def written() -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, box.toPlainText().split("\n"))))

    def show() -> None:
        phrases = form.store.settings.board.phrases
        if not pause.isActive() and written() != phrases:
            quietly(box, box.setPlainText, "\n".join(phrases))

    box.textChanged.connect(lambda: pause.start())
    pause.timeout.connect(lambda: form.store.change({("board", "phrases"): written()}))
    form.follow(show)
    form.rows.addRow(box)


def language_choice(form: Form) -> None:
    form.heading("Languages that I write")
    for code, name in languages.NAMES.items():
        _language(form, code, name)
    form.hint("With several, Foretype follows the one that you are writing.")
    form.heading("Another language")
    form.file("Model file", "suggestions", "model", empty="None", read=Model.open)
    form.hint("Make one from your own texts with: foretype train TEXT --output MODEL")


def _language(form: Form, code: str, name: str) -> None:
    store, box = form.store, QCheckBox(name)
    box.setAccessibleName(name)
    box.toggled.connect(lambda _: store.change(menu.toggle_language(store.settings, code)))
    form.follow(lambda: quietly(box, box.setChecked, code in menu.languages_on(store.settings)))
    form.rows.addRow(box)
