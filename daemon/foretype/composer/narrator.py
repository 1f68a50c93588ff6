"""What is read aloud of the list and of the user's own text."""

import regex

from foretype.composer.field import Field
from foretype.composer.lists import Shown
from foretype.composer.messages import Speak
from foretype_platform.events import FieldKind

_FINISHED = {
    "word": regex.compile(r"(?r)([\p{L}\p{M}\p{N}'’]+)[\s.,;:!?)]"),
    "sentence": regex.compile(r"(?r)([^.!?\n]*[^\s.!?])[.!?\n]"),
}


class Narrator:
    """One for each field. It speaks only of text that the field has echoed."""

    def __init__(self) -> None:
        self._position = 0
        self._version = 0

    def update(self, field: Field, shown: Shown | None) -> list[Speak]:
        if field.kind not in (FieldKind.PROSE, FieldKind.LINE) or not field.tracker.confirmed:
            return []
        speech, said = field.settings.speech, []
        grew, self._position = field.tracker.position > self._position, field.tracker.position
        pattern = _FINISHED.get(speech.finished)
        if grew and pattern and (finished := pattern.match(field.tracker.text[-400:])):
            said.append(Speak(finished[1].strip(), whole=True))
        if speech.suggestions and shown and shown.version != self._version:
            self._version = shown.version
            said.append(Speak(shown.spoken))
        return said
