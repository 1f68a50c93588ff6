"""The private channel on Windows: a named pipe that only its owner, on this machine, may open."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import _winapi
import contextlib
import ctypes
import os
from ctypes import byref, c_void_p, sizeof
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPWSTR
from multiprocessing.connection import PipeConnection

from foretype.control.interface import AlreadyRunning, NoAnswer, NotRunning

advapi32, kernel32 = ctypes.WinDLL("advapi32"), ctypes.WinDLL("kernel32")

CURRENT_PROCESS, TOKEN_QUERY, TOKEN_USER = HANDLE(-1), 0x8, 1
SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION = 6, 1
PIPE_REJECT_REMOTE_CLIENTS = 0x8
ANONYMOUS = 0x100000  # SECURITY_SQOS_PRESENT alone: the pipe's server can't act as its client
BUFFER_BYTES = 8192
BUSY_TRIES, BUSY_MS = 50, 100


class SECURITY_ATTRIBUTES(ctypes.Structure):
    _fields_ = (("nLength", DWORD), ("lpSecurityDescriptor", c_void_p), ("bInheritHandle", BOOL))


def current_user() -> str:
    token, user = HANDLE(), (c_void_p * 32)()
    advapi32.OpenProcessToken(CURRENT_PROCESS, TOKEN_QUERY, byref(token))
    advapi32.GetTokenInformation(token, TOKEN_USER, user, sizeof(user), byref(DWORD()))
    kernel32.CloseHandle(token)
    return _sid_text(c_void_p(user[0]))


def address() -> str:
    session = DWORD()
    kernel32.ProcessIdToSessionId(os.getpid(), byref(session))
    return rf"\\.\pipe\foretype-{current_user()}-{session.value}"


def owner_only() -> SECURITY_ATTRIBUTES:
    user, descriptor = current_user(), c_void_p()
    rule = f"O:{user}D:P(A;;GA;;;{user})"
    if not advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW(
        rule, 1, byref(descriptor), None
    ):
        raise ctypes.WinError()
    return SECURITY_ATTRIBUTES(sizeof(SECURITY_ATTRIBUTES), descriptor, False)


def _sid_text(sid: c_void_p) -> str:
    text = LPWSTR()
    advapi32.ConvertSidToStringSidW(sid, byref(text))
    result = text.value or ""
    kernel32.LocalFree(text)
    return result


def _owner(pipe: int) -> str:
    owner, descriptor = c_void_p(), c_void_p()
    wanted = (SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, byref(owner), None, None, None)
    advapi32.GetSecurityInfo(HANDLE(pipe), *wanted, byref(descriptor))
    result = _sid_text(owner) if owner else ""
    kernel32.LocalFree(descriptor)
    return result


def _exists() -> bool:
    return bool(kernel32.WaitNamedPipeW(address(), 1))


class Listener:
    def __init__(self) -> None:
        self._security = owner_only()
        self._closed = False
        try:
            if _exists():  # Wine ignores the flag below
                raise AlreadyRunning
            self._waiting = self._new_end(_winapi.FILE_FLAG_FIRST_PIPE_INSTANCE)
        except PermissionError:
            raise AlreadyRunning from None

    def accept(self) -> PipeConnection:
        with contextlib.suppress(BrokenPipeError):  # the client has left, as the first read shows
            _winapi.ConnectNamedPipe(self._waiting, overlapped=True).GetOverlappedResult(True)
        if self._closed:
            raise OSError("closed")
        end, self._waiting = self._waiting, self._new_end(0)
        return PipeConnection(end)

    def close(self) -> None:
        self._closed = True
        _winapi.CloseHandle(self._waiting)

    def _new_end(self, flags: int) -> int:
        return _winapi.CreateNamedPipe(
            address(),
            _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_OVERLAPPED | flags,
            _winapi.PIPE_TYPE_MESSAGE | _winapi.PIPE_READMODE_MESSAGE | PIPE_REJECT_REMOTE_CLIENTS,
            _winapi.PIPE_UNLIMITED_INSTANCES,
            BUFFER_BYTES,
            BUFFER_BYTES,
            0,
            ctypes.addressof(self._security),
        )


def _open() -> int:
    access, flags = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, _winapi.FILE_FLAG_OVERLAPPED
    for _ in range(BUSY_TRIES):
        try:
            return _winapi.CreateFile(
                address(), access, 0, 0, _winapi.OPEN_EXISTING, flags | ANONYMOUS, 0
            )
        except OSError as error:
            if error.winerror != _winapi.ERROR_PIPE_BUSY:
                raise NotRunning from None
        kernel32.WaitNamedPipeW(address(), BUSY_MS)
    raise NoAnswer


def connect() -> PipeConnection:
    end = _open()
    connection = PipeConnection(end)
    if _owner(end) != current_user():  # another user took the name first
        connection.close()
        raise NotRunning
    _winapi.SetNamedPipeHandleState(end, _winapi.PIPE_READMODE_MESSAGE, None, None)
    return connection
