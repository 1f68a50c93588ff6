"""The key process alone, so that any timing and any output can be put to it."""

import contextlib
import functools
import random
import time

import pytest

from foretype_platform.events import Clicked, Dropped, Edit, Press, Pressed, Switched
from foretype_platform.gate import UNKNOWN_KEY
from foretype_platform.x11.messages import Grabbed
from foretype_platform.x11.wire import BOUNCE_KEYS
from waiting import wait_for
from x11_rig import Rig
from x11_scripted import Script, Window
from x11_typist import Typist

pytestmark = pytest.mark.x11

WORD = "[Internationalization]"
ANSWERS = {"1": ((Edit(0, WORD),), False), ".": ((Edit(1, ""),), True), "2": ((), False)}
ANSWERS |= {"3": ((), True)}
RESULTS = {"1": WORD, ".": "<BackSpace>.", "2": ""}


class Bench:
    def __init__(self, rig, typist, script, window):
        self.rig, self.typist, self.script, self.window = rig, typist, script, window

    def claim(self, answers, switches=()):
        self.script.set_claim(answers, switches)
        self.settle()

    def settle(self):
        self.rig.settle([self.script.pid])

    def gets(self, text):
        wait_for(self.window.text, text, 20)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with Rig(tmp_path_factory.mktemp("keys")) as rig:
        yield rig


@pytest.fixture
def bench(rig, request):
    script = functools.partial(Script, **getattr(request, "param", {}))
    with contextlib.ExitStack() as stack:
        parts = [stack.enter_context(contextlib.closing(p(rig))) for p in (Typist, script, Window)]
        bench = Bench(rig, *parts)
        wait_for(lambda: bench.script.window.app, "keys")
        yield bench
        bench.settle()
        bench.window.text()
        assert not bench.typist.keys_down()


def expected(events):
    """What the application should hold. A reply that a busy machine made late types nothing."""
    text = ""
    for index, event in enumerate(events):
        if isinstance(event, Pressed):
            is_late = event.held and any(isinstance(e, Dropped) for e in events[index + 1 :][:1])
            typed = event.key.text or f"<{event.key.chord}>"
            text += "" if is_late else RESULTS.get(typed, typed) if event.held else typed
    return text


def random_moves(typist, seed, characters):
    """Key movements with rollover, and the text that they type."""
    rng, moves, text, last = random.Random(seed), [], [], None
    shift, control = (typist.keymap.find(name)[0] for name in ("Shift_L", "Control_L"))
    for character in rng.choices(characters, k=200):
        code, shifted = typist.keymap.find(character)
        held = [shift] if shifted else [control] * (character == "c")
        if last is not None and (held or last == code or rng.random() < 0.5):
            moves.append((last, False))
            last = None
        moves += [*((each, True) for each in held), (code, True)]
        moves += [(last, False)] * (last is not None) + [(each, False) for each in held]
        text.append("<Ctrl+c>" if held == [control] else character)
        last = code
    return [*moves, (last, False)], text


@pytest.mark.parametrize(("seed", "gap"), [(1, 0), (2, 0.0003), (3, 0.002)])
@pytest.mark.parametrize("source", ["program", "hardware"])
def test_no_key_is_lost_doubled_or_reordered_at_any_speed(bench, source, seed, gap):
    """No finger can release Shift and press it again within an edit, which would lose the press."""
    if source == "hardware":
        bench.typist.pass_server_grabs()
    bench.claim(ANSWERS)
    modified = "cIZ!>" if source == "program" else ""
    moves, keys = random_moves(bench.typist, seed, "11..23anl " + modified)
    rng = random.Random(seed)
    modifiers, presses = [bench.typist.keymap.find(n)[0] for n in ("Shift_L", "Control_L")], 0
    for number, (code, down) in enumerate(moves):
        bench.typist.send(code, down)
        presses += down and code not in modifiers
        time.sleep(gap * rng.random() * 2)
        if number % 30 == 0:  # bursts of about a dozen keys
            wait_for(lambda: len(bench.script.heard(Pressed)) >= presses)  # noqa: B023
    bench.typist.keys("z")
    wait_for(lambda: bench.window.text().endswith("z"))
    wait_for(lambda: bench.script.heard(Pressed)[-1].key.text, "z")
    if not bench.script.heard(Dropped):
        assert bench.window.text() == "".join(RESULTS.get(key, key) for key in keys) + "z"
    assert bench.window.text() == expected(bench.script.events)
    assert bench.window.text().count(WORD) > keys.count("1") / 2
    assert not bench.window.down


@pytest.mark.parametrize("gap", [0, 0.0002, 0.001])
@pytest.mark.parametrize(
    "bench", [{}, {"module": "x11_hasty"}], indirect=True, ids=["waiting", "out of attempts"]
)
def test_burst_from_a_device_keeps_every_key_whether_or_not_picks_are_given_up(bench, gap):
    bench.typist.pass_server_grabs()
    bench.claim(ANSWERS)
    moves, keys = random_moves(bench.typist, 4, "1anlwer   ")
    for code, down in moves:
        bench.typist.send(code, down)
        time.sleep(gap)
    bench.typist.keys("x")
    wait_for(lambda: bench.window.text().replace(WORD, "1"), "".join(keys) + "x", 20)
    given_up = bench.window.text().count("1")
    wait_for(lambda: len(bench.script.heard(Dropped)) >= given_up)


