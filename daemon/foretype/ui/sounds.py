"""The scanning tick and the call for help."""

import io
import math
import subprocess
import sys
import threading
import wave
from array import array
from collections.abc import Callable
from functools import cache

from foretype.views import Sound

RATE = 22_050
# Pitch in hertz, length in seconds, loudness. The call is long and loud, to carry to another room.
NOTES: dict[Sound, list[tuple[float, float, float]]] = {
    "tick": [(1500, 0.03, 0.4)],
    "help": [(988, 0.4, 0.95), (784, 0.4, 0.95)] * 4,
}
PLAYERS = (("paplay",), ("pw-play", "-"), ("aplay", "-q"))  # each reads standard input
PATIENCE_S = 10


class Sounds:
    """Each sound has its own thread, and is skipped while it is still playing."""

    def __init__(self, failed: Callable[[Sound], None]) -> None:
        self._failed = failed
        self._playing: dict[Sound, threading.Thread] = {}

    def play(self, sound: Sound) -> None:
        if not self._is_playing(sound) and not self._is_playing("help"):
            self._playing[sound] = threading.Thread(target=self._play, args=(sound,), daemon=True)
            self._playing[sound].start()

    def _is_playing(self, sound: Sound) -> bool:
        return sound in self._playing and self._playing[sound].is_alive()

    def _play(self, sound: Sound) -> None:
        if not _sound_out(recording(sound)):
            self._failed(sound)


@cache
def recording(sound: Sound) -> bytes:
    """As a WAV file."""
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(b"".join(_note(*note) for note in NOTES[sound]))
    return file.getvalue()


@cache
def _note(pitch: float, seconds: float, loudness: float) -> bytes:
    count = int(seconds * RATE)
    fading = (
        min(1, 3 * (1 - i / count)) * math.sin(math.tau * pitch * i / RATE) for i in range(count)
    )
    return array("h", (int(32_767 * loudness * level) for level in fading)).tobytes()


def _sound_out(data: bytes) -> bool:
    if sys.platform == "win32":
        import winsound

        try:
            winsound.PlaySound(data, winsound.SND_MEMORY)
        except RuntimeError:
            return False
        return True
    for player in PLAYERS:
        try:
            subprocess.run(player, input=data, capture_output=True, timeout=PATIENCE_S, check=True)
        except (OSError, subprocess.SubprocessError):
            continue
        return True
    return False
