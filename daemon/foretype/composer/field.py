"""The focused field: what keys do to its text, and what may be done there."""

from foretype.composer import prompts
from foretype.composer.apps import rule_for
from foretype.composer.tracker import Tracker
from foretype.settings import Settings
from foretype_platform.events import Edit, FieldKind, Focused
from foretype_platform.keys import Key

ENTER = frozenset({"Return", "KP_Enter"})
_TERMINAL_ENTER = frozenset({"Ctrl+j", "Ctrl+m", "Ctrl+o"})


class Field:
    def __init__(self, focus: Focused, settings: Settings, watch: prompts.PromptWatch) -> None:
        self.focus = focus
        self.app = focus.app
        self.settings = settings
        self.tracker = Tracker(
            focus.time,
            readable=focus.readable and focus.kind != FieldKind.SECRET,
            adopts=focus.kind in (FieldKind.PROSE, FieldKind.LINE),
        )
        self.typed_in = False
        self.composing = False
        self._watch = watch
        self._open_at: int | None = None

    @property
    def kind(self) -> FieldKind:
        return FieldKind.UNKNOWN if self.tracker.hollow else self.focus.kind

    @property
    def silence(self) -> str:
        """Why there are no suggestions here, or nothing if there are."""
        suggest = rule_for(self.app, self.settings).suggest
        if self.kind == FieldKind.SECRET:
            return self.focus.reason or "this is a password field"
        if suggest is False:
            return f"suggestions are off in {self.app}"
        if self.kind == FieldKind.UNKNOWN and not suggest:
            return "this field may be a password prompt"
        return ""

    @property
    def wants_consent(self) -> bool:
        undecided = rule_for(self.app, self.settings).suggest is None
        return self.kind == FieldKind.UNKNOWN and undecided and bool(self.app)

    @property
    def is_watched(self) -> bool:
        """Whether anything of the keys is kept at all."""
        if self.kind == FieldKind.SECRET:
            return False
        rule = rule_for(self.app, self.settings)
        return rule.suggest is not False or rule.learn is not False

    @property
    def suggests(self) -> bool:
        return not self.silence and self.is_watched and self._is_writing

    @property
    def learns(self) -> bool:
        privacy = self.settings.privacy
        if not privacy.learn or privacy.off_the_record or not self.is_watched:
            return False
        if (learn := rule_for(self.app, self.settings).learn) is not None:
            return learn and self._is_writing
        return self.kind == FieldKind.PROSE and self.focus.readable

    @property
    def is_prompted(self) -> bool:
        """Whether this line follows a command that may have asked for a password."""
        return self.kind == FieldKind.UNKNOWN and self._watch.is_asking(self.app)

    @property
    def _is_writing(self) -> bool:
        is_open = self._open_at == self.tracker.breaks and " " in self.tracker.text
        return self.kind != FieldKind.UNKNOWN or (is_open and not self.is_prompted)

    def heard_of(self, known: frozenset[str]) -> None:
        """A dictionary word and a space show that this line of an unknown field is writing."""
        if not known.isdisjoint(prompts.finished_words(self.tracker.text)):
            self._open_at = self.tracker.breaks

    def apply(self, edit: Edit, time: float) -> None:
        self.typed_in = True
        if self.is_watched:
            self.tracker.apply(edit, time)

    def press(self, key: Key, time: float) -> None:
        """The application got this key."""
        self.composing = key.composed and not key.text
        if self.kind == FieldKind.UNKNOWN and not key.text:
            self._watch.before_key(self.app, self.tracker.text, key.chord)
        if key.text:
            self.apply(Edit(0, key.text), time)
        elif self.composing or key.name.startswith("XF86"):
            pass
        elif key.name in ENTER or (self.kind == FieldKind.UNKNOWN and key.chord in _TERMINAL_ENTER):
            self._enter(key, time)
        elif key.chord in ("BackSpace", "Shift+BackSpace"):
            self.typed_in = True
            self.tracker.backspace(time)
        elif key.chord != "Escape" or self.kind == FieldKind.UNKNOWN:
            self.tracker.lose(time)

    def click(self, time: float) -> None:
        if self.kind == FieldKind.UNKNOWN:
            self._watch.before_key(self.app, self.tracker.text, "")
        self.composing = False
        self.tracker.lose(time, may_send=True)

    def leave(self) -> None:
        self.tracker.ledger.interrupt(self.tracker.position)
        self.tracker.ledger.settle()
        if self.kind == FieldKind.UNKNOWN:
            self._watch.before_key(self.app, self.tracker.text, "")

    def _enter(self, key: Key, time: float) -> None:
        if self.kind != FieldKind.PROSE:
            self.tracker.end_line(time)
        elif key.is_shortcut:
            self.tracker.lose(time, may_send=True)
        else:
            self.apply(Edit(0, "\n"), time)
        if self.kind == FieldKind.UNKNOWN:
            self._watch.line_ended(self.app)
