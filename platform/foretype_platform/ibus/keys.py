"""The keys of an IBus engine: each call is answered once the gate has decided its key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from foretype_platform.events import Claim, Dropped, Edit, Output, Reply, now
from foretype_platform.gate import UNKNOWN_KEY, Gate, Stroke
from foretype_platform.ibus import wire
from foretype_platform.ibus.pacer import Pacer, Step
from foretype_platform.ibus.shell import Shell
from foretype_platform.keyloop import GateTimer
from foretype_platform.keys import Key, parse_key
from foretype_platform.xkb import Decoder, Keymap, keysym_named, name_of
from foretype_platform.xkb.keymap import ALT, CONTROL, MASKS, SUPER

Emit = Callable[..., None]
"""Sends one of the engine's signals: its name, its signature and its values."""

_SHORTCUT_KEYS = {"Control": CONTROL, "Alt": ALT, "Meta": ALT, "Super": SUPER}
_CANCELLING = ("BackSpace", "Escape")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Call:
    """One ProcessKeyEvent. `answer` takes whether the key is kept from the application."""

    answer: Callable[[bool], None]
    key: Key | None = None
    composed: str | None = None


class Keys:
    def __init__(self, emit: Emit, report: Callable[[object], None]) -> None:
        self.pacer = Pacer(self._change)
        self.focused = self.secret = self.in_compositor = False
        self.shell = Shell()
        self.shell_copy: str | None = None
        """The text before the caret as the compositor has it, which may lag behind AT-SPI's."""
        self.last_key_time = 0.0
        self._emit, self._report = emit, report
        self._gate = Gate(self, report)
        self._decoder = Decoder()
        self._unanswered: list[Call] = []
        self._down: set[int] = set()
        self._shortcut_down = False
        self._timer = GateTimer(self._gate, self._tidy)

    def key(self, keysym: int, code: int, state: int, answer: Callable[[bool], None]) -> None:
        down, code = not state & wire.RELEASE, code or keysym  # on-screen keys have no code
        mods = state & 0xFF | (SUPER if state & wire.VIRTUAL_SUPER else 0)
        name = name_of(keysym)
        name = name.lower() if len(name) == 1 else name
        is_switch = name in self._gate.claim.switches
        key = self._decoder.decode(keysym, mods) if down and not is_switch else None
        (self._down.add if down else self._down.discard)(code)
        self.last_key_time = now()
        self._shortcut_down = _holds_shortcut(name, mods, down)
        call = Call(answer, key, _composed(key, name))
        self._unanswered.append(call)
        if self._gate.offer(Stroke(call, code, name, down, None if self.secret else key), now()):
            self._pass(call, late=self.pacer.waiting)
        self._tidy()

    def reply(self, reply: Reply) -> None:
        self._gate.reply(reply, now())
        self._tidy()

    def clicked(self) -> None:
        self._gate.saw(Stroke(Call(lambda _: None), None, "", True, button=1), now())
        self._tidy()

    def leave(self) -> None:
        """The focus has left the field, and the releases of its keys will go elsewhere."""
        self.focused = False
        while self._gate.holding:
            self._gate.interrupt(now())
        while self._down:
            self._gate.released(self._down.pop(), now())
        if self.pacer.abandon():
            self._report(Dropped(now()))
        self._decoder.reset()
        self._shortcut_down, self.shell_copy = False, None
        self._tidy()

    def stop_holding(self) -> None:
        """The daemon has gone. The next engine's keys would overtake one that we held."""
        self._gate.claim = Claim()
        self.leave()

    def forward(self, raw: Call) -> None:
        self._pass(raw, late=True)

    def type(self, outputs: Sequence[Output]) -> bool:
        steps: list[Step | None] = []
        for output in outputs:
            if isinstance(output, Edit) and not steps and self._deletes_directly(output.delete):
                steps.append(Step(delete=output.delete, text=output.insert))
            elif isinstance(output, Edit):
                steps += [self._press(Key("BackSpace"))] * output.delete
                steps += [Step(text=output.insert)] if output.insert else []
            else:
                key = parse_key(output.chord)
                steps.append(Step(text=key.text) if key.text else self._press(key))
        if not self.focused or None in steps:
            return False
        for step in filter(None, steps):
            self.pacer.put(step)
        return True

    def _pass(self, call: Call, late: bool) -> None:
        """GNOME gives a key the modifiers of the moment we answer, so a late one goes as text."""
        self._unanswered.remove(call)
        keep, let_through = partial(call.answer, True), partial(call.answer, False)
        text = call.composed  # we stand in for IBus's own engine, which composes
        if text is None and late and self.in_compositor and call.key:
            text = call.key.text or None
        if text is not None and self.focused:  # or IBus would drop it, or put it in another field
            self.pacer.put(Step(keep, text=text, otherwise=let_through))
        else:
            self.pacer.put(Step(let_through, call.key, otherwise=let_through))

    def _deletes_directly(self, count: int) -> bool:
        """On GNOME that is safer than Backspace, but its versions count in different units."""
        if not (count and self.in_compositor) or self.shell_copy is None:
            return False
        doomed = self.pacer.tail[-count:]
        fits = self.shell_copy.endswith(doomed) or not self.shell.deletes_from_copy
        return fits and len(doomed) == count and doomed.isascii()

    def _change(self, delete: int, text: str) -> None:
        if delete:
            self._emit("DeleteSurroundingText", "iu", -delete, delete)
        if text:
            self._emit("CommitText", "v", wire.text(text))

    def _press(self, key: Key) -> Step | None:
        """None if it can't be done. GNOME applies the user's modifiers to our keys, not ours."""
        position = _plain_keymap().find(key.name)
        if position is None or (self.in_compositor and (key.modifiers or self._shortcut_down)):
            return None
        keysym, code = keysym_named(key.name), position[0] - 8
        mods = sum(MASKS[modifier] for modifier in key.modifiers)

        def send() -> None:
            for state in (mods, mods | wire.RELEASE):
                self._emit("ForwardKeyEvent", "uuu", keysym, code, state)

        return Step(send, key)

    def _tidy(self) -> None:
        if not self._gate.holding:  # what the gate has not sent on, it has swallowed
            while self._unanswered:
                self._unanswered.pop(0).answer(True)
        self._timer.follow()


def _composed(key: Key | None, name: str) -> str | None:
    """The text of a key that belongs to a dead-key or Compose sequence."""
    if key and key.composed:
        return key.text
    return "" if key == UNKNOWN_KEY and name in _CANCELLING else None


def _holds_shortcut(name: str, mods: int, down: bool) -> bool:
    """Whether Ctrl, Alt or Super is down after a key. Its own state tells of the moment before."""
    own = _SHORTCUT_KEYS.get(name.partition("_")[0], 0)
    return bool((mods | own if down else mods & ~own) & (CONTROL | ALT | SUPER))


@cache
def _plain_keymap() -> Keymap:
    """For the codes of Backspace, the arrows and their like, which no layout moves."""
    return Keymap.from_names("us")
