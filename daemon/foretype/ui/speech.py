"""Speaks through speech-dispatcher or SAPI, on a thread of its own, as either may be slow."""

import ctypes
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any


@dataclass(frozen=True, slots=True, repr=False)
class Utterance:
    """A `whole` one is heard to its end. Any other gives way to the next."""

    text: str
    language: str
    whole: bool


class SpeechDispatcher:
    """Through its library: `spd-say` would show the text to everyone who lists processes."""

    MISSING = "Foretype can't speak. Install speech-dispatcher, and check it with: spd-say hello"
    _MESSAGE, _TEXT = 2, 3  # its priorities: messages queue, and a text cuts off the last text

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libspeechd.so.2")
        self._library.spd_open.restype = ctypes.c_void_p
        self._connection = ctypes.c_void_p(self._library.spd_open(b"foretype", b"main", None, 0))
        if not self._connection:
            raise OSError

    def say(self, utterance: Utterance) -> None:
        if utterance.language:
            self._library.spd_set_language(self._connection, utterance.language.encode())
        priority = self._MESSAGE if utterance.whole else self._TEXT
        text = utterance.text.encode(errors="replace")
        if len(utterance.text) == 1 and not utterance.text.isspace():  # or "?" would be silent
            result = self._library.spd_char(self._connection, priority, text)
        else:
            result = self._library.spd_say(self._connection, priority, text)
        if result < 0:
            self._library.spd_close(self._connection)
            raise OSError


class Sapi:
    MISSING = "Foretype can't speak. Add a voice in Windows' settings, under Speech."
    _ASYNC, _PURGE, _NOT_XML, _PUNCTUATION = 1, 2, 16, 64

    def __init__(self) -> None:
        import comtypes.client

        comtypes.CoInitialize()
        self._failure = comtypes.COMError
        self._voice: Any = comtypes.client.CreateObject("SAPI.SpVoice", dynamic=True)

    def say(self, utterance: Utterance) -> None:
        flags = self._PURGE | self._NOT_XML | (0 if utterance.whole else self._ASYNC)
        if len(utterance.text) == 1:  # or "?" would be silent
            flags |= self._PUNCTUATION
        try:
            self._voice.Speak(utterance.text, flags)
        except self._failure:
            raise OSError from None


class Speaker:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._queue: SimpleQueue[Utterance] = SimpleQueue()
        self._kind = Sapi if sys.platform == "win32" else SpeechDispatcher
        self._voice: Sapi | SpeechDispatcher | None = None
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    def say(self, utterance: Utterance) -> None:
        self._queue.put(utterance)

    def _work(self) -> None:
        told = False
        while True:
            utterance = self._queue.get()
            if not utterance.whole and not self._queue.empty():
                continue
            # Twice, as the service may have been restarted since the last time.
            if not (self._try(utterance) or self._try(utterance) or told):
                told = True
                self._notify(self._kind.MISSING)

    def _try(self, utterance: Utterance) -> bool:
        try:
            self._voice = self._voice or self._kind()
            self._voice.say(utterance)
        except OSError:
            self._voice = None
        return self._voice is not None
