"""The gate's way to the application: whether the keyboard is frozen, and how it thaws."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from foretype_platform.events import Edit, Output, Press
from foretype_platform.quirks import runs_keys_late
from foretype_platform.x11.arrivals import Arrivals
from foretype_platform.x11.grabs import Grabs
from foretype_platform.x11.injection import Injector
from foretype_platform.x11.layout import Layout
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.pacing import MOST_LINE_BREAKS, SWITCHES_WINDOWS
from foretype_platform.x11.server import Server
from foretype_platform.x11.spelling import Catch, Move, respell, spell


class FrozenKeyboard:
    """Collects what the gate decides. `thaw` then carries it all out in one step."""

    def __init__(self, server: Server, layout: Layout, grabs: Grabs, arrivals: Arrivals) -> None:
        self.state = server.modifiers()
        self.frozen = False
        self.unguarded = False
        """Whether we may type without a freeze, to a program that holds the keyboard."""
        self.meant = 0
        """The window that the daemon takes to have the focus. No other is typed into."""
        self._focused = 0
        self._server = server
        self._layout = layout
        self._grabs = grabs
        self._injector = Injector(server, layout, grabs, arrivals)
        self._caught: Catch | None = None
        self._forward = self._ours = self._switching = False
        self._moves: list[Move] = []

    def aim(self, window: ActiveWindow) -> None:
        self._focused = window.id
        self._injector.slow_window = window if runs_keys_late(window.app) else None

    def freeze(self) -> bool:
        self.frozen = self._ours = self._server.freeze(self._grabs.window)
        return self.frozen

    def catch(self, press: Catch) -> None:
        """A passive grab has frozen the keyboard on this press."""
        self._caught, self._forward, self.frozen = press, False, True

    def forward(self, raw: Catch | None) -> None:
        self._forward = raw is not None and raw is self._caught

    def type(self, outputs: Sequence[Output]) -> bool:
        if not (self.frozen or self.unguarded) or self.meant != self._focused:
            return False
        breaks = sum(each.insert.count("\n") for each in outputs if isinstance(each, Edit))
        if self._injector.slow_window and breaks > MOST_LINE_BREAKS:
            return False
        moves = spell(outputs, self._layout, self.state.locked_group)
        self._moves = moves or []
        self._switching = any(outputs[-1:] == (Press(chord),) for chord in SWITCHES_WINDOWS)
        return moves is not None

    def thaw(self, swallowed: Collection[Any], regrab: Callable[[], None]) -> bool:
        """`regrab` is called before any waiting key plays. False if outputs had to be dropped."""
        moves, caught, frozen = self._moves, self._caught, self.frozen
        passing = caught if self._forward else None
        can_replay = not caught or self._survives_replay(caught)
        self._moves, self._caught = [], None
        self.frozen = self._forward = self._ours = False
        in_queue = frozen and moves and not self._switching
        given_up = in_queue and can_replay and not self._injector.outlast_burst()
        if given_up:
            moves, passing = [], caught
        elif in_queue or (frozen and passing and not can_replay):
            group = self.state.locked_group
            own, instead = (respell(each, self._layout, group) for each in (passing, caught))
            return self._injector.send(moves + own, instead, self.state, swallowed, regrab)
        regrab()
        if passing:
            self._server.replay()
        elif frozen:
            self._server.thaw()
        if moves:
            self._injector.send_unguarded(moves, self.state, switching=self._switching)
        return not given_up

    def _survives_replay(self, caught: Catch) -> bool:
        """A freeze of our own makes the server forget the press, and a grab its layout group."""
        keymap, state = self._layout.keymap, caught.state
        keysyms = {keymap.keysym(caught.code, state.mods, group) for group in (0, state.group)}
        return not self._ours and len(keysyms) == 1
