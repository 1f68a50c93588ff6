"""What the control interface may ask of a running daemon."""

from collections.abc import Awaitable
from pathlib import Path
from typing import Protocol

from foretype.views import Status


class Controlled(Protocol):
    """Called on the daemon's asyncio loop. Raises UserError for a request that can't be met."""

    def status(self) -> Status: ...

    def set_paused(self, paused: bool) -> None: ...

    def open_settings(self) -> None: ...

    def start_recording(self, file: Path) -> None: ...

    def stop_recording(self) -> None: ...

    def suggest(self, text: str, count: int) -> Awaitable[list[tuple[str, int]]]:
        """Each suggestion's text, and how many characters it replaces."""

    def learn(self, text: str) -> Awaitable[None]: ...

    def quit(self) -> None: ...
