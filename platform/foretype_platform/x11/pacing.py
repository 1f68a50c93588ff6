"""The two cases in which another program can't take our keys all at once."""

import time
from itertools import pairwise
from pathlib import Path

from Xlib import X
from Xlib.protocol.event import ClientMessage

from foretype_platform.x11.layout import Layout
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.server import Server
from foretype_platform.x11.spelling import Move
from foretype_platform.x11.wire import Pong

SWITCHES_WINDOWS = ("Alt+Tab", "Alt+Shift+Tab", "Super+Tab", "Super+Shift+Tab")
QUIET_PINGS = 4
PAUSE_SECONDS = 0.012
"""Together about three frames. With 15 ms in all, about one Backspace in 200 still ran late."""
IDLE_LIMIT_SECONDS = 2.0
"""Less than the watchdog allows. A Writer that is this far behind could not take keys anyway."""
MOST_LINE_BREAKS = 20
"""As many pauses as fit that time."""
GRAB_LIMIT_SECONDS = 1.0


def with_pauses(moves: list[Move], layout: Layout) -> list[Move]:
    """A marker after the last Backspace, and after each Shift+Enter, stops the queue there."""
    names = [layout.keymap.name(code) for code, _ in moves]
    ends = [end for end, name in enumerate(names, 1) if name == "BackSpace"][-1:]
    ends += [end for end, pair in enumerate(pairwise(names), 2) if _ends_line_break(*pair)]
    paced = moves.copy()
    for end in sorted(ends, reverse=True):
        paced[end:end] = [(layout.marker, True), (layout.marker, False)]
    return paced


def wait_until_idle(server: Server, window: ActiveWindow, deadline: float) -> None:
    """Until the application has answered several pings in a row and slept after each.

    An answer, which goes to the root window, shows only that the keys before it were read. They
    may still be waiting to be run.
    """
    quiet = 0
    target = server.display.create_resource_object("window", window.id)
    protocols, ping = map(server.display.get_atom, ("WM_PROTOCOLS", "_NET_WM_PING"))
    data = (32, [ping, X.CurrentTime, window.id, 0, 0])
    server.root.change_attributes(event_mask=X.FocusChangeMask | X.SubstructureNotifyMask)
    while quiet < QUIET_PINGS and time.monotonic() < deadline:
        target.send_event(ClientMessage(window=window.id, client_type=protocols, data=data))
        server.wait_for(Pong(ping, window.id), deadline)
        time.sleep(PAUSE_SECONDS)
        quiet = 0 if _is_running(window.pid) else quiet + 1
    server.root.change_attributes(event_mask=X.FocusChangeMask)


def wait_for_grab(server: Server) -> None:
    """A window manager grabs the keyboard on Alt+Tab, and misses a release of Alt before that."""
    deadline = time.monotonic() + GRAB_LIMIT_SECONDS
    while not server.is_grabbed() and time.monotonic() < deadline:
        time.sleep(PAUSE_SECONDS)


def _ends_line_break(name: str, following: str) -> bool:
    return name == "Return" and following.startswith("Shift")


def _is_running(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[0] in b"RD"
    except OSError:  # in a sandbox, or on another machine
        return False
