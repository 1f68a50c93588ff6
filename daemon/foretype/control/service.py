"""What each request does, whichever channel it came over."""

import asyncio
import dataclasses
import os
from collections.abc import Awaitable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from foretype.errors import UserError

if TYPE_CHECKING:  # `foretype status` imports this module, and the views would slow it by a fifth
    from foretype.views import Status

MAX_TEXT_BYTES = 1 << 20
MAX_SUGGESTIONS = 50


class Controlled(Protocol):
    """Called on the daemon's asyncio loop. Raises UserError for a request that can't be met."""

    def status(self) -> "Status": ...

    def set_paused(self, paused: bool) -> None: ...

    def open_settings(self) -> None: ...

    def start_recording(self, file: Path) -> None: ...

    def stop_recording(self) -> None:
        """The file is complete when this returns."""

    def suggest(self, text: str, count: int) -> Awaitable[list[tuple[str, int]]]:
        """Each suggestion's text, and how many characters it replaces."""

    def learn(self, text: str) -> Awaitable[None]: ...

    def quit(self) -> None: ...


class Service:
    def __init__(self, daemon: Controlled) -> None:
        self.ready = False
        self._daemon = daemon
        self._recorder: Hashable | None = None

    async def answer(self, caller: Hashable, method: str, args: Sequence[object]) -> object:
        """The result. Every failure is a UserError, whose message is safe to send."""
        if not self.ready and method not in ("ProcessId", "Quit"):
            raise UserError("Foretype is still starting.")
        try:
            return await self._do(caller, method, args)
        except UserError:
            raise
        except OSError as error:
            raise UserError(f"{error.filename}: {error.strerror}") from None
        except Exception as error:  # its message could hold the text
            raise UserError(f"{method} failed with {type(error).__name__}.") from None

    def gone(self, caller: Hashable) -> None:
        """A recording never outlives the client that asked for it."""
        if caller == self._recorder:
            self._stop_recording()

    async def _do(self, caller: Hashable, method: str, args: Sequence[object]) -> object:
        match method, args:
            case "Status", []:
                return dataclasses.asdict(self._daemon.status())
            case "Pause" | "Resume", []:
                self._daemon.set_paused(method == "Pause")
            case "ProcessId", []:
                return os.getpid()
            case "Quit", []:
                asyncio.get_running_loop().call_soon(self._daemon.quit)
            case "OpenSettings", []:
                self._daemon.open_settings()
            case "StartRecording", [str(file)]:
                self._start_recording(caller, Path(file))
            case "StopRecording", []:
                self._stop_recording()
            case "Suggest", [str(text), int(count)]:
                if not 1 <= count <= MAX_SUGGESTIONS:
                    raise UserError(f"count must be from 1 to {MAX_SUGGESTIONS}.")
                return [list(each) for each in await self._daemon.suggest(_limited(text), count)]
            case "Learn", [str(text)]:
                await self._daemon.learn(_limited(text))
            case _:
                raise UserError("There is no such method, or it takes other arguments.")
        return None

    def _start_recording(self, caller: Hashable, file: Path) -> None:
        if self._recorder is not None:
            raise UserError("Foretype is already recording.")
        if not file.is_absolute():
            raise UserError("The file to record into needs an absolute path.")
        self._daemon.start_recording(file)
        self._recorder = caller

    def _stop_recording(self) -> None:
        if self._recorder is not None:
            self._recorder = None
            self._daemon.stop_recording()


def _limited(text: str) -> str:
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise UserError("The text is longer than 1 MiB.")
    return text
