"""Key presses, and the chords that name them in settings, scripts and claims."""

from dataclasses import dataclass

MODIFIERS = ("Ctrl", "Alt", "Super", "Shift")
SHORTCUT_MODIFIERS = frozenset({"Ctrl", "Alt", "Super"})


@dataclass(frozen=True, slots=True, repr=False)  # no repr: it could reach a log
class Key:
    """One press, decoded under the user's layout. A modifier pressed alone is not a Key.

    `name` is X11's name for the symbol (`Return`, `F1`, `a`), on every back end. `text` is the
    printable text it types, so it is empty for Return, Tab and shortcuts. AltGr and the locks
    only shape `text` and are not among the `modifiers`. `composed` marks each press of a dead-key
    or Compose sequence, of which only the last has text.
    """

    name: str
    text: str = ""
    modifiers: frozenset[str] = frozenset()
    composed: bool = False

    @property
    def is_shortcut(self) -> bool:
        return bool(self.modifiers & SHORTCUT_MODIFIERS)

    @property
    def chord(self) -> str:
        """`?`, `space`, `Shift+F1`, `Ctrl+Alt+p`. Empty while composing, so never claimed."""
        if self.composed:
            return ""
        if self.text:
            return "space" if self.text == " " else self.text
        name = self.name.lower() if len(self.name) == 1 else self.name
        return "+".join([*(m for m in MODIFIERS if m in self.modifiers), name])


def typed(character: str) -> Key:
    """The press that types one character."""
    return Key("space" if character == " " else character, character)


def parse_key(chord: str) -> Key:
    """The press that a chord stands for. Raises ValueError for an unknown modifier."""
    held, plus, name = chord[:-1].rpartition("+")
    name += chord[-1:]
    modifiers = frozenset(m.capitalize() for m in held.split("+")) if plus else frozenset()
    if not name or not modifiers <= set(MODIFIERS):
        raise ValueError(f"not a key: write a name such as F1, after any of {', '.join(MODIFIERS)}")
    character = " " if name == "space" else name
    if len(character) > 1 or modifiers & SHORTCUT_MODIFIERS:
        return Key(name, "", modifiers)
    return Key(name, character.upper() if "Shift" in modifiers else character, modifiers)
