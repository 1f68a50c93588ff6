"""Drives any program that speaks the protocol of `foretype serve`, and times its answers."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from foretype_engine.suggestion import Suggestion

FORETYPE = [str(Path(sys.executable).with_name("foretype")), "serve"]
PEERS = {
    name: ["/usr/bin/python3", str(Path(__file__).parent / "peers" / f"{script}_server.py")]
    for name, script in [
        ("presage", "presage"),
        ("onboard", "onboard"),
        ("typing-booster", "typing_booster"),
    ]
}


class Client:
    """An `Assistant` for the simulated typists. `seconds` holds each list's round trip."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies, self.pid = process.stdin, process.stdout, process.pid
        self.seconds: list[float] = []

    def suggest(self, text: str, count: int) -> list[Suggestion]:
        started = time.perf_counter()
        reply = self.ask(text=text, count=count)
        self.seconds.append(time.perf_counter() - started)
        return [Suggestion(found["text"], found["replaces"]) for found in reply["suggestions"]]

    def learn(self, text: str) -> None:
        self.ask(learn=text)

    def ask(self, **request: object) -> Any:
        print(json.dumps(request), file=self._requests, flush=True)
        reply = json.loads(self._replies.readline() or '{"error": "it ended without answering"}')
        if "error" in reply:
            raise SystemExit(f"The server failed: {reply['error']}")
        return reply


@contextmanager
def serving(command: Sequence[str]) -> Iterator[Client]:
    """A new server that has learned nothing and has finished starting."""
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "FORETYPE_HOME": home},
        ) as process,
    ):
        client = Client(process)
        client.ask(text="", count=5)
        yield client
