"""Splits a batch for the applications that can't take it at once."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

from collections.abc import Iterator
from itertools import pairwise

from foretype_platform import quirks
from foretype_platform.windows import keynames
from foretype_platform.windows.inputs import KEY_UP, UNICODE
from foretype_platform.windows.win32 import INPUT


def parts(batch: list[INPUT], app: str) -> Iterator[tuple[list[INPUT], float]]:
    """Each part, and the seconds to wait after it."""
    ends, pause = [], 0.0
    if quirks.runs_keys_late(app):
        ends, pause = _last_backspace(batch) + _breaks(batch), quirks.LATE_KEY_SECONDS
    elif quirks.stalls_after_a_word(app):
        ends, pause = _word_ends(batch) + _breaks(batch), quirks.WORD_END_SECONDS
    start = 0
    for end in sorted(ends):
        yield batch[start:end], pause
        start = end
    if batch[start:]:
        yield batch[start:], 0


def _last_backspace(batch: list[INPUT]) -> list[int]:
    return [end for end, each in enumerate(batch, 1) if each.ki.wVk == keynames.BACK][-1:]


def _breaks(batch: list[INPUT]) -> list[int]:
    """Where each Shift+Enter ends."""
    pairs = enumerate(pairwise(each.ki.wVk for each in batch), 2)
    return [end for end, pair in pairs if pair == (keynames.RETURN, keynames.LEFT_KEYS["Shift"])]


def _word_ends(batch: list[INPUT]) -> list[int]:
    """Not after the last character: the user's keys, which would wait, are not at risk."""
    return [
        end
        for end, each in enumerate(batch[:-1], 1)
        if each.ki.dwFlags == UNICODE | KEY_UP and chr(each.ki.wScan) in " .,;:!?"
    ]
