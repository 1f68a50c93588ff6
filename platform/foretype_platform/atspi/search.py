"""Looking for a focus that was set before we listened, or that no signal told of."""

import asyncio
import contextlib

from foretype_platform.atspi.accessible import REGISTRY, ROOT, Accessible, Role, State, is_gtk4
from foretype_platform.dbus import Bus, BusError

MOST_SEARCHED = 1500


async def focused_in_active_window(bus: Bus, pid: int) -> Accessible | None:
    """Among the windows of one process, or of all if `pid` is 0."""

    async def search(app: Accessible) -> Accessible | None:
        with contextlib.suppress(BusError):
            if pid and pid != await bus.process_id(app.owner):
                return None
            for window in await app.children():
                if State.ACTIVE in await window.states():
                    await window.wake()
                    return await focused_under(window)
        return None

    apps = await Accessible(bus, REGISTRY, ROOT).children()
    return next(filter(None, await asyncio.gather(*map(search, apps))), None)


async def focused_under(top: Accessible) -> Accessible | None:
    """Only a field counts, as Qt marks a field's parts and tabs as focused too."""
    attributes = await top.call("Accessible.GetAttributes")
    shown = State.VISIBLE if is_gtk4(attributes) else State.SHOWING  # there only windows show
    level, searched = [top], 0
    while level and (searched := searched + len(level)) < MOST_SEARCHED:
        looks = await asyncio.gather(*(_look(each, shown) for each in level))
        for each, (states, _) in zip(level, looks, strict=True):
            if State.FOCUSED in states and _is_field(await each.role(), states):
                return each
        level = [child for _, children in looks for child in children]
    return None


def _is_field(role: int, states: set[State]) -> bool:
    return role == Role.TERMINAL or (State.EDITABLE in states and role != Role.DOCUMENT_TEXT)


async def _look(each: Accessible, shown: State) -> tuple[set[State], list[Accessible]]:
    """A spreadsheet's grid says that it manages its descendants: it has millions."""
    try:
        states = await each.states()
        is_open = shown in states
        if is_open and State.MANAGES_DESCENDANTS in states:
            is_open = await each.role() == Role.DOCUMENT_TEXT
        return states, await each.children() if is_open else []
    except BusError:
        return set(), []
