"""Game controllers' buttons through Raw Input, which needs no polling and no focus.

USB switch interfaces show up as joysticks. `Pad1` is the device's first button.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import ctypes
import struct
from collections.abc import Callable
from ctypes import byref, sizeof
from ctypes.wintypes import MSG, UINT, ULONG, USHORT

from foretype_platform.events import Switched, now
from foretype_platform.windows.win32 import RAWINPUTDEVICE, RAWINPUTHEADER, hid, user32

WM_INPUT_DEVICE_CHANGE, WM_INPUT, GIDC_REMOVAL = 0xFE, 0xFF, 2
DESKTOP_PAGE, BUTTON_PAGE, JOYSTICK, GAME_PAD = 1, 9, 4, 5
RIDEV_INPUTSINK, RIDEV_DEVNOTIFY = 0x100, 0x2000
RID_INPUT, RIDI_PREPARSEDDATA = 0x10000003, 0x20000005
HIDP_INPUT, HIDP_STATUS_SUCCESS = 0, 0x00110000
HWND_MESSAGE = -3
RAWHID = struct.Struct("II")
MAX_BUTTONS = 128


class Pads:
    """Make it on the thread whose messages it is to be shown."""

    def __init__(self, report: Callable[[Switched], None]) -> None:
        self._report = report
        self._down: dict[int, set[int]] = {}
        window = user32.CreateWindowExW(0, "STATIC", "", 0, 0, 0, 0, 0, HWND_MESSAGE, 0, 0, 0)
        flags = RIDEV_INPUTSINK | RIDEV_DEVNOTIFY
        kinds = [RAWINPUTDEVICE(DESKTOP_PAGE, use, flags, window) for use in (JOYSTICK, GAME_PAD)]
        user32.RegisterRawInputDevices((RAWINPUTDEVICE * 2)(*kinds), 2, sizeof(RAWINPUTDEVICE))

    def hear(self, message: MSG) -> None:
        if message.message == WM_INPUT:
            self._read(message.lParam)
        elif message.message == WM_INPUT_DEVICE_CHANGE and message.wParam == GIDC_REMOVAL:
            self.update(message.lParam, set())

    def update(self, device: int, down: set[int]) -> None:
        before, self._down[device] = self._down.get(device, set()), down
        for button in sorted(before ^ down):
            self._report(Switched(now(), f"Pad{button}", button in down))

    def _read(self, handle: int) -> None:
        header_size = sizeof(RAWINPUTHEADER)
        data = _fetch(lambda *to: user32.GetRawInputData(handle, RID_INPUT, *to, header_size))
        if len(data) < header_size + RAWHID.size:
            return
        device = RAWINPUTHEADER.from_buffer_copy(data).hDevice
        layout = _fetch(lambda *to: user32.GetRawInputDeviceInfoW(device, RIDI_PREPARSEDDATA, *to))
        size, count = RAWHID.unpack_from(data, header_size)
        for index in range(count if layout else 0):
            report = data[header_size + RAWHID.size + index * size :][:size]
            buttons, found = (USHORT * MAX_BUTTONS)(), ULONG(MAX_BUTTONS)
            status = hid.HidP_GetUsages(
                HIDP_INPUT, BUTTON_PAGE, 0, buttons, byref(found), layout, report, size
            )
            if status == HIDP_STATUS_SUCCESS:  # other reports hold only the sticks
                self.update(device, set(buttons[: found.value]))


def _fetch(get: Callable[[object, object], int]) -> bytes:
    """Raw Input's way: ask once for the size, and again for the data."""
    size = UINT()
    get(None, byref(size))
    buffer = ctypes.create_string_buffer(size.value)
    return buffer.raw if get(buffer, byref(size)) > 0 else b""