def test_characters_beyond_the_layout_arrive_whatever_the_lock(bench):
    text = "Ünïcödé ß ж 中 😀"
    bench.claim({"1": ((Edit(0, text),), False)})
    bench.typist.keys("1", "Caps_Lock", "1", "Caps_Lock")
    bench.gets(text * 2)


def test_edit_with_too_many_foreign_characters_deletes_nothing(bench):
    text = "".join(chr(0x4E00 + number) for number in range(100))
    assert not bench.script.repertoire.can_type(text)
    bench.claim({"1": ((Edit(3, text),), False)})
    bench.typist.keys("1", "a")
    bench.gets("a")
    wait_for(lambda: bench.script.heard(Dropped))


def test_spare_keys_are_reused_and_given_back(rig):
    before = rig.run("xkbcomp", rig.env["DISPLAY"], "-").count("U4E")
    with contextlib.closing(Script(rig)) as script, contextlib.closing(Window(rig)) as window:
        wait_for(lambda: script.window.app, "keys")
        text = ""
        for start in range(0x4E00, 0x4E30, 12):
            text += (part := "".join(map(chr, range(start, start + 12))))
            script.send(Edit(0, part))
            wait_for(window.text, text, 20)
        assert rig.run("xkbcomp", rig.env["DISPLAY"], "-").count("U4E") > before
    assert rig.run("xkbcomp", rig.env["DISPLAY"], "-").count("U4E") == before


def test_line_break_and_chords_are_pressed_and_control_characters_refused(bench):
    bench.script.send(Edit(0, "a\nb"), Press("Ctrl+z"), Press("Left"))
    bench.gets("a<Return>b<Ctrl+z><Left>")
    bench.script.send(Edit(1, "\x1b"))
    wait_for(lambda: bench.script.heard(Dropped))
    bench.gets("a<Return>b<Ctrl+z><Left>")
    assert not bench.script.heard(Pressed)


def test_alt_tab_switches_windows(bench):
    with contextlib.closing(Window(bench.rig)) as other:
        wait_for(lambda: bench.script.window.id, other.window.id)
        bench.script.send(Press("Alt+Tab"))
        wait_for(lambda: bench.script.window.id, bench.window.window.id, 20)
        bench.typist.keys("a")
        bench.gets("a")


def test_edit_made_before_the_daemon_heard_of_another_window_is_not_typed_there(bench):
    bench.script.follows_windows = False
    with contextlib.closing(Window(bench.rig)) as other:
        bench.script.send(Edit(1, "picked by a click"))
        wait_for(lambda: bench.script.heard(Dropped), seconds=20)
        bench.typist.keys("a")
        wait_for(other.text, "a", 20)


def test_keys_from_an_on_screen_keyboard_count_as_typing(bench):
    bench.claim(ANSWERS)
    bench.rig.run("xdotool", "type", "--delay", "1", "a1b")
    bench.gets(f"a{WORD}b")
    wait_for(lambda: [event.key.text for event in bench.script.heard(Pressed)], ["a", "1", "b"])


def test_switches_are_swallowed_and_never_repeat(bench):
    bench.rig.run("xdotool", "mousemove", "--window", bench.window.window.id, 50, 50)
    bench.claim({}, switches=["space", "Shift_R", "Button2"])
    bench.typist.down("space")
    time.sleep(1)
    bench.typist.keys("a")
    bench.typist.up("space")
    bench.typist.keys("Shift_R", "b")
    bench.gets("ab")
    bench.rig.run("xdotool", "click", 2, "click", 1)
    names = [(name, down) for name in ("space", "Shift_R", "Button2") for down in (True, False)]
    wait_for(lambda: [(e.name, e.down) for e in bench.script.heard(Switched)], names, 20)
    wait_for(lambda: (bench.window.text(), bench.window.buttons), ("ab", [1]), 20)
    wait_for(lambda: [click.button for click in bench.script.heard(Clicked)], [1], 20)


def test_keys_under_another_programs_grab_are_not_told_but_can_be_typed(bench):
    bench.claim(ANSWERS)
    assert bench.window.window.grab_keyboard(False, 1, 1, 0) == 0
    bench.typist.type("pw1")
    bench.gets("pw1")
    wait_for(lambda: [event.key for event in bench.script.heard(Pressed)], [UNKNOWN_KEY] * 3)
    assert bench.script.heard(Grabbed)[-1].grabbed
    bench.script.send(Press("Escape"))
    bench.gets("pw1<Escape>")
    assert len(bench.script.heard(Pressed)) == 3
    bench.window.display.ungrab_keyboard(0)
    bench.window.display.sync()
    wait_for(lambda: not bench.script.heard(Grabbed)[-1].grabbed)


def test_press_that_bounce_keys_stops_is_not_told(bench):
    bench.typist.switch_controls(BOUNCE_KEYS, on=True)
    try:
        bench.typist.type("heel")
        bench.gets("hel")
        wait_for(lambda: [event.key.text for event in bench.script.heard(Pressed)], list("hel"), 20)
    finally:
        bench.typist.switch_controls(BOUNCE_KEYS, on=False)


def test_full_screen_window_is_told(bench):
    bench.window.fill_screen()
    wait_for(lambda: bench.script.window.full_screen, seconds=20)
