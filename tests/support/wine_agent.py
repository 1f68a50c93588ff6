"""Runs under Wine, for tests outside it. A line in names a function; a line out is its result.

It also owns a window with one edit control of each kind.
"""

import ctypes
import json
import os
import subprocess
import sys
import threading
import winreg
from ctypes import byref, wintypes

from foretype.control import client
from foretype.errors import UserError
from foretype_platform.windows import focus, inputs, keynames, watcher
from foretype_platform.windows.win32 import user32

WS_VISIBLE, WS_CHILD, WS_BORDER, WS_OVERLAPPEDWINDOW = 0x10000000, 0x40000000, 0x800000, 0xCF0000
WM_SETTEXT, WM_GETTEXT, WM_APP = 0xC, 0xD, 0x8000
EM_SETSEL, EM_SETPASSWORDCHAR = 0xB1, 0xCC
EDITS = {
    "prose": ("EDIT", 0x1044),
    "other": ("EDIT", 0x1044),
    "line": ("EDIT", 0x80),
    "secret": ("EDIT", 0xA0),
}
controls = {}
seen = []
"""The keys that our window has got: the virtual key, whether it went down, and whether Ctrl was."""


def own_window(made):
    style = WS_OVERLAPPEDWINDOW | WS_VISIBLE
    top = user32.CreateWindowExW(0, "#32770", "Fields", style, 700, 40, 500, 480, 0, 0, 0, 0)
    for row, (name, (kind, style)) in enumerate(EDITS.items()):
        box = (10, 10 + 85 * row, 460, 75)
        style |= WS_CHILD | WS_VISIBLE | WS_BORDER
        controls[name] = user32.CreateWindowExW(0, kind, "", style, *box, top, 0, 0, 0)
    made.set()
    message = wintypes.MSG()
    while user32.GetMessageW(byref(message), None, 0, 0) > 0:
        if message.message == WM_APP:
            user32.SetFocus(message.hWnd)
        elif message.message in (0x100, 0x101, 0x104, 0x105):
            control = bool(user32.GetKeyState(keynames.CONTROL) & 0x8000)
            seen.append([message.wParam, not message.message & 1, control])
        user32.TranslateMessage(byref(message))
        user32.DispatchMessageW(byref(message))


def open_notepad():
    process = subprocess.Popen(["notepad"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    user32.WaitForInputIdle(int(process._handle), 60000)
    controls["notepad"] = user32.FindWindowExW(user32.FindWindowW("Notepad", None), 0, "Edit", None)
    return controls["notepad"]


def give_focus(name):
    window = controls[name]
    user32.PostMessageW(window, WM_APP, 0, 0)
    if arrived := focus.window() == window:
        user32.NotifyWinEvent(watcher.FOREGROUND, window, 0, 0)  # as Windows does and Wine doesn't
    return arrived


def box_of(name):
    return _box(controls[name])


def text(name):
    buffer = ctypes.create_unicode_buffer(30000)
    user32.SendMessageW(controls[name], WM_GETTEXT, len(buffer), buffer)
    return buffer.value.replace("\r\n", "\n")


def set_text(name, text):
    user32.SendMessageW(controls[name], WM_SETTEXT, 0, text.replace("\n", "\r\n"))
    user32.SendMessageW(controls[name], EM_SETSEL, 1 << 20, 1 << 20)
    seen.clear()


def show_password(shown=True):
    user32.SendMessageW(controls["secret"], EM_SETPASSWORDCHAR, 0 if shown else ord("*"), 0)


def keys_seen():
    return seen


def modifiers_down():
    return [code for code in keynames.MODIFIER_KEYS if user32.GetAsyncKeyState(code) < 0]


def send_keys(*strokes, tagged=False):
    """As an on-screen keyboard does. A stroke is text, or a virtual key and its direction."""
    records = []
    for stroke in strokes:
        records += inputs._text(stroke) if isinstance(stroke, str) else [inputs.key(*stroke)]
    for record in records:
        record.ki.dwExtraInfo = inputs.TAG if tagged else 0
    return inputs.send(records)


def windows_of(process):
    """The boxes of a process's visible windows."""
    return [_box(window) for window in _visible(process)]


def tray_icons():
    return _visible(focus.process_of(user32.GetDesktopWindow()))


def control(method, *args):
    try:
        return client.call(method, *args)
    except UserError:
        return None


def kill(process):
    os.kill(process, 9)


def registry(key, name):
    try:
        return winreg.QueryValueEx(winreg.OpenKey(winreg.HKEY_CURRENT_USER, key), name)[0]
    except FileNotFoundError:
        return None


def _visible(process):
    found = []

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def each(window, _):
        if focus.process_of(window) == process and user32.IsWindowVisible(window):
            found.append(window)
        return True

    user32.EnumWindows(each, 0)
    return found


def _box(window):
    box = wintypes.RECT()
    user32.GetWindowRect(window, byref(box))
    return [box.left, box.top, box.right, box.bottom]


if __name__ == "__main__":
    made = threading.Event()
    threading.Thread(target=own_window, args=(made,), daemon=True).start()
    made.wait()
    for line in sys.stdin:
        function, args, options = json.loads(line)
        print(json.dumps(globals()[function](*args, **options)), flush=True)
