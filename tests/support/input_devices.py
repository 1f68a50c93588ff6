"""Input devices for the tests that run in the virtual machine."""

import contextlib
import json
import threading
import time
from functools import cache
from pathlib import Path

from evdev import AbsInfo, InputDevice, UInput, ecodes, list_devices

from foretype_platform.evdev.access import OWN_PHYS
from foretype_platform.evdev.devices import SYN, read_events, write_events
from foretype_platform.evdev.speller import XKB_OFFSET
from foretype_platform.xkb import Keymap
from vm import PORTS
from x11_typist import Typist

KEYBOARD = {
    ecodes.EV_KEY: range(1, 248),
    ecodes.EV_LED: [ecodes.LED_NUML, ecodes.LED_CAPSL],
    ecodes.EV_REP: [],
}
MOUSE = {
    ecodes.EV_KEY: [ecodes.BTN_LEFT, ecodes.BTN_RIGHT, ecodes.BTN_MIDDLE],
    ecodes.EV_REL: [ecodes.REL_X, ecodes.REL_Y],
}
KEYBOARD_WITH_POINTER = KEYBOARD | MOUSE | {ecodes.EV_KEY: [*range(1, 248), *MOUSE[ecodes.EV_KEY]]}
TOUCHPAD = {
    ecodes.EV_KEY: [ecodes.BTN_LEFT, ecodes.BTN_TOUCH, ecodes.BTN_TOOL_FINGER],
    ecodes.EV_ABS: [(axis, AbsInfo(0, 0, 1000, 0, 0, 10)) for axis in (ecodes.ABS_X, ecodes.ABS_Y)],
}
PEDAL = {ecodes.EV_KEY: [ecodes.KEY_F1]}
SWITCH_BOX = {ecodes.EV_KEY: [ecodes.BTN_TRIGGER, ecodes.BTN_THUMB]}
GAMEPAD = {
    ecodes.EV_KEY: [ecodes.BTN_SOUTH, ecodes.BTN_EAST],
    ecodes.EV_ABS: TOUCHPAD[ecodes.EV_ABS],
}

SCAN_CODES = {ecodes.KEY_LEFT: 0xCB, ecodes.KEY_RIGHT: 0xCD, ecodes.KEY_DELETE: 0xD3}
"""Where they differ from evdev's codes, as they don't for the main keys."""


class Keys(Typist):
    """A typist on a device of the kernel's. `set` takes evdev's codes."""

    def __init__(self):
        self.keymap, self.group = Keymap.from_names("us"), 0

    def send(self, code, down, flush=True):
        self.set(code - XKB_OFFSET, down)

    def flush(self):
        pass

    def tap(self, code):
        self.set(code, True)
        self.set(code, False)

    def lights(self):
        with contextlib.closing(InputDevice(self.path)) as device:
            return device.leds()

    def is_grabbed(self):
        """Asks without grabbing, which would disturb: a grabbed device ignores others' events."""
        with contextlib.closing(InputDevice(self.path)) as device:
            write_events(device.fd, [(ecodes.EV_SYN, ecodes.SYN_CONFIG, 1), SYN])
            return not read_events(device.fd)


class Device(Keys):
    """Plugged in when made, and unplugged when closed."""

    def __init__(self, name, events=KEYBOARD):
        super().__init__()
        self.name, self.is_closed = name, False
        self._uinput = UInput(events, name=name)
        self.path = self._uinput.device.path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.is_closed = True
        self._uinput.close()

    def set(self, code, down):
        self.emit(ecodes.EV_KEY, code, int(down))

    def emit(self, *event, report=0):
        write_events(self._uinput.fd, [event, (*SYN[:2], report)])
        time.sleep(0.002)  # the guest has one processor, and the readers need their turn


class MachineKeyboard(Keys):
    """The virtual machine's own PS/2 keyboard, pressed through QEMU's monitor."""

    name = "AT Translated Set 2 keyboard"

    def __init__(self):
        super().__init__()
        (self.path,) = find(self.name, twin=False)

    def set(self, code, down):
        key = {"type": "number", "data": SCAN_CODES.get(code, code)}
        _monitor("input-send-event", events=[{"type": "key", "data": {"down": down, "key": key}}])
        time.sleep(0.005)


class Remapper:
    """Like keyd: grabs each keyboard that it is told of, and gives F9 out as F1 on its own."""

    def __init__(self):
        self.output = Device("Remapper")
        self.count = 0
        self._taken = []

    def take(self, path):
        device = InputDevice(path)
        device.grab()
        self._taken.append(device)
        threading.Thread(target=self._remap, args=(device,), daemon=True).start()

    def close(self):
        for device in self._taken:
            device.ungrab()
        self.output.close()

    def _remap(self, device):
        with contextlib.closing(device), contextlib.suppress(OSError):
            for event in device.read_loop():
                if self.output.is_closed:
                    return
                if event.type == ecodes.EV_KEY:
                    self.count += 1
                    code = ecodes.KEY_F1 if event.code == ecodes.KEY_F9 else event.code
                    self.output.set(code, event.value)


def find(name, *, twin):
    """The nodes of the devices with a name: Foretype's stand-ins for them, or the real ones."""

    def fits(path):
        folder = Path("/sys/class/input", Path(path).name, "device")
        with contextlib.suppress(OSError):
            is_twin = (folder / "phys").read_text().strip() == OWN_PHYS
            return (folder / "name").read_text().strip() == name and is_twin == twin
        return False

    return list(filter(fits, list_devices()))


def _monitor(command, **arguments):
    port = _port()
    port.write(json.dumps({"execute": command, "arguments": arguments}).encode())
    while "return" not in (answer := json.loads(port.readline())):
        assert "error" not in answer, answer


@cache
def _port():
    port = (PORTS / "monitor").open("r+b", buffering=0)
    port.write(b'{"execute": "qmp_capabilities"}')
    while b'"return"' not in port.readline():
        pass
    return port
