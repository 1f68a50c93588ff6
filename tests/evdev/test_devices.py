import contextlib
import os
import signal
import time
from pathlib import Path
from unittest.mock import Mock

import pytest
from evdev import ecodes

import input_devices as devices
import processes
from foretype_platform.evdev import access, source
from foretype_platform.evdev.devices import open_device, read_events
from foretype_platform.evdev.twin import SETTLE_SECONDS
from waiting import wait_for
from writing import holds, offered

pytestmark = pytest.mark.evdev


def key_process(desk):
    return wait_for(lambda: processes.children(desk.daemon.process.pid))[0]


def open_files(pid):
    return [str(link.resolve()) for link in Path(f"/proc/{pid}/fd").iterdir()]


def test_udev_rule_alone_gives_an_ordinary_user_the_devices():
    assert os.geteuid() != 0
    assert not os.getgroups()
    assert access.problem() is None


def test_replugging_and_a_clock_jump_leak_nothing(desk, plug):
    pid, name = key_process(desk), "Wireless mouse"
    before = processes.descriptors(pid)
    for _ in range(38):
        with devices.Device(name, devices.MOUSE):
            wait_for(lambda: processes.descriptors(pid) > before)
        wait_for(lambda: processes.descriptors(pid), before)
    with devices.Device("Pedal", devices.PEDAL):  # gone again while its twin is being made
        wait_for(lambda: devices.find("Pedal", twin=True))
    time.clock_settime(time.CLOCK_REALTIME, time.time() + 8 * 3600)
    keyboard = plug("USB keyboard")
    offered(desk, "hel", "hello", keyboard)
    keyboard.keys("F1")
    keyboard.down("Shift_L")
    keyboard.close()
    wait_for(lambda: processes.descriptors(pid), before)
    desk.keys("a")
    holds(desk, "hello a")
    assert key_process(desk) == pid


def test_caps_lock_lights_the_real_keyboard_and_picks_stay_exact(desk):
    offered(desk, "hel", "hello")
    desk.keys("Caps_Lock")
    try:
        wait_for(desk.typist.lights, [ecodes.LED_CAPSL])
        desk.keys("F1", "a")
        holds(desk, "hello A")
    finally:
        desk.keys("Caps_Lock")
    wait_for(desk.typist.lights, [])


def test_pedal_picks_what_was_typed_on_the_keyboard(desk, plug):
    pedal = plug("Pedal", devices.PEDAL)
    offered(desk, "a londo", "London")
    pedal.keys("F1")
    holds(desk, "a London ")


def test_keyboard_with_a_pointer_moves_and_clicks_through_the_grab(desk, plug):
    combined = plug("Keyboard with a stick", devices.KEYBOARD_WITH_POINTER)
    for distance in (-2000, 100):
        combined.emit(ecodes.EV_REL, ecodes.REL_X, distance)
        combined.emit(ecodes.EV_REL, ecodes.REL_Y, distance)
    offered(desk, "hel", "hello", combined)
    combined.keys("F1")
    combined.tap(ecodes.BTN_LEFT)
    wait_for(lambda: desk.app.clicks, [1])
    combined.keys(".")
    holds(desk, "hello .")


@pytest.mark.parametrize(
    ("events", "click"),
    [(devices.MOUSE, ecodes.BTN_LEFT), (devices.TOUCHPAD, ecodes.BTN_TOUCH)],
    ids=["mouse", "touchpad"],
)
def test_click_ends_a_pick_without_a_grab(desk, plug, events, click):
    desk.rig.command("seat - cursor set 500 100")
    pointer = plug("Pointer", events, grabbed=False)
    wait_for(lambda: pointer.path in open_files(key_process(desk)))
    offered(desk, "hel", "hello")
    desk.keys("F1")
    holds(desk, "hello ")
    pointer.tap(click)
    desk.keys(".")
    holds(desk, "hello .")
    assert not pointer.is_grabbed()


