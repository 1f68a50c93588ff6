"""Decodes each key of each source, and puts it to the gate."""

from collections.abc import Callable
from dataclasses import replace

from evdev import ecodes

from foretype_platform.evdev.compositor import Compositor
from foretype_platform.evdev.devices import DOWN, MOUSE_BUTTONS, REPEAT
from foretype_platform.evdev.messages import Away, Layout
from foretype_platform.evdev.outbox import Outbox
from foretype_platform.evdev.remappers import Remappers
from foretype_platform.evdev.sender import Raw, Sender
from foretype_platform.evdev.source import Source
from foretype_platform.evdev.speller import XKB_OFFSET
from foretype_platform.evdev.state import KeyboardState
from foretype_platform.evdev.twin import Twin
from foretype_platform.events import Dropped, Reply, now
from foretype_platform.gate import UNKNOWN_KEY, Gate, Stroke
from foretype_platform.keyloop import GateTimer
from foretype_platform.keys import Key
from foretype_platform.xkb import Decoder

PANIC_KEYS = frozenset({ecodes.KEY_LEFTSHIFT, ecodes.KEY_RIGHTSHIFT, ecodes.KEY_ESC})
PANIC_REASON = "both Shift keys and Esc were pressed; restart Foretype to go on"


class Router:
    def __init__(
        self, keymap: str, compositor: Compositor, spare: Twin, report: Callable[[object], None]
    ) -> None:
        self.sources: list[Source] = []
        self._compositor = compositor
        self._send, self._spare = report, spare
        self._reports: list[object] = []  # they wait for `tidy`, so that the key goes first
        self._report = self._reports.append
        self.outbox = Outbox(compositor.when_caught_up)
        # Keys wait behind a held one, so what we hear runs ahead of what we have sent.
        self._heard = KeyboardState(keymap)
        self._sender = Sender(self.outbox, KeyboardState(keymap), spare)
        self._gate = Gate(self._sender, self._report)
        self._decoder = Decoder()
        self._away: str | None = None  # not known yet
        self._group = 0
        self._timer = GateTimer(self._gate, self.tidy)
        self._told: Layout | None = None
        self._switches: frozenset[str] = frozenset()
        self._repeating: tuple[int, float] | None = None
        self._remappers = Remappers(self.sources, self.outbox)

    def add(self, source: Source) -> None:
        self.sources.append(source)
        source.start()
        for code in source.down:
            self._follow(code, True)

    def set_keymap(self, text: str) -> None:
        for state in (self._heard, self._sender.state):
            state.load(text, self._group)
        self.tidy()

    def set_group(self, group: int) -> None:
        self._group = group
        for state in (self._heard, self._sender.state):
            state.set_group(group)
        self.tidy()

    def set_away(self, reason: str) -> None:
        """Let go of everything for a reason, or with none take it back."""
        if self._away not in (reason, PANIC_REASON):
            self._away = reason
            self._decoder.reset()
            self._report(Away(reason))
            self._follow_wishes()
            self.tidy()

    def reply(self, reply: Reply) -> None:
        """Nothing is typed into a desktop that isn't ours."""
        if self._away and reply.outputs:
            reply = replace(reply, outputs=())
            self._report(Dropped(now()))
        self._gate.reply(reply, now())
        self.tidy()

    def focus_moved(self) -> None:
        self._decoder.reset()
        self._gate.interrupt(now())
        self.tidy()

    def tidy(self) -> None:
        """Call after each batch of keys, replies or changes."""
        if (layout := self._sender.state.layout) != self._told:
            self._told = layout
            self._report(layout)
        if self._gate.claim.switches != self._switches:
            self._switches = self._gate.claim.switches
            self._follow_wishes()
        for message in self._reports:
            self._send(message)
        self._reports.clear()
        keyboards = [s.twin for s in self.sources if s.grabbed and s.abilities.has_letters]
        if self._sender.typist not in keyboards:
            self._sender.typist = next(filter(None, keyboards), self._spare)
        self._timer.follow()

    def wants(self, source: Source) -> bool:
        if self._away:
            return False
        buttons = (f"Button{n}" for c, n in MOUSE_BUTTONS.items() if c in source.abilities.keys)
        return source.abilities.types or not self._switches.isdisjoint(buttons)

    def key(self, source: Source, code: int, value: int) -> None:
        twin = source.twin if source.grabbed else None
        if value == DOWN and source.down >= PANIC_KEYS:
            self.set_away(PANIC_REASON)
        elif self._away:
            if value != REPEAT:
                self._follow(code, value == DOWN)
        elif not (twin and self._remappers.take(source, twin, code, value)):
            self._notice_repeat()
            if value != REPEAT:
                self._stroke(source, twin, code, value == DOWN)

    def touched(self) -> None:
        if not self._away:
            self._saw(button=1)

    def lit(self, led: int, on: bool) -> None:
        for state in (self._heard, self._sender.state):
            state.set_light(led, on)

    def losing(self, source: Source) -> None:
        while self._gate.holding:
            self._gate.interrupt(now())
        for code in source.down:
            self._gate.released((source, code), now())
        if source.twin:
            self._sender.release_all(source.twin)
            self._remappers.release_all(source.twin)

    def _stroke(self, source: Source, twin: Twin | None, code: int, down: bool) -> None:
        time, button = now(), MOUSE_BUTTONS.get(code, 0)
        name = f"Button{button}" if button else source.pad_names.get(code, "")
        name = name or self._heard.keymap.name(code + XKB_OFFSET)
        key = None
        if not (down and twin and name in self._gate.claim.switches):  # a switch shifts nothing
            key = self._decode(code, time) if down else None
            self._heard.follow(code, down)
        raw = Raw(twin or self._spare, code, down)
        stroke = Stroke(raw, (source, code), name, down, key, button)
        if not twin:
            self._sender.state.follow(code, down)
            self._gate.saw(stroke, time)
            return
        if key and source.abilities.has_letters and not self._gate.holding:
            self._sender.typist = twin
        if self._gate.offer(stroke, time):
            self._sender.forward(raw)

    def _decode(self, code: int, time: float) -> Key | None:
        state = self._heard.xkb
        key = self._decoder.decode(state.keysym(code + XKB_OFFSET), state.mods)
        if key:
            self._repeating = (code, time)
        return key

    def _notice_repeat(self) -> None:
        """Applications repeat keys on their own clocks, so we know only that the text changed."""
        if not self._repeating or self._gate.holding:
            return
        held, since = self._repeating
        if (
            now() - since >= self._compositor.repeat_delay_ms
            and held in self._sender.state.down
            and self._heard.keymap.repeats(held + XKB_OFFSET)
        ):
            self._saw(key=UNKNOWN_KEY)

    def _saw(self, key: Key | None = None, button: int = 0) -> None:
        self._gate.saw(Stroke(Raw(self._spare, 0, True), None, "", True, key, button), now())

    def _follow(self, code: int, down: bool) -> None:
        for state in (self._heard, self._sender.state):
            state.follow(code, down)

    def _follow_wishes(self) -> None:
        for source in self.sources:
            source.follow_wish()
