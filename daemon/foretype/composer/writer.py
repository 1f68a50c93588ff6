"""What each key means, and the typing that follows from it."""

from collections.abc import Callable
from functools import partial

import regex

from foretype.composer import picks
from foretype.composer.edits import can_delete
from foretype.composer.field import ENTER, Field
from foretype.composer.lists import Shown
from foretype.composer.messages import Consent, Effect, Forget, Picked, Saved, Speak
from foretype.composer.suggester import Suggester
from foretype.settings import Keys
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import capitalise, current_word
from foretype_platform.events import Edit, FieldKind, Output, Press
from foretype_platform.keys import Key, parse_key

Action = Callable[[float], bool | None]
"""Takes the time of the press, and returns True if the application gets the key as well."""

_LAST_WORD = regex.compile(r"(?r)\S+ *")
_NO_TREMOR: tuple[tuple[str, ...], float] = ((), 0.0)


class Writer:
    """One for each field that gets the focus. What it wants typed gathers in `outputs`."""

    def __init__(self, field: Field, suggester: Suggester, emit: Callable[[Effect], None]) -> None:
        self.field = field
        self.outputs: list[Output] = []
        self.forgetting = False
        """The next pick key says which suggestion to forget."""
        self._suggester = suggester
        self._emit = emit
        self._pick: picks.Pick | None = None
        self._tremor = _NO_TREMOR
        self._last_click = (0, float("-inf"))

    @property
    def _keys(self) -> Keys:
        return self.field.settings.keys

    @property
    def has_just_picked(self) -> bool:
        pick = self._standing_pick()
        return pick is not None and pick.loose_space

    def deadlines(self) -> list[float | None]:
        """When the meaning of a key changes with no key pressed."""
        return [self._tremor[1], self._suggester.completes_at(self.field)]

    def bindings(self, time: float) -> dict[str, Action]:
        """Every key that means something to Foretype now. All others are the application's."""
        actions = self._after_pick() | self._on_list(time)
        chords, until = self._tremor
        if time < until:
            actions |= dict.fromkeys(chords, lambda _: None)
        actions.pop("", None)
        return actions

    def press(self, key: Key, time: float, *, held: bool, scanned: bool = False) -> bool:
        """Act on a key, which is `scanned` if the scan passed the list to reach it.

        Returns whether the application gets it.
        """
        action = self.bindings(time).get(key.chord) if held else None
        if action and not action(time):
            return False
        shown = self._suggester.lists.current
        if shown and shown.is_offer and shown.visible_at <= time:
            self._emit(Consent(self.field.app, given=False))
        if key.chord == self._keys.hide and shown:
            self._suggester.mute()
        drop_passed = scanned or self.field.settings.suggestions.drop_passed_over
        text = "\n" if key.name in ENTER else key.text
        self._suggester.before_typing(self.field, text, drop_passed=drop_passed)
        self.interrupt()
        self.field.press(key, time)
        return True

    def interrupt(self) -> None:
        """Whatever comes next is no longer straight after a pick."""
        self._pick, self._tremor, self.forgetting = None, _NO_TREMOR, False

    def choose(self, shown: Shown | None, slot: int, time: float, *, capital: bool) -> None:
        if not shown or slot >= max(1, len(shown.suggestions)):
            return
        if shown.is_offer:
            self._emit(Consent(self.field.app, given=True))
        elif self.forgetting:
            self.forget(shown, slot)
        elif now := picks.bring_up_to_date(self.field, shown, shown.suggestions[slot]):
            word = capitalise(now.text) if capital else now.text
            if self.insert(Suggestion(word, now.replaces), time):
                self._emit(Picked(word))

    def click(self, shown: Shown | None, slot: int, time: float, *, capital: bool) -> None:
        """A double click, like a key's tremor, picks once."""
        last_slot, clicked_at = self._last_click
        if slot != last_slot or time >= clicked_at + self._keys.tremor_ms:
            self._last_click = (slot, time)
            self.choose(shown, slot, time, capital=capital)

    def forget(self, shown: Shown | None, slot: int) -> None:
        if shown and slot < len(shown.suggestions):
            self._emit(Forget(shown.suggestions[slot].text))
            self.forgetting = False
            self._suggester.reset()

    def insert(self, suggestion: Suggestion, time: float) -> bool:
        pick = picks.plan(self.field, suggestion, suggestion.text, self._suggester.rules)
        if pick:
            self._type(pick.edit, time)
            self._suggester.reset()
            self._pick = pick
            self._emit(Saved(pick.keys_saved))
        return pick is not None

    def undo(self, time: float) -> bool:
        """Take back the last pick. Returns False if there is none that still stands."""
        pick = self._standing_pick()
        edit = pick.undo() if pick else None
        if not pick or not edit:
            return False
        self._type(edit, time)
        self._suggester.reset()
        self.interrupt()
        self._emit(Saved(-pick.keys_saved))
        return True

    def send(self, key: Key, time: float, *, scanned: bool = False) -> None:
        """Press a key for the user, as the board does."""
        if self.press(key, time, held=True, scanned=scanned):
            self.outputs.append(Edit(0, key.text) if key.text else Press(key.chord))

    def delete_word(self, time: float) -> None:
        tracker = self.field.tracker
        word = _LAST_WORD.match(tracker.text)
        is_sure = not tracker.selected and not tracker.foreign
        if word and is_sure and can_delete(word[0]):
            self._type(Edit(len(word[0]), ""), time)
            self._suggester.reset()
            self.interrupt()
        else:
            self.send(parse_key("Ctrl+BackSpace"), time)

    def _type(self, edit: Edit, time: float) -> None:
        self.outputs.append(edit)
        self.field.apply(edit, time)

    def _standing_pick(self) -> picks.Pick | None:
        tracker, pick = self.field.tracker, self._pick
        is_whole = not (tracker.foreign or tracker.selected) and self.field.is_watched
        return pick if pick and is_whole and pick.breaks == tracker.breaks else None

    def _after_pick(self) -> dict[str, Action]:
        pick = self._standing_pick()
        if not pick:
            return {}
        actions: dict[str, Action] = {self._keys.undo: self._undo_key}
        if pick.loose_space:
            closing = picks.closing_chords(self.field.tracker.text, self._suggester.rules)
            actions |= dict.fromkeys(closing, self._remove_space)
            actions["space"] = partial(self._keep_space, pick)
        return actions

    def _on_list(self, time: float) -> dict[str, Action]:
        shown, keys = self._suggester.lists.current, self._keys
        if not shown:
            return {}
        actions: dict[str, Action] = {}
        # A pick key may be on its way for a slot that only the list before this one filled.
        seen = self._suggester.lists.seen_at(time) or shown
        filled = max(1, len(shown.suggestions), len(seen.suggestions))
        for slot, chord in enumerate(keys.pick[:filled]):
            shifted = parse_key(f"Shift+{chord}").chord if chord and not shown.is_offer else ""
            actions[shifted] = partial(self._pick_key, (chord, shifted), slot, True)
            actions[chord] = partial(self._pick_key, (chord, shifted), slot, False)
        if shown.is_offer:
            return actions
        actions[keys.forget] = self._forget_key
        if self.field.kind != FieldKind.UNKNOWN:
            actions[keys.speak] = self._speak_key
            if current_word(self.field.tracker.text):
                actions[keys.hide] = self._hide_key
        completes_at = self._suggester.completes_at(self.field)
        if completes_at is not None and time >= completes_at:
            actions[keys.complete] = partial(self._pick_key, (keys.complete,), 0, False)
        return actions

    def _pick_key(self, chords: tuple[str, ...], slot: int, capital: bool, time: float) -> None:
        self.choose(self._suggester.lists.seen_at(time), slot, time, capital=capital)
        self._tremor = (chords, time + self._keys.tremor_ms)

    def _undo_key(self, time: float) -> None:
        self.undo(time)

    def _remove_space(self, time: float) -> bool:
        self._type(Edit(1, ""), time)
        return True

    def _keep_space(self, pick: picks.Pick, _: float) -> None:
        pick.loose_space = False

    def _hide_key(self, _: float) -> None:
        self.forgetting = False
        self._suggester.mute()

    def _forget_key(self, _: float) -> None:
        self.forgetting = not self.forgetting

    def _speak_key(self, _: float) -> None:
        if shown := self._suggester.lists.current:
            self._emit(Speak(shown.spoken))
