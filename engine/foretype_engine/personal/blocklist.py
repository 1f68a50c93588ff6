"""Forgotten words, kept as salted hashes so that the store doesn't spell them."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from foretype_engine.replacing import replace

SALT_BYTES = HASH_BYTES = 16
# A copy beside the store, so that damage to that brings no forgotten word back.
SPARE_NAME = "forgotten.hashes"
_LONGEST_CLITIC = 2  # l', qu', 's, 're


def words_in(token: str) -> set[str]:
    """Forgetting any of these forgets the token: `zoë` is in `zoë's`, and `anne` in `d'anne`."""
    if "'" not in token or token.endswith("'t") or " " in token:  # `don` isn't in `don't`
        return {token}
    parts = [part for part in token.split("'") if len(part) > _LONGEST_CLITIC]
    return {token, token.removesuffix("'s"), *parts}


class BlockList:
    """One salt serves a store. An import can bring another store's."""

    def __init__(self, entries: Iterable[tuple[bytes, bytes]] = ()) -> None:
        self._hashes: dict[bytes, set[bytes]] = {}
        for salt, digest in entries:
            self._hashes.setdefault(salt, set()).add(digest)

    def __bool__(self) -> bool:
        return bool(self._hashes)

    def __contains__(self, word: object) -> bool:
        return bool(self._hashes and isinstance(word, str) and self.matches(word))

    def matches(self, word: str) -> list[tuple[bytes, bytes]]:
        """The entries that block a folded word."""
        return [
            (salt, digest)
            for salt, hashes in self._hashes.items()
            for spelling in words_in(word)
            if (digest := _digest(spelling, salt)) in hashes
        ]

    def add(self, word: str) -> tuple[bytes, bytes]:
        salt = next(iter(self._hashes), None) or os.urandom(SALT_BYTES)
        digest = _digest(word, salt)
        self._hashes.setdefault(salt, set()).add(digest)
        return salt, digest


def read_spare(store: Path) -> list[tuple[bytes, bytes]]:
    data, size = b"", SALT_BYTES + HASH_BYTES
    with suppress(OSError):
        data = store.with_name(SPARE_NAME).read_bytes()
    entries = (data[start : start + size] for start in range(0, len(data) - size + 1, size))
    return [(entry[:SALT_BYTES], entry[SALT_BYTES:]) for entry in entries]


def write_spare(store: Path, entries: list[tuple[bytes, bytes]]) -> None:
    if not entries:
        store.with_name(SPARE_NAME).unlink(missing_ok=True)
    elif entries != read_spare(store):
        replace(store.with_name(SPARE_NAME), map(b"".join, entries), mode=0o600)


def _digest(word: str, salt: bytes) -> bytes:
    data = word.encode(errors="replace")
    return hashlib.blake2b(data, digest_size=HASH_BYTES, key=salt).digest()
