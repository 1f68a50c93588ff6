"""The model file: a JSON header and plain arrays, mapped into memory and never executed.

magic | format version | CRC-32 of the rest | header length | header | arrays, 64-byte aligned
"""

import json
import mmap
import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from foretype_engine.arrays import Array, Arrays
from foretype_engine.errors import EngineError
from foretype_engine.replacing import replace

VERSION = 1
_MAGIC = b"FORETYPE"
_START = struct.Struct("<8sIII")
_ALIGNMENT = 64
_PIECE = 1 << 16
_TYPES = ("|u1", "|i1", "<u2", "<u4", "<u8", "<f2", "<f4", "<f8")


def write(path: Path, facts: Mapping[str, Any], arrays: Arrays) -> None:
    """Write the whole file or, if anything interrupts, leave `path` as it was."""
    places = {}
    body = bytearray()
    for name, array in arrays.items():
        places[name] = {"type": array.dtype.str, "shape": array.shape, "offset": len(body)}
        body += array.tobytes() + bytes(-array.nbytes % _ALIGNMENT)
    header = json.dumps({"facts": facts, "arrays": places}).encode()
    header += b" " * (-(_START.size + len(header)) % _ALIGNMENT)
    start = _START.pack(_MAGIC, VERSION, zlib.crc32(body, zlib.crc32(header)), len(header))
    replace(path, [start, header, body])


def read(path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    """The facts and the read-only arrays that `write` was given."""
    try:
        with path.open("rb") as file:
            start = file.read(_START.size)
            if len(start) < _START.size or not start.startswith(_MAGIC):
                raise EngineError(f"{path}: not a Foretype model; `foretype train` makes one")
            found = 0
            # Read rather than mapped, so that the parts that are never used take no memory.
            while piece := file.read(_PIECE):
                found = zlib.crc32(piece, found)
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise EngineError(f"{path}: can't open the model: {error.strerror}") from None
    _, version, checksum, header_length = _START.unpack(start)
    if version != VERSION:
        raise EngineError(
            f"{path}: model format {version}, but this Foretype reads {VERSION}; train it again"
        )
    damaged = EngineError(f"{path}: the model is damaged or cut short")
    if found != checksum:
        raise damaged
    body = _START.size + header_length
    try:
        header = json.loads(data[_START.size : body])
        arrays, offset = {}, 0
        for name, place in header["arrays"].items():
            if place["type"] not in _TYPES or place["offset"] != offset or -1 in place["shape"]:
                raise damaged
            array = arrays[name] = np.ndarray(place["shape"], place["type"], data, body + offset)
            offset += array.nbytes + -array.nbytes % _ALIGNMENT
        if body % _ALIGNMENT or body + offset != len(data):
            raise damaged
        return {**header["facts"]}, arrays
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise damaged from None
