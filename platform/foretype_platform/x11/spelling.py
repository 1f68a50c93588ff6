"""From edits and chords to key movements. All is resolved before the first is sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from foretype_platform.events import Edit, Output
from foretype_platform.keys import Key, parse_key
from foretype_platform.x11.layout import Layout
from foretype_platform.x11.messages import is_control
from foretype_platform.x11.wire import Modifiers
from foretype_platform.xkb.keymap import LEVEL3, MASKS, Position

Move = tuple[int, bool]
"""A key code, and whether it goes down."""

_HELD = (*MASKS.values(), LEVEL3)


@dataclass(frozen=True, slots=True, repr=False)
class Catch:
    """A press that a grab has taken from the application, and the state just before it."""

    code: int
    state: Modifiers
    key: Key | None


def spell(outputs: Sequence[Output], layout: Layout, group: int) -> list[Move] | None:
    """The movements, for a keyboard with no key down and no lock on. None if it can't be done."""
    keys = [key for output in outputs for key in _keys(output)]
    places = {key.name: _find(key, layout, group) for key in set(keys)}
    missing = [name for name, place in places.items() if not place]
    if any(len(name) > 1 or is_control(name) for name in missing):
        return None
    if (lent := layout.lend(missing)) is None:
        return None
    taps = []
    for key in keys:
        code, mods = places[key.name] or lent[key.name]
        taps.append((code, mods | sum(MASKS[name] for name in key.modifiers)))
    return _moves(taps, layout, group)


def respell(catch: Catch | None, layout: Layout, group: int) -> list[Move]:
    """The movements that do what a caught press would have done."""
    if not catch:
        return []
    code, key = catch.code, catch.key
    if key and key.text and not key.composed:
        moves = spell([Edit(0, key.text)], layout, group)
    else:
        moves = _moves([(code, catch.state.mods)], layout, group)
    return moves or [(code, True), (code, False)]


def _keys(output: Output) -> list[Key]:
    if not isinstance(output, Edit):
        return [parse_key(output.chord)]
    line_break = parse_key("Shift+Return")
    inserted = [line_break if c == "\n" else Key(c) for c in output.insert]
    return [Key("BackSpace")] * output.delete + inserted


def _find(key: Key, layout: Layout, group: int) -> Position | None:
    if len(key.name) == 1 and is_control(key.name):
        return None
    groups = (group, *range(layout.keymap.groups)) if key.is_shortcut else (group,)
    return next(filter(None, (layout.find(key.name, each) for each in groups)), None)


def _moves(taps: list[Position], layout: Layout, group: int) -> list[Move] | None:
    moves: list[Move] = []
    for code, mods in taps:
        wanted = [layout.keymap.modifier_code(mask, group) for mask in _HELD if mods & mask]
        if not all(wanted):
            return None
        held = list(filter(None, wanted))
        moves += [(each, True) for each in (*held, code)]
        moves += [(each, False) for each in (code, *reversed(held))]
    return moves
