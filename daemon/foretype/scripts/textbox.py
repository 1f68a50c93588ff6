"""A simulated text field, which edits as the common toolkits do."""

import regex

from foretype.composer.edits import clusters
from foretype_platform.events import CONTEXT_AFTER, CONTEXT_BEFORE, Surrounding
from foretype_platform.keys import Key

_WORD_BEFORE = regex.compile(r"(?r)\w*\W*")
_WORD_AFTER = regex.compile(r"\W*\w*")
_MOVES = frozenset({"Left", "Right", "Home", "End", "Up", "Down"})


class TextBox:
    """The selection runs from `anchor` to `caret`."""

    def __init__(self, *, multiline: bool) -> None:
        self.text = ""
        self.caret = self.anchor = 0
        self._multiline = multiline

    def surrounding(self, time: float) -> Surrounding:
        start, end = sorted((self.anchor, self.caret))
        before = self.text[max(0, start - CONTEXT_BEFORE) : start]
        return Surrounding(time, before, self.text[end : end + CONTEXT_AFTER], start != end)

    def insert(self, text: str) -> None:
        start, end = sorted((self.anchor, self.caret))
        self.text = self.text[:start] + text + self.text[end:]
        self.move_to(start + len(text))

    def move_to(self, offset: int) -> None:
        self.caret = self.anchor = min(offset, len(self.text))

    def press(self, key: Key) -> None:
        by_word = "Ctrl" in key.modifiers
        if key.text:
            self.insert(key.text)
        elif key.name in ("BackSpace", "Delete"):
            if self.caret == self.anchor:
                self.caret = self._target("Right" if key.name == "Delete" else "Left", by_word)
            self.insert("")
        elif key.name in _MOVES:
            self._move(key.name, by_word, select="Shift" in key.modifiers)
        elif key.chord == "Ctrl+a":
            self.anchor, self.caret = 0, len(self.text)
        elif self._multiline and key.name in ("Return", "KP_Enter") and not key.is_shortcut:
            self.insert("\n")
        elif self._multiline and key.chord == "Tab":
            self.insert("\t")

    def _move(self, name: str, by_word: bool, *, select: bool) -> None:
        if select:
            self.caret = self._target(name, by_word)
        elif self.caret != self.anchor and name in ("Left", "Right"):
            self.move_to((min if name == "Left" else max)(self.caret, self.anchor))
        else:
            self.move_to(self._target(name, by_word))

    def _target(self, name: str, by_word: bool) -> int:
        before, after = self.text[: self.caret], self.text[self.caret :]
        start, end = before.rfind("\n") + 1, self._line_end(self.caret)
        match name:
            case "Left":
                return self.caret - _reach(_WORD_BEFORE, before, by_word, -1)
            case "Right":
                return self.caret + _reach(_WORD_AFTER, after, by_word, 0)
            case "Home":
                return 0 if by_word else start
            case "End":
                return len(self.text) if by_word else end
            case "Up" if start:
                return min(before.rfind("\n", 0, start - 1) + 1 + self.caret - start, start - 1)
            case "Down" if end < len(self.text):
                return min(end + 1 + self.caret - start, self._line_end(end + 1))
        return self.caret

    def _line_end(self, offset: int) -> int:
        return offset + len(self.text[offset:].partition("\n")[0])


def _reach(word: regex.Pattern[str], text: str, by_word: bool, side: int) -> int:
    if by_word and (match := word.match(text)):
        return len(match[0])
    return len(clusters(text[-32:] if side else text[:32])[side]) if text else 0
