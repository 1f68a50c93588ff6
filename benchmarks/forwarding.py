"""How long the evdev back end holds a key, and whether a flood of keys comes out whole.

Runs the real key process (decoding, gate, pacing and reports to the daemon) on the native CPU. Two
FIFOs stand in for the keyboard and for uinput, so it needs no rights and types nothing. The peer
is `cat` between the same FIFOs, which is the cost of passing through any process.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from evdev import ecodes

from foretype_platform.evdev.devices import DOWN, SYN, UP, Abilities, read_events, write_events
from foretype_platform.evdev.router import Router
from foretype_platform.evdev.source import Source
from foretype_platform.evdev.twin import Twin
from foretype_platform.events import Claim, Pressed, Reply
from foretype_platform.keyloop import obey, serve_async
from foretype_platform.link.child import Daemon
from foretype_platform.link.parent import KeyProcess

LETTERS = [*range(ecodes.KEY_Q, ecodes.KEY_P + 1), *range(ecodes.KEY_A, ecodes.KEY_L + 1)]
CLAIM = Claim(frozenset({"F1", "F2", "F3", "F4", "F5", "Tab", "Escape"}))
KEYMAP = """xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us+inet(evdev)" };
};"""
PAUSE_SECONDS = 0.002  # long enough for the forwarder to fall asleep, as between real keys


async def key_process(daemon: Daemon, keyboard: str, output: str) -> None:
    device = SimpleNamespace(
        fd=os.open(keyboard, os.O_RDONLY | os.O_NONBLOCK),
        name="FIFO",
        path=keyboard,
        leds=list,
        active_keys=list,
        grab=lambda: None,
    )
    twin = Twin(cast(Any, SimpleNamespace(fd=os.open(output, os.O_WRONLY))))
    soon = asyncio.get_running_loop().call_soon
    compositor = SimpleNamespace(when_caught_up=soon, repeat_delay_ms=float("inf"))
    router = Router(KEYMAP, cast(Any, compositor), twin, daemon.send)
    source = Source(cast(Any, device), Abilities(frozenset(LETTERS)), router)
    source.twin = twin
    router.add(source)
    daemon.ready()
    await obey(daemon, lambda reply: router.reply(cast(Reply, reply)))


def strokes(count: int) -> list[tuple[int, int, int]]:
    codes = random.Random(0).choices(LETTERS, k=count // 2)
    return [(ecodes.EV_KEY, code, value) for code in codes for value in (DOWN, UP)]


def latencies(keyboard: int, output: int, count: int) -> list[float]:
    times = []
    for event in strokes(count):
        time.sleep(PAUSE_SECONDS)
        start = time.perf_counter()
        write_events(keyboard, [event, SYN])
        read_events(output)
        times.append((time.perf_counter() - start) * 1000)
    return sorted(times)


def flood(keyboard: int, output: int, count: int) -> tuple[bool, float]:
    """Whether all came out in order, and how many a second."""
    sent, got = strokes(count), list[tuple[int, int, int]]()

    def send() -> None:
        for event in sent:
            write_events(keyboard, [event, SYN])

    start = time.perf_counter()
    threading.Thread(target=send, daemon=True).start()
    while len(got) < len(sent):
        got += [event for event in read_events(output) if event != SYN]
    return got == sent, len(sent) / (time.perf_counter() - start)


async def measure(folder: Path, timed: int, flooded: int) -> bool:
    names = [str(folder / "keyboard"), str(folder / "output")]
    for name in names:
        os.mkfifo(name)
    keyboard, output = (os.open(name, os.O_RDWR) for name in names)
    cat = subprocess.Popen(["cat"], stdin=keyboard, stdout=output)
    peer = latencies(keyboard, output, timed)
    cat.kill()
    cat.wait()

    os.environ["PYTHONPATH"] = str(Path(__file__).parent)
    process, ready = KeyProcess(Path(__file__).stem, "--key-process", *names), asyncio.Event()

    def answer(event: object) -> None:
        if isinstance(event, Pressed):
            process.send(Reply(event.serial, CLAIM))

    running = asyncio.create_task(process.run(answer, ready.set))
    await asyncio.wait_for(ready.wait(), 60)
    ours = await asyncio.to_thread(latencies, keyboard, output, timed)
    whole, rate = await asyncio.to_thread(flood, keyboard, output, flooded)
    running.cancel()
    await asyncio.wait([running])

    for name, times in (("cat", peer), ("foretype", ours)):
        median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
        print(f"{name:9} median {median:.3f} ms, p99 {p99:.3f} ms, over {len(times):,} events")
    print(
        f"{flooded:,} events {'whole and in order' if whole else 'GARBLED'}, {rate:,.0f} a second"
    )
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timed", type=int, default=5000, help="events to time one by one")
    parser.add_argument("--flood", type=int, default=100_000, help="events to send at once")
    parser.add_argument("--key-process", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.key_process:
        serve_async(lambda daemon: key_process(daemon, *options.key_process))
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder), options.timed, options.flood)))


if __name__ == "__main__":
    main()
