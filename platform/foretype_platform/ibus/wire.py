"""IBus's names, numbers and serialised objects."""

from foretype_platform.backend import Entries
from foretype_platform.dbus import Variant

IBUS = ("org.freedesktop.IBus", "/org/freedesktop/IBus", "org.freedesktop.IBus")
ENGINE = "org.freedesktop.IBus.Engine"
ENGINE_NAME = "foretype"

RELEASE = 1 << 30
VIRTUAL_SUPER = 1 << 26
PURPOSE_PASSWORD, PURPOSE_PIN, PURPOSE_TERMINAL = 8, 9, 10
HINT_PRIVATE, HINT_HIDDEN_TEXT = 1 << 11, 1 << 12

_MAX_PAGE = 16
_VERTICAL = 1


def text(string: str) -> Variant:
    no_attributes = Variant("(sa{sv}av)", ["IBusAttrList", {}, []])
    return Variant("(sa{sv}sv)", ["IBusText", {}, string, no_attributes])


def string_of(ibus_text: Variant) -> str:
    return str(ibus_text.value[2])


def name_of_engine(description: Variant) -> str:
    return str(description.value[2])


def lookup_table(entries: Entries, highlight: int | None) -> Variant:
    entries = entries[:_MAX_PAGE]
    cursor = [highlight or 0, highlight is not None]
    words = [text(word) for _, word in entries]
    labels = [text(label or " ") for label, _ in entries]  # an empty one would show as a digit
    fields = [len(entries), *cursor, False, _VERTICAL, words, labels]
    return Variant("(sa{sv}uubbiavav)", ["IBusLookupTable", {}, *fields])


def component() -> Variant:
    """The layout `default` leaves the user's keyboard layout as it is."""
    about = [ENGINE_NAME, "Foretype", "Word prediction", "", "MIT", "", "input-keyboard"]
    engine = Variant(
        "(sa{sv}ssssssssussssssss)", ["IBusEngineDesc", {}, *about, "default", 0, *[""] * 8]
    )
    about = ["org.freedesktop.IBus.Foretype", "Word prediction", "", "MIT", "", "", "", ""]
    return Variant("(sa{sv}ssssssssavav)", ["IBusComponent", {}, *about, [], [engine]])
