"""What the key process tells the back end, beside the daemon's own events."""

from dataclasses import dataclass

from foretype_platform.events import Rect


@dataclass(frozen=True, slots=True)
class ActiveWindow:
    """The back end sends it back, to show that its later replies are meant for this window."""

    id: int
    app: str = ""
    pid: int = 0
    full_screen: bool = False
    width: int = 0
    inside: Rect | None = None


@dataclass(frozen=True, slots=True)
class Grabbed:
    """Whether another program holds the keyboard, as lock screens and menus do."""

    grabbed: bool


@dataclass(frozen=True, slots=True)
class Repertoire:
    """The characters that the layout has, and how many others one edit can hold."""

    characters: frozenset[str] = frozenset()
    spare: int = 0

    def can_type(self, text: str) -> bool:
        others = set(text) - self.characters - {"\n"}
        return len(others) <= self.spare and not any(map(is_control, others))


def is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character < "\xa0" or "\ud800" <= character <= "\udfff"
