"""The Win32 functions and structures that we call, declared so that no handle is cut to 32 bits."""

import ctypes
import sys
from ctypes import POINTER, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, POINT, RECT, SHORT, UINT, WORD
from typing import Any

assert sys.platform == "win32"

# Private copies, since pynput and pystray declare their own types on the shared `windll`.
user32 = ctypes.WinDLL("user32", use_last_error=True)
kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
advapi32 = ctypes.WinDLL("advapi32", use_last_error=True)
hid = ctypes.WinDLL("hid")

P = c_void_p
WinEventProc = ctypes.WINFUNCTYPE(None, HANDLE, DWORD, HWND, LONG, LONG, DWORD, DWORD)

SIGNATURES: list[tuple[Any, ...]] = [
    (user32.ClientToScreen, BOOL, HWND, P),
    (user32.CreateWindowExW, HWND, DWORD, P, P, DWORD, *[c_int] * 4, HWND, P, P, P),
    (user32.GetAncestor, HWND, HWND, UINT),
    (user32.GetAsyncKeyState, SHORT, c_int),
    (user32.GetForegroundWindow, HWND),
    (user32.GetKeyboardLayout, HANDLE, DWORD),
    (user32.GetMonitorInfoW, BOOL, HANDLE, P),
    (user32.GetRawInputData, c_int, HANDLE, UINT, P, P, UINT),
    (user32.GetRawInputDeviceInfoW, c_int, HANDLE, UINT, P, P),
    (user32.GetWindowDpiAwarenessContext, HANDLE, HWND),
    (user32.GetWindowLongW, DWORD, HWND, c_int),
    (user32.GetWindowRect, BOOL, HWND, P),
    (user32.GetWindowThreadProcessId, DWORD, HWND, P),
    (user32.InternalGetWindowText, c_int, HWND, P, c_int),
    (user32.LogicalToPhysicalPointForPerMonitorDPI, BOOL, HWND, P),
    (user32.MonitorFromWindow, HANDLE, HWND, DWORD),
    (user32.RealGetWindowClassW, UINT, HWND, P, UINT),
    (user32.SendMessageTimeoutW, c_ssize_t, HWND, UINT, P, P, UINT, UINT, P),
    (user32.SetThreadDpiAwarenessContext, HANDLE, HANDLE),
    (user32.SetWinEventHook, HANDLE, DWORD, DWORD, HANDLE, WinEventProc, DWORD, DWORD, DWORD),
    (user32.ToUnicodeEx, c_int, UINT, UINT, P, P, c_int, UINT, HANDLE),
    (user32.VkKeyScanExW, SHORT, WORD, HANDLE),
    (user32.WindowFromPoint, HWND, POINT),
    (kernel32.CloseHandle, BOOL, HANDLE),
    (kernel32.CreateEventW, HANDLE, P, BOOL, BOOL, P),
    (kernel32.GetCurrentProcess, HANDLE),
    (kernel32.GetTickCount, DWORD),
    (kernel32.OpenEventW, HANDLE, DWORD, BOOL, P),
    (kernel32.OpenProcess, HANDLE, DWORD, BOOL, DWORD),
    (kernel32.QueryFullProcessImageNameW, BOOL, HANDLE, DWORD, P, P),
    (kernel32.SetEvent, BOOL, HANDLE),
    (kernel32.SetPriorityClass, BOOL, HANDLE, DWORD),
    (advapi32.GetSidSubAuthority, POINTER(DWORD), P, DWORD),
    (advapi32.GetTokenInformation, BOOL, HANDLE, c_int, P, DWORD, P),
    (advapi32.OpenProcessToken, BOOL, HANDLE, DWORD, P),
]
for function, result, *arguments in SIGNATURES:
    function.restype, function.argtypes = result, arguments


class KEYBDINPUT(ctypes.Structure):
    _fields_ = (
        ("wVk", WORD),
        ("wScan", WORD),
        ("dwFlags", DWORD),
        ("time", DWORD),
        ("dwExtraInfo", c_size_t),
    )


class MOUSEINPUT(ctypes.Structure):
    _fields_ = (
        ("dx", LONG),
        ("dy", LONG),
        ("mouseData", DWORD),
        ("dwFlags", DWORD),
        ("time", DWORD),
        ("dwExtraInfo", c_size_t),
    )


class INPUT(ctypes.Structure):
    class _Either(ctypes.Union):
        _fields_ = (("mi", MOUSEINPUT), ("ki", KEYBDINPUT))

    _anonymous_ = ("either",)
    _fields_ = (("type", DWORD), ("either", _Either))


class GUITHREADINFO(ctypes.Structure):
    _fields_ = (
        ("cbSize", DWORD),
        ("flags", DWORD),
        ("hwndActive", HWND),
        ("hwndFocus", HWND),
        ("hwndCapture", HWND),
        ("hwndMenuOwner", HWND),
        ("hwndMoveSize", HWND),
        ("hwndCaret", HWND),
        ("rcCaret", RECT),
    )


class LASTINPUTINFO(ctypes.Structure):
    _fields_ = (("cbSize", UINT), ("dwTime", DWORD))


class MONITORINFO(ctypes.Structure):
    _fields_ = (("cbSize", DWORD), ("rcMonitor", RECT), ("rcWork", RECT), ("dwFlags", DWORD))


class RAWINPUTDEVICE(ctypes.Structure):
    _fields_ = (("usUsagePage", WORD), ("usUsage", WORD), ("dwFlags", DWORD), ("hwndTarget", HWND))


class RAWINPUTHEADER(ctypes.Structure):
    _fields_ = (("dwType", DWORD), ("dwSize", DWORD), ("hDevice", HANDLE), ("wParam", c_size_t))
