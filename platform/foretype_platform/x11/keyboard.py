"""The gate's way to the application: whether the keyboard is frozen, and how it thaws."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from foretype_platform.events import Edit, Output, Press
from foretype_platform.keys import Key
from foretype_platform.quirks import runs_keys_late
from foretype_platform.x11.arrivals import Arrivals
from foretype_platform.x11.grabs import Grabs
from foretype_platform.x11.injection import Injector
from foretype_platform.x11.layout import Layout
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.pacing import MOST_LINE_BREAKS, SWITCHES_WINDOWS
from foretype_platform.x11.server import Server
from foretype_platform.x11.spelling import Move, respell, spell
from foretype_platform.x11.wire import Caught

Catch = tuple[Caught, Key | None]


class FrozenKeyboard:
    """Collects what the gate decides. `thaw` then carries it all out in one step."""

    def __init__(self, server: Server, layout: Layout, grabs: Grabs, arrivals: Arrivals) -> None:
        self.state = server.modifiers()
        self.frozen = False
        self.unguarded = False
        """Whether we may type without a freeze, to a program that holds the keyboard."""
        self._server = server
        self._layout = layout
        self._grabs = grabs
        self._injector = Injector(server, layout, grabs, arrivals)
        self._caught: Catch | None = None
        self._forward = self._ours = self._switching = False
        self._moves: list[Move] = []

    def aim(self, window: ActiveWindow) -> None:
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
        if not (self.frozen or self.unguarded):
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
        can_replay = not self._ours  # a freeze of our own makes the server forget the press
        self._moves, self._caught = [], None
        self.frozen = self._forward = self._ours = False
        in_queue = frozen and moves and not self._switching
        given_up = in_queue and (can_replay or not caught) and not self._injector.outlast_burst()
        if given_up:
            moves, passing = [], caught
        elif in_queue or (frozen and passing and not can_replay):
            group = self.state.locked_group
            own, instead = (
                respell(*p, self._layout, group) if p else [] for p in (passing, caught)
            )
            return self._injector.send(moves + own, instead, self.state, swallowed, regrab)
        regrab()
        if passing:
            self._server.replay()
        elif frozen:
            self._server.thaw()
        if moves:
            self._injector.send_unguarded(moves, self.state, switching=self._switching)
        return not given_up
