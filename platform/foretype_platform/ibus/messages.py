"""What the IBus key process and its back end tell each other, besides events and replies."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Context:
    """The text field that IBus serves. An `id` of 0 means none."""

    id: int = 0
    app: str = ""
    secret: bool = False
    terminal: bool = False


@dataclass(frozen=True, repr=False)
class ShowList:
    entries: tuple[tuple[str, str], ...]
    highlight: int | None


@dataclass(frozen=True)
class ListClicked:
    slot: int
    right: bool
