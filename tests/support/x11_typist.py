"""Keys that come from Xvfb's own keyboard device, as hardware's do, and not from XTest's."""

import ctypes
import time
from ctypes import POINTER, byref, c_char_p, c_int, c_uint, c_ulong, c_void_p

from foretype_platform.keys import parse_key
from foretype_platform.xkb import Keymap
from foretype_platform.xkb.keymap import MASKS

_NAMES = {"\n": "Return", "\t": "Tab"}
_CORE_KEYBOARD = 0x100


class _DeviceInfo(ctypes.Structure):
    _fields_ = (
        ("id", c_ulong),
        ("type", c_ulong),
        ("name", c_char_p),
        ("classes", c_int),
        ("use", c_int),
        ("info", c_void_p),
    )


class Typist:
    """Each call goes out as one burst unless `gap` seconds are asked for between keys."""

    def __init__(self, rig):
        self._rig = rig
        self._x, xi, self._xtest = map(ctypes.CDLL, ("libX11.so.6", "libXi.so.6", "libXtst.so.6"))
        self._x.XOpenDisplay.restype = xi.XOpenDevice.restype = c_void_p
        xi.XListInputDevices.restype = POINTER(_DeviceInfo)
        self._display = c_void_p(self._x.XOpenDisplay(rig.env["DISPLAY"].encode()))
        count = c_int()
        devices = xi.XListInputDevices(self._display, byref(count))[: count.value]
        (number,) = (device.id for device in devices if device.name == b"Xvfb keyboard")
        self._device = c_void_p(xi.XOpenDevice(self._display, c_ulong(number)))
        self.keymap, self.group = Keymap.from_names("us"), 0

    def close(self):
        self._x.XCloseDisplay(self._display)

    def set_layout(self, layout, variant="", options=""):
        names = ["-layout", layout, "-variant", variant, "-option", "", "-option", options]
        self._rig.run("setxkbmap", *names)
        self.keymap, self.group = Keymap.from_names(layout, variant, options), 0

    def type(self, text, gap=0):
        self.keys(*(_NAMES.get(character, character) for character in text), gap=gap)

    def keys(self, *chords, gap=0):
        for chord in chords:
            codes = self._codes(chord)
            for code, down in [*((c, True) for c in codes), *((c, False) for c in codes[::-1])]:
                self.send(code, down, flush=False)
            if gap:
                self.flush()
                time.sleep(gap)
        self.flush()

    def down(self, name):
        self.send(self._codes(name)[-1], True)

    def up(self, name):
        self.send(self._codes(name)[-1], False)

    def send(self, code, down, flush=True):
        event = (c_uint(code), c_int(down), None, c_int(0), c_ulong(0))
        self._xtest.XTestFakeDeviceKeyEvent(self._display, self._device, *event)
        if flush:
            self.flush()

    def flush(self):
        self._x.XSync(self._display, 0)

    def pass_server_grabs(self):
        """As a real keyboard does, type even while another program has grabbed the server."""
        self._xtest.XTestGrabControl(self._display, 1)

    def lock_group(self, group):
        self._x.XkbLockGroup(self._display, _CORE_KEYBOARD, group)
        self.flush()
        self.group = group

    def switch_controls(self, mask, on):
        """Turn Sticky Keys and their like on or off."""
        self._x.XkbChangeEnabledControls(self._display, _CORE_KEYBOARD, mask, mask * on)
        self.flush()

    def modifiers(self):
        """The masks of the latched and of the locked modifiers."""
        state = (ctypes.c_ubyte * 32)()
        self._x.XkbGetState(self._display, _CORE_KEYBOARD, state)
        return state[8], state[9]

    def clear_modifiers(self):
        self._x.XkbLockModifiers(self._display, _CORE_KEYBOARD, 0xFF, 0)
        self.flush()

    def keys_down(self):
        """The key codes that the server takes to be down."""
        bits = (ctypes.c_ubyte * 32)()
        self._x.XQueryKeymap(self._display, bits)
        return [code for code in range(256) if bits[code // 8] >> code % 8 & 1]

    def _codes(self, chord):
        key = parse_key(chord)
        code, mods = self.keymap.find(key.name, self.group)
        mods |= sum(MASKS[name] for name in key.modifiers)
        held = [1 << bit for bit in range(8) if mods >> bit & 1]
        return [*(self.keymap.modifier_code(mask, self.group) for mask in held), code]