def test_stalled_compositor_gets_a_long_run_of_keys_whole(desk):
    text = "the quick brown fox jumps over the lazy dog " * 3
    desk.rig.sway.send_signal(signal.SIGSTOP)
    try:
        desk.keys(*text)
    finally:
        desk.rig.sway.send_signal(signal.SIGCONT)
    holds(desk, text)


def test_kernels_own_frames_count_as_a_drivers_do(desk, plug):
    """It ends a repeat, and the releases at a suspend, with a SYN_REPORT of 1 and not 0."""
    keyboard = plug("USB keyboard")
    keyboard.down("Control_L")
    wait_for(lambda: desk.app.down, [ecodes.KEY_LEFTCTRL])
    keyboard.emit(ecodes.EV_KEY, ecodes.KEY_LEFTCTRL, 0, report=1)
    wait_for(lambda: desk.app.down, [])


def test_no_key_sticks_after_the_kernels_buffer_overflows(monkeypatch):
    down = set()

    def key(_, code, value):
        (down.add if value else down.discard)(code)

    def read_then_release(fd):
        events = read_events(fd)
        keyboard.up("b")  # the kernel drops this when it is asked which keys are down
        return events

    listener = Mock(key=key, wants=lambda _: False)
    with devices.Device("Flooded") as keyboard:
        device, abilities = open_device(keyboard.path, bool)
        device.grab()  # from the desktop
        reader = source.Source(device, abilities, listener)
        keyboard.down("Control_L")
        reader.read()
        assert down == {ecodes.KEY_LEFTCTRL}
        keyboard.up("Control_L")
        keyboard.down("Shift_L")
        keyboard.keys(*"a" * 20)
        keyboard.down("b")
        monkeypatch.setattr(source, "read_events", read_then_release)
        reader.read()
        reader.close()
    assert down == {ecodes.KEY_LEFTSHIFT}


def test_remapper_behind_us_remaps_each_key_once(desk):
    with contextlib.closing(devices.Remapper()) as remapper:
        remapper.take(*devices.find(desk.typist.name, twin=True))
        wait_for(remapper.output.is_grabbed)
        assert access.other_remappers() == ["Remapper"]
        offered(desk, "hel", "hello")
        desk.keys("F9")
        holds(desk, "hello ")
        assert remapper.count == 8

        remapper.take(*devices.find("Remapper", twin=True))  # now each key would go round
        desk.keys(*"abc")
        holds(desk, "hello abc")
        assert not remapper.output.is_grabbed()
        assert remapper.count == 8 + 6 + 2
    wait_for(lambda: devices.find("Remapper", twin=True), [])


def test_panic_chord_lets_go_and_keys_held_at_a_start_or_stop_never_stick(desk):
    keyboard = desk.typist
    for name in ("Shift_L", "Shift_R", "Escape"):
        keyboard.down(name)
    wait_for(keyboard.is_grabbed, False)
    for name in ("Shift_L", "Shift_R", "Escape"):
        keyboard.up(name)
    wait_for(lambda: "Shift keys and Esc" in desk.daemon.status["reason"])
    keyboard.keys("a")
    holds(desk, "a")

    keyboard.down("Control_L")
    os.kill(key_process(desk), signal.SIGSTOP)  # the daemon replaces it
    wait_for(lambda: desk.daemon.field, "prose")
    wait_for(lambda: devices.find(keyboard.name, twin=True))
    time.sleep(3 * SETTLE_SECONDS)  # the guest's clock stands still while the host is busy
    assert not keyboard.is_grabbed()
    keyboard.up("Control_L")
    wait_for(keyboard.is_grabbed)
    wait_for(lambda: desk.app.down, [])

    keyboard.down("Control_L")
    wait_for(lambda: desk.app.down, [ecodes.KEY_LEFTCTRL])
    desk.kill()
    wait_for(lambda: desk.app.down, [])
    keyboard.up("Control_L")
    keyboard.keys("b")
    holds(desk, "ab")
