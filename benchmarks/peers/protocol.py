"""Makes another predictor speak the protocol of `foretype serve`.

The adapters run under the system's Python, where the peers' Debian packages live.
"""

import json
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

_PREFIX = re.compile(r"(?:[^\W\d_]+(?:'[^\W\d_]*)*)?$")


class Peer(Protocol):
    def predict(self, context: str, prefix: str, count: int) -> list[str]: ...

    def learn(self, text: str) -> None: ...


def serve(start: Callable[[Path], Peer]) -> None:
    """Starts the peer in an empty home folder, and answers requests until the input ends."""
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the peers print to standard output
    with _empty_home() as home:
        peer = start(home)
        for line in sys.stdin.buffer:
            request = json.loads(line)
            reply: dict[str, object] = {"ok": True}
            if "learn" in request:
                peer.learn(request["learn"])
            else:
                reply = {"suggestions": _suggest(peer, request["text"], request["count"])}
            print(json.dumps(reply), file=replies, flush=True)


def _suggest(peer: Peer, text: str, count: int) -> list[dict[str, object]]:
    match = _PREFIX.search(text[-60:])
    prefix = match[0] if match else ""
    words = peer.predict(text[: len(text) - len(prefix)], prefix, count)
    return [{"text": word, "replaces": len(prefix)} for word in words[:count]]


@contextmanager
def _empty_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        for kind in ("DATA", "CONFIG", "CACHE"):
            os.environ[f"XDG_{kind}_HOME"] = str(Path(home, kind.lower()))
        yield Path(home)
