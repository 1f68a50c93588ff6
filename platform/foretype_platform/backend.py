"""What the daemon needs of a back end."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from foretype_platform.events import Event, Reply

Entries = Sequence[tuple[str, str]]
"""A list's labels and texts."""
OnClick = Callable[[int, bool], None]
"""Gets the slot that was clicked, and whether to forget it."""


class BackendError(Exception):
    """A back end can't work here. The message says why, and what to do about it."""


class Backend(Protocol):
    """Lives on the daemon's asyncio loop. No method blocks."""

    @property
    def name(self) -> str: ...

    async def run(self, report: Callable[[Event], None], ready: Callable[[], None]) -> None:
        """Report events until cancelled, then let go of everything.

        `ready` is called once keys are heard. Raises BackendError if the back end can't start or
        can't go on.
        """

    def reply(self, reply: Reply) -> None:
        """Hand a reply to the gate."""

    def reread(self) -> None:
        """Report the focused field's `Surrounding` again, if it is readable."""

    def can_type(self, text: str) -> bool:
        """Whether `text` can be typed into the focused window. What can't be is not offered."""


@runtime_checkable
class DrawsList(Protocol):
    """A back end on a desktop that may draw the list itself, in place of our popup."""

    @property
    def draws_list(self) -> bool: ...

    def show_list(self, entries: Entries, highlight: int | None, clicked: OnClick) -> None:
        """With no entries, hide it."""
