"""One message on the pipe: its length, then its pickle. Both ends are our own processes."""

import pickle
import struct
from dataclasses import dataclass

HEADER = struct.Struct("<I")


@dataclass(frozen=True, slots=True)
class Ready:
    """The key process hears keys."""


@dataclass(frozen=True, slots=True)
class Failed:
    """The key process can't work here, and starting it again would not help."""

    message: str


def pack(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def unpack(body: bytes) -> object:
    return pickle.loads(body)
