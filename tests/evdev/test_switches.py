import asyncio

import pytest
from evdev import ecodes

import input_devices as devices
import processes
from drivers.wayland import Driver
from foretype_platform.evdev.pads import watch_pads
from waiting import wait_for
from writing import holds, offered

pytestmark = pytest.mark.evdev

SCAN_THE_LIST = '[switches]\nselect = "Button3"\nstep = "z"\nmethod = "step"\nscan = "list"\n'


@pytest.mark.parametrize("events", [devices.SWITCH_BOX, devices.GAMEPAD], ids=["box", "gamepad"])
def test_controller_is_heard_kept_from_others_and_found_again(events):
    async def main():
        heard = asyncio.Queue()
        watching = asyncio.create_task(watch_pads(heard.put_nowait, lambda: frozenset({"Pad2"})))
        for _ in range(2):
            with await asyncio.to_thread(devices.Device, "Controller", events) as pad:
                await asyncio.to_thread(wait_for, pad.is_grabbed)
                pad.set(events[ecodes.EV_KEY][1], True)
                pressed = await heard.get()
            released = await heard.get()  # by the unplugging
            assert [(e.name, e.down) for e in (pressed, released)] == [
                ("Pad2", True),
                ("Pad2", False),
            ]
        watching.cancel()

    asyncio.run(main())


def test_switches_beside_ibus_are_read_through_evdev(desktop, plug):
    desktop.kill()
    rig, plain = desktop.rig, dict(desktop.rig.env)
    rig.start_ibus()
    desk = Driver(rig, desktop.typist, "ibus", outside="fields")
    try:
        desk.begin(SCAN_THE_LIST)
        mouse = plug("Switch interface", devices.MOUSE)
        wait_for(desk.typist.is_grabbed)
        desk.key_processes = processes.children(desk.daemon.process.pid)

        desk.app.open("button")  # where IBus hears nothing
        desk.keys("z", "x")
        wait_for(lambda: desk.app.pressed, [ecodes.KEY_X])

        desk.open("prose")
        offered(desk, "hel", "hello")
        highlight = desk.daemon.popup["highlight"]
        desk.keys("z")
        wait_for(lambda: desk.daemon.popup["highlight"], highlight + 1)
        mouse.tap(ecodes.BTN_RIGHT)
        holds(desk, "help ")
        assert desk.app.clicks == []
    finally:
        desk.kill()
        rig.end(desk.app.process)
        rig.end(rig.ibus)
        rig.env = plain
