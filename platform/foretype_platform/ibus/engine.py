"""The object that IBus calls: the factory, and the one engine it has made last."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from foretype_platform import dbus, desktop
from foretype_platform.atspi.kinds import is_masked
from foretype_platform.events import (
    CONTEXT_AFTER,
    CONTEXT_BEFORE,
    CaretMoved,
    Rect,
    Surrounding,
    now,
)
from foretype_platform.ibus import wire
from foretype_platform.ibus.keys import Keys
from foretype_platform.ibus.messages import Context, ListClicked, ShowList

KEY_RESET_MS = 500
"""Toolkits reset the engine for a click, but also after keys such as Backspace."""

_SHELL, _NO_CLIENT = "gnome-shell", "fake"
_NOTHING: dbus.Answer = ("", [])
_PROPERTIES = {
    "FocusId": dbus.Variant("b", True),
    "ActiveSurroundingText": dbus.Variant("b", True),
}


class Engine:
    def __init__(self, report: Callable[[object], None]) -> None:
        self.keys = Keys(self._emit, report)
        self._report = report
        self._bus: dbus.Bus | None = None
        self._ids = count(1)
        self._path = ""
        self._context = Context()
        self._focused_at = 0.0
        self._purpose = self._hints = 0

    def attach(self, bus: dbus.Bus) -> None:
        self._bus = bus
        bus.serve(partial(self._answer, bus))

    def show(self, shown: ShowList) -> None:
        if shown.entries:
            table = wire.lookup_table(shown.entries, shown.highlight)
            self._emit("UpdateLookupTable", "vb", table, True)
        else:
            self._emit("HideLookupTable")

    def leave(self) -> None:
        self.keys.leave()
        self._enter(Context())

    def _answer(self, bus: dbus.Bus, call: dbus.Message) -> dbus.Answer | None:
        if call.member == "CreateEngine":
            self.leave()
            self._path = f"/org/freedesktop/IBus/Engine/{next(self._ids)}"
            self._purpose = self._hints = 0
            return "o", [self._path]
        if call.member == "ProcessKeyEvent":
            if call.path != self._path:
                return "b", [False]
            keysym, code, state = call.body
            self.keys.key(keysym, code, state, partial(bus.respond, call, "b"))
            return dbus.LATER
        if call.member == "GetAll":
            return "a{sv}", [_PROPERTIES]
        if call.member == "Get":
            return ("v", [_PROPERTIES[call.body[1]]]) if call.body[1] in _PROPERTIES else None
        if call.path == self._path:
            self._notice(call.member, call.body)
        return _NOTHING

    def _notice(self, member: str, body: list[Any]) -> None:
        match member:
            case "FocusIn" | "FocusInId":
                self._focus_in(body[1] if body else "")
            case "FocusOut" | "FocusOutId" | "Disable" | "Destroy":
                self.leave()
            case "Enable":
                self._emit("RequireSurroundingText")
            case "Set" if body[1] == "ContentType":
                self._purpose, self._hints = body[2].value
                self._enter(self._described(self._context))
            case "SetSurroundingText":
                self._surrounding(wire.string_of(body[0]), body[1], body[2])
            case "SetCursorLocation":
                self.keys.pacer.caret_moved()
                self._report(CaretMoved(now(), Rect(*body) if any(body) else None))
            case "CandidateClicked":
                self._report(ListClicked(body[0], right=body[1] == 3))
            case "Reset":
                self.keys.shell_copy = None  # GNOME forgets it, and then deletes nothing
                if now() - self.keys.last_key_time > KEY_RESET_MS and self._context.id:
                    self.keys.clicked()

    def _focus_in(self, client: str) -> None:
        """A client is named like `gtk3-im:mousepad`, `xim` or `gnome-shell`, if at all."""
        self.leave()
        self._focused_at = now()
        if client != _NO_CLIENT:
            by_shell = client == _SHELL or (not client and desktop.is_gnome())
            self.keys.in_compositor = by_shell and desktop.is_wayland()
            app = client.partition(":")[2].lower()
            self._enter(self._described(Context(next(self._ids), app)))
            self._emit("RequireSurroundingText")

    def _described(self, context: Context) -> Context:
        """IBus tells the content type only when it changes, so the last one holds.

        It may be the previous field's for a moment. Once typed in, a secret field stays secret.
        """
        secret = self._purpose in (wire.PURPOSE_PASSWORD, wire.PURPOSE_PIN) or bool(
            self._hints & (wire.HINT_PRIVATE | wire.HINT_HIDDEN_TEXT)
        )
        secret = secret or (context.secret and self.keys.last_key_time > self._focused_at)
        terminal = self._purpose == wire.PURPOSE_TERMINAL
        return replace(context, secret=secret, terminal=terminal) if context.id else context

    def _surrounding(self, text: str, cursor: int, anchor: int) -> None:
        if is_masked(text):
            self._enter(replace(self._context, secret=True))
        elif self._context.id and not self._context.secret:
            start, end = sorted((cursor, anchor))
            if self.keys.in_compositor and self.keys.shell.counts_bytes:
                start, end = (len(text.encode()[:n].decode(errors="ignore")) for n in (start, end))
            before, after = text[:start][-CONTEXT_BEFORE:], text[end:][:CONTEXT_AFTER]
            self.keys.shell_copy = before if start == end and not self._context.terminal else None
            self._report(Surrounding(now(), before, after, selected=start != end))

    def _enter(self, context: Context) -> None:
        self.keys.focused, self.keys.secret = bool(context.id), context.secret
        if context != self._context:
            self._context = context
            self._report(context)

    def _emit(self, member: str, signature: str = "", *body: Any) -> None:
        if self._bus and self._path:
            self._bus.emit(self._path, wire.ENGINE, member, signature, *body)
