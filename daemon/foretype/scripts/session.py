"""A user, a field and the real Composer, with no display and on virtual time."""

from dataclasses import replace
from typing import Self

import foretype_engine
from foretype import chords
from foretype.answering import answer
from foretype.composer import messages as m
from foretype.composer.composer import Composer
from foretype.scanning import layout
from foretype.scripts.backend import ReplayBackend
from foretype.settings import Settings
from foretype.views import BoardView, Painted, Popup, Status
from foretype_platform.events import FieldKind, Focused, Reply
from foretype_platform.keys import MODIFIERS, Key, parse_key, typed

_TYPED_AS = {"\n": "Return", "\t": "Tab"}
_MODIFIER_KEYS = {name: name for name in MODIFIERS} | {"Control": "Ctrl"}


class Session:
    """It starts in an empty prose field. Time passes only in `wait`.

    With no `predictor`, it uses the embedded English engine and learns in memory only.
    """

    def __init__(
        self, predictor: "foretype_engine.Predictor | None" = None, settings: Settings | None = None
    ):
        settings = settings or Settings()
        self.predictor = predictor or foretype_engine.Predictor(
            engine="embedded", abbreviations=settings.abbreviations
        )
        self.backend = ReplayBackend()
        self.composer = Composer(settings, layout.load(settings.board.layout))
        self.popup: Popup | None = None
        self.board: BoardView | None = None
        self.status = Status("on")
        self.effects: list[m.Effect] = []
        """What was learned, forgotten, picked, spoken and played."""
        self.engine_lag = 0.0
        self._answers: list[m.Predicted] = []
        self._modifiers: set[str] = set()
        self._passed: dict[str, bool] = {}
        self.focus("prose")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Leave the field, so that what was typed in it is learned."""
        self.focus("secret")

    @property
    def time(self) -> float:
        return self.backend.time

    @property
    def text(self) -> str:
        return self.backend.box.text

    @property
    def suggestions(self) -> list[str]:
        shown = self.composer.suggester.lists.current
        return [each.text for each in shown.suggestions] if shown else []

    @property
    def offers(self) -> bool:
        """Whether the offer to suggest in this application is showing."""
        shown = self.composer.suggester.lists.current
        return shown is not None and shown.is_offer

    def passed(self, key: str) -> bool | None:
        """Whether the application got the last press of `key`. None if it was never pressed."""
        return self._passed.get(_switch_name(key) or chords.chord(key))

    def focus(self, kind: str, app: str = "editor", **details: bool) -> None:
        """Move to a new empty field. `details` are `readable`, `in_table` and `full_screen`."""
        self._modifiers.clear()  # their releases may go elsewhere, as to a lock screen
        focus = Focused(self.time, FieldKind(kind), app, readable=kind in ("prose", "line"))
        self.backend.focus(replace(focus, **details))  # type: ignore[arg-type]
        self.settle()

    def type(self, text: str) -> None:
        for character in text:
            if character in _TYPED_AS or self._modifiers - {"Shift"}:
                self.key(_TYPED_AS.get(character, character))
            else:
                self.press(typed(character))

    def key(self, chord: str) -> None:
        self.down(chord)
        self.up(chord)

    def down(self, chord: str) -> None:
        """Press a key, a modifier or a switch and keep it down. A second `down` is a repeat."""
        self._stroke(chord, down=True)

    def up(self, chord: str) -> None:
        self._stroke(chord, down=False)

    def press(self, key: Key) -> None:
        """Press and release a key that is already decoded."""
        name = (
            chords.switch(key.name) if len(key.name) == 1 and key.name.isprintable() else key.name
        )
        self.send(name, key, down=True)
        self.send(name, key, down=False)

    def click(self, offset: int | None = None) -> None:
        """Click in the field: after `offset` characters, or where the caret is."""
        self.key("Button1")
        box = self.backend.box
        box.move_to(box.caret if offset is None else offset)
        self.changed()

    def changed(self) -> None:
        """The application has changed `backend.box` by itself."""
        self.backend.changed()
        self.settle()

    def post(self, event: m.Input) -> None:
        self.backend.post(event)
        self.settle()

    def wait(self, milliseconds: float) -> None:
        end = self.time + milliseconds
        while (due := self._next_time()) is not None and due <= end:
            self.backend.time = max(self.time, due)
            self._step()
        self.backend.time = end

    def settle(self) -> None:
        self.wait(0)

    def _stroke(self, chord: str, *, down: bool) -> None:
        if modifier := _modifier(chord):
            (self._modifiers.add if down else self._modifiers.discard)(modifier)
        if name := _switch_name(chord):
            self.send(name, None, down=down)
        else:
            plain = parse_key(chords.chord(chord))
            held = self._modifiers | plain.modifiers
            if plain.text and held <= {"Shift"}:
                key = typed(plain.text.upper() if held else plain.text)
            else:
                key = parse_key(chords.chord("+".join([*held, plain.name])))
            self.send(chords.switch(plain.name), key, down=down, written=plain.chord)

    def send(self, name: str, key: Key | None, *, down: bool, written: str = "") -> None:
        """One stroke of the key or button called `name`, which decodes to `key`."""
        button = int(name[6:]) if name.startswith("Button") else 0
        self.backend.stroke(name, key, down=down, button=button)
        self.settle()
        if down:
            passed = name not in self.backend.gate.swallowed
            self._passed |= dict.fromkeys({name, written, key.chord if key else ""}, passed)

    def _next_time(self) -> float | None:
        times = [self.backend.next_time, self.composer.deadline]
        times += [answered.time for answered in self._answers[:1]]
        return min((time for time in times if time is not None), default=None)

    def _step(self) -> None:
        event: m.Input | None = m.Tick(self.time)
        if (due := self.backend.next_time) is not None and due <= self.time:
            event = self.backend.take()
        elif self._answers and self._answers[0].time <= self.time:
            event = self._answers.pop(0)
        for effect in self.composer.handle(event) if event else ():
            self._carry_out(effect)

    def _carry_out(self, effect: m.Effect) -> None:
        match effect:
            case Reply():
                self.backend.gate.reply(effect, self.time)
            case m.Reread():
                self.backend.reread()
            case m.Predict():
                answered = answer(self.predictor, effect)
                self._answers.append(replace(answered, time=self.time + self.engine_lag))
            case m.ShowPopup(popup):
                self.popup = popup
                if popup:
                    self.backend.post(Painted(self.time, popup.version))
            case m.ShowBoard(board):
                self.board = board
            case Status():
                self.status = effect
            case _:
                self.effects.append(effect)
        if isinstance(effect, m.Learn):
            self.predictor.learn(effect.text, before=effect.before, app=effect.app)
        elif isinstance(effect, m.Forget):
            self.predictor.forget(effect.word)


def _modifier(key: str) -> str | None:
    return _MODIFIER_KEYS.get(key.removesuffix("_L").removesuffix("_R"))


def _switch_name(key: str) -> str:
    """The name of a modifier, a lock or a button, none of which is a chord. Nothing for others."""
    if _modifier(key):
        return key
    return chords.switch(key) if key.startswith(("Button", "Pad")) or key.endswith("_Lock") else ""
