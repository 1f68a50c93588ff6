import pytest
from evdev import ecodes

from foretype_platform.evdev.messages import Layout
from foretype_platform.evdev.speller import XKB_OFFSET, spell
from foretype_platform.evdev.state import KeyboardState
from foretype_platform.events import Edit, Press
from foretype_platform.xkb import Decoder
from foretype_platform.xkb.keymap import LOCK


def keymap(symbols, compat=""):
    return f"""xkb_keymap {{
        xkb_keycodes {{ include "evdev+aliases(qwerty)" }}; xkb_types {{ include "complete" }};
        xkb_compat {{ include "complete" {compat} }};
        xkb_symbols {{ include "pc+{symbols}+inet(evdev)" }};
    }};"""


def typed(text, state):
    """What an application would read from our keys."""
    decoder, read = Decoder(), ""
    for tap in spell([Edit(0, text)], state.layout):
        for code in tap:
            key = decoder.decode(state.xkb.keysym(code + XKB_OFFSET), state.xkb.mods)
            read += key.text if key else ""
            state.follow(code, True)
        for code in reversed(tap):
            state.follow(code, False)
    return read


@pytest.mark.parametrize("caps_lock", [False, True])
@pytest.mark.parametrize(
    ("symbols", "text"),
    [
        ("gb", "für don't £5"),
        ("fr", "für don't être École 12"),
        ("de", "café @ Übung"),
        ("us(altgr-intl)", "für don't"),
        ("us(dvorak)", "Hello, (world)"),
        ("ru", "Привет"),
    ],
)
def test_text_arrives_exactly_and_leaves_the_lock(symbols, text, caps_lock):
    state = KeyboardState(keymap(symbols))
    state.set_light(ecodes.LED_CAPSL, caps_lock)
    assert typed(text, state) == text
    assert bool(state.xkb.locked & LOCK) == caps_lock


@pytest.mark.parametrize("outputs", [[Edit(3, "für")], [Edit(0, "ok"), Press("NoSuchKey")]])
def test_outputs_with_one_untypable_part_give_no_keys(outputs):
    assert spell(outputs, Layout(keymap("us"))) is None


def test_only_the_active_layout_can_be_typed():
    both = keymap("us+ru:2")
    assert spell([Edit(0, "да")], Layout(both, group=0)) is None
    assert spell([Edit(0, "yes")], Layout(both, group=1)) is None
    assert spell([Edit(0, "да")], Layout(both, group=1)) == [(ecodes.KEY_L,), (ecodes.KEY_F,)]


def test_shortcut_takes_its_latin_key_under_another_script():
    taps = spell([Press("Ctrl+c")], Layout(keymap("us+ru:2"), group=1))
    assert taps == [(ecodes.KEY_LEFTCTRL, ecodes.KEY_C)]


def test_line_break_is_shift_enter():
    assert spell([Edit(1, "\n")], Layout(keymap("us"))) == [
        (ecodes.KEY_BACKSPACE,),
        (ecodes.KEY_LEFTSHIFT, ecodes.KEY_ENTER),
    ]


def test_light_that_shows_the_layout_is_not_a_lock():
    state = KeyboardState(keymap("us+ru:2", 'indicator "Caps Lock" { groups= 0xfe; };'))
    state.set_light(ecodes.LED_CAPSL, True)
    assert not state.xkb.locked
