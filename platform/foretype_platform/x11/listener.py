"""Turns the server's stream into strokes for the gate, and news for the back end.

Keys that aren't claimed are only overheard, as raw events, and never wait for us.
"""

from collections.abc import Callable
from itertools import takewhile

from foretype_platform.events import Claim, Dropped, Reply, now
from foretype_platform.gate import UNKNOWN_KEY, Gate, Stroke
from foretype_platform.keys import Key
from foretype_platform.link import watchdog
from foretype_platform.x11 import wire
from foretype_platform.x11.arrivals import Arrivals
from foretype_platform.x11.bounces import Bounces
from foretype_platform.x11.grabs import Grabs
from foretype_platform.x11.keyboard import FrozenKeyboard
from foretype_platform.x11.layout import Layout
from foretype_platform.x11.messages import ActiveWindow, Grabbed
from foretype_platform.x11.repeats import Repeats
from foretype_platform.x11.server import XTEST_DEVICE, Server
from foretype_platform.x11.spelling import Catch
from foretype_platform.x11.windows import Windows
from foretype_platform.xkb import Decoder

_WHEEL = range(4, 8)


class Listener:
    def __init__(self, server: Server, send: Callable[[object], None], daemon_pid: int) -> None:
        self._server = server
        self._send = send
        self._layout = Layout(server)
        self._windows = Windows(server, daemon_pid)
        self._grabs = Grabs(server)
        self._arrivals = Arrivals(server)
        self._decoder = Decoder()
        self._repeats = Repeats()
        self._bounces = Bounces()
        self._controls = server.controls()
        self._keyboard = FrozenKeyboard(server, self._layout, self._grabs, self._arrivals)
        self._gate: Gate[Catch | None] = Gate(self._keyboard, send)
        self._told: dict[type, object] = {}
        self._grabbed = self._is_closing = False
        # Until a key has come, the keymap that we have read may not be the one we would type with.
        server.fake(self._layout.marker, False, XTEST_DEVICE)
        self._tell_repertoire()
        self._follow_focus()

    @property
    def deadline(self) -> float | None:
        return min(filter(None, (self._gate.deadline, self._repeats.deadline)), default=None)

    def catch_up(self) -> None:
        inbox = self._server.inbox
        while inbox or self._server.read():
            watchdog.feed()
            self._handle(inbox.popleft())

    def reply(self, reply: Reply) -> None:
        keyboard = self._keyboard
        keyboard.unguarded = self._grabbed  # a grab that we have yet to hear of is not meant
        self.catch_up()
        # Once frozen, the gate can be told of every key that the application has got.
        while reply.outputs and not keyboard.frozen and keyboard.freeze():
            self.catch_up()
        self._gate.reply(reply, now())
        self._settle()

    def acknowledged(self, window: ActiveWindow) -> None:
        self._keyboard.meant = window.id

    def tick(self) -> None:
        if self._repeats.has_begun(now()):
            self._lose_track()
        self._gate.tick(now())
        self._settle()

    def close(self) -> None:
        """A key that a grab has caught would be lost with the connection, so none may be left."""
        self._is_closing, self._gate.claim = True, Claim()
        self._gate.interrupt(now())
        self._settle()
        self._server.sync()
        self.catch_up()
        self._layout.give_back()
        self._server.sync()

    def _handle(self, record: wire.Record) -> None:
        match record:
            case wire.RawKey(played=False):
                self._arrivals.arrive(record)
            case wire.RawKey():
                passes = self._bounces.passes(record, self._controls)
                if not self._arrivals.play(record):
                    self._on_key(record, passes)
            case wire.Caught():
                self._on_caught(record)
            case wire.Filtered(accepted=True):
                self._on_press(record.code, record.time)
            case wire.RawButton():
                self._on_button(record)
            case wire.Modifiers():
                last, self._keyboard.state = self._keyboard.state, record
                if last.locked_group != record.locked_group:
                    self._tell_repertoire()
            case wire.FocusChanged(moved=True):
                self._follow_focus()
            case wire.FocusChanged():
                self._set_grabbed(self._server.is_grabbed())
            case wire.WindowChanged() if self._windows.describes(record.atom):
                self._follow_focus()
            case wire.WindowMoved() if self._is_last_of_its_kind(record):
                self._follow_focus()
            case wire.LayoutChanged() if self._is_last_of_its_kind(record):
                self._layout.reload()
                self._regrab()
                self._tell_repertoire()
            case wire.ControlsChanged():
                self._controls = self._server.controls()

    def _on_key(self, key: wire.RawKey, passes: bool | None) -> None:
        if self._repeats.ended(key):
            self._lose_track()
        if key.code in self._gate.swallowed:  # a press too, as repeats send no raw event
            self._gate.released(key.code, now())
            self._regrab()
        if key.down and passes is not False:
            self._on_press(key.code, key.time, is_sure=bool(passes))
        elif self._grabbed:  # a grab on the focused window ends with no event
            self._set_grabbed(self._server.is_grabbed())

    def _on_press(self, code: int, server_time: int, is_sure: bool = True) -> None:
        grabbed = self._server.is_grabbed()
        for record in self._before_next_key():
            if isinstance(record, wire.Caught | wire.Filtered) and record.code == code:
                return
        self._set_grabbed(self._grabbed or grabbed)
        key = self._decode(code)
        key = key if is_sure else key and UNKNOWN_KEY
        self._overhear(Stroke(None, code, self._layout.keymap.name(code), True, key))
        if key and code not in self._gate.swallowed and self._layout.keymap.repeats(code):
            self._repeats.expect(code, server_time, now(), self._controls)
        self._set_grabbed(grabbed)

    def _on_caught(self, caught: wire.Caught) -> None:
        self._gate.interrupt(now())  # held only if its window has gone, and the grab with it
        self._set_grabbed(False)
        name = self._layout.keymap.name(caught.code)
        is_typing = caught.code not in self._gate.swallowed and name not in self._switches
        key = self._decode(caught.code) if is_typing else None
        press = Catch(caught.code, self._keyboard.state, key)
        self._keyboard.catch(press)
        if self._gate.offer(Stroke(press, caught.code, name, True, key), now()):
            self._keyboard.forward(press)
        self._settle()

    def _on_button(self, event: wire.RawButton) -> None:
        button = event.button
        if not event.mapped:
            button = dict(enumerate(self._server.display.get_pointer_mapping(), 1)).get(button, 0)
        name = f"Button{button}"
        if not event.down:
            self._gate.released(name, now())
        elif name in self._switches or not (button in _WHEEL or self._windows.is_pointer_on_ours()):
            self._gate.released(name, now())
            self._decoder.reset()
            self._overhear(Stroke(None, name, name, True, button=button))

    def _overhear(self, stroke: Stroke[Catch | None]) -> None:
        """A switch counts even where we couldn't grab it, or a menu would strand its user."""
        if stroke.name in self._switches:
            self._interrupt()
            self._gate.offer(stroke, now())
        elif stroke.key or stroke.button:
            self._interrupt()
            self._gate.saw(stroke, now())

    def _decode(self, code: int) -> Key | None:
        mods, group = self._keyboard.state.mods, self._keyboard.state.group
        key = self._decoder.decode(self._layout.keysym(code, mods, group), mods)
        if self._grabbed:  # it may be a password, which need not even leave this process
            self._decoder.reset()
            return key and UNKNOWN_KEY
        return key

    def _lose_track(self) -> None:
        self._overhear(Stroke(None, 0, "", True, UNKNOWN_KEY))

    def _follow_focus(self) -> None:
        window = self._windows.look()
        if self._windows.focus != self._grabs.window:
            self._interrupt()
            self._grabs.move(self._windows.focus)
            self._decoder.reset()
        self._keyboard.aim(window)
        self._tell(window)
        self._set_grabbed(self._server.is_grabbed())

    def _interrupt(self) -> None:
        if self._gate.holding:
            self._gate.interrupt(now())
            self._settle()

    def _settle(self) -> None:
        if not self._gate.holding and not self._keyboard.thaw(self._gate.swallowed, self._regrab):
            self._send(Dropped(now()))

    def _regrab(self) -> None:
        swallowed = () if self._is_closing else self._gate.swallowed
        self._grabs.follow(self._gate.claim, swallowed, self._layout.keymap)

    def _is_last_of_its_kind(self, record: wire.Record) -> bool:
        return type(record) not in map(type, self._before_next_key())

    def _before_next_key(self) -> list[wire.Record]:
        return list(takewhile(lambda r: not isinstance(r, wire.RawKey), self._server.inbox))

    @property
    def _switches(self) -> frozenset[str]:
        return self._gate.claim.switches

    def _set_grabbed(self, grabbed: bool) -> None:
        self._grabbed = grabbed
        self._tell(Grabbed(grabbed))

    def _tell_repertoire(self) -> None:
        self._tell(self._layout.repertoire(self._keyboard.state.locked_group))

    def _tell(self, news: object) -> None:
        if self._told.get(type(news)) != news:
            self._told[type(news)] = news
            self._send(news)
