"""When to ask the engine, and when its answer may be shown.

An answer is shown only once the field has echoed the keys that it was made from. So keys that went
to a password field before the back end heard of the move are never shown.
"""

from foretype.composer import picks, prompts
from foretype.composer.edits import is_typable
from foretype.composer.field import Field
from foretype.composer.lists import Lists
from foretype.composer.messages import Predict, Predicted
from foretype.composer.tracker import OVERDUE_MS
from foretype_engine.languages import DEFAULT, Rules, rules
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import current_word, fold
from foretype_platform.events import FieldKind

TAB_DELAY_MS = 250


class Suggester:
    def __init__(self) -> None:
        self.lists = Lists()
        self.language = DEFAULT
        self.answer: Predicted | None = None
        self._request: Predict | None = None
        self._asked_at = 0.0
        self._skip: frozenset[str] = frozenset()
        self._muted = False

    @property
    def rules(self) -> Rules:
        return rules(self.language)

    @property
    def deadline(self) -> float | None:
        """Until when the last list may stand in for the answer that we are waiting for."""
        return self._asked_at + OVERDUE_MS if self._request and not self.answer else None

    @property
    def is_fresh(self) -> bool:
        """Whether the list on screen was made for the text as it is."""
        return self.lists.current is not None and self.lists.current.answer is self.answer

    def reset(self) -> None:
        self.lists.hide()
        self.answer = self._request = None
        self._skip, self._muted = frozenset(), False

    def mute(self) -> None:
        self._muted = True

    def before_typing(self, field: Field, text: str, *, drop_passed: bool) -> None:
        """`text` is about to be typed, or nothing for a key such as Backspace."""
        word = current_word(field.tracker.text)
        continues = bool(text) and len(current_word(field.tracker.text + text)) > len(word)
        if text and not (continues and word):
            self._muted = False
        if not continues:
            self._skip = frozenset()
        elif drop_passed and self.lists.current:
            self._skip |= {suggestion.text for suggestion in self.lists.current.suggestions}

    def receive(self, answer: Predicted, field: Field) -> None:
        if answer.request == self._request and self.answer is None:
            self.answer = answer
            self.language = answer.language or self.language
            field.heard_of(answer.known)

    def update(self, field: Field, time: float, *, may_offer: bool, board: bool) -> Predict | None:
        """Bring the list up to date. Returns a request if a new one is needed."""
        tracker = field.tracker
        request = self._wanted(field, may_offer=may_offer, board=board)
        is_new = request != self._request
        if is_new:
            if self.deadline is None:
                self._asked_at = time
            self._request, self.answer = request, None
        is_stalled = self.deadline is not None and time >= self.deadline
        if not request or tracker.foreign or tracker.is_overdue(time) or is_stalled:
            self.lists.hide()
        elif self.answer and tracker.confirmed and not self.is_fresh:
            self._show(self.answer, field, time)
        elif not request.count and not tracker.text.endswith(" "):
            self.lists.hide()
        return request if is_new else None

    def completes_at(self, field: Field) -> float | None:
        """From when Tab takes the first suggestion, if it does at all."""
        shown = self.lists.current
        if not shown or not self.is_fresh or shown.is_offer:
            return None
        if field.kind != FieldKind.PROSE or field.focus.in_table:
            return None
        word, first = current_word(field.tracker.text), shown.suggestions[0]
        if not word or word in shown.answer.known or first.replaces != len(word):
            return None
        extends = fold(first.text).startswith(fold(word)) and fold(first.text) != fold(word)
        return shown.visible_at + TAB_DELAY_MS if extends else None

    def _wanted(self, field: Field, *, may_offer: bool, board: bool) -> Predict | None:
        tracker = field.tracker
        if not field.is_watched or field.is_prompted or field.composing:
            return None
        if not field.suggests:
            words = prompts.finished_words(tracker.text)
            asks = field.kind == FieldKind.UNKNOWN and (may_offer or not field.silence)
            return Predict(app=field.app, words=words) if asks and words else None
        word = current_word(tracker.text)
        if self._muted or tracker.selected or picks.continues_word(tracker.after):
            return None
        if not (tracker.text or tracker.anchored):
            return None
        if not board and not (field.typed_in and (word or field.kind != FieldKind.LINE)):
            return None
        return Predict(
            text=tracker.text,
            count=field.settings.suggestions.count,
            app=field.app,
            words=(word,) if word else (),
            skip=self._skip,
            multiline=field.kind == FieldKind.PROSE,
            letters=board,
        )

    def _show(self, answer: Predicted, field: Field, time: float) -> None:
        usable = tuple(each for each in answer.suggestions if self._is_usable(each, field))
        offer = field.wants_consent and prompts.earns_offer(field.tracker.text, answer.known)
        if usable or offer:
            self.lists.show(answer, usable, field.tracker.position, time)
        else:
            self.lists.hide()

    def _is_usable(self, suggestion: Suggestion, field: Field) -> bool:
        last = field.tracker.text[-1:]
        if not suggestion.replaces and picks.is_in_word(last):
            return False
        if not is_typable(suggestion.text, multiline=field.kind == FieldKind.PROSE):
            return False
        return picks.plan(field, suggestion, suggestion.text, self.rules) is not None
