"""How far the scan's ticks fall from their time, while the engine works at 100 words a minute.

    python benchmarks/scan_ticks.py [--engine neural]

It runs the daemon on the X11 rig. A tick's time is when the daemon hands the new highlight to its
window, as seen from outside through a pipe.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from foretype.control import client
from waiting import wait_for
from x11_rig import Rig

INTERVAL_MS = 200
KEY_SECONDS = 0.12
CONFIG = f"""[switches]
select = "F9"
order = "linear"
interval_ms = {INTERVAL_MS}
first_delay_ms = 0
loops = 10
"""
TEXT = (
    "The harbour master walked along the quay before dawn, counting the boats that had come back "
    "through the storm. Two were missing, and nobody in the village had slept. By noon the wind "
    "had dropped, and a child on the cliff saw a brown sail coming slowly round the headland. "
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", default="neural")
    engine = parser.parse_args().engine
    cache = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    with tempfile.TemporaryDirectory() as folder, Rig(folder) as rig:
        rig.configure(CONFIG)
        daemon = rig.daemon("run", "--engine", engine, XDG_CACHE_HOME=cache)
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = rig.env["DBUS_SESSION_BUS_ADDRESS"]
        client.call("Suggest", "Warm up ", 5)
        wait_for(lambda: daemon.board)
        times = []
        daemon.on_change = lambda change: "board" in change and times.append(time.perf_counter())
        for end in range(1, len(TEXT)):
            started = time.perf_counter()
            client.call("Suggest", TEXT[:end], 5)
            time.sleep(max(0, started + KEY_SECONDS - time.perf_counter()))
    offsets = [at * 1000 - number * INTERVAL_MS for number, at in enumerate(times)]
    late = sorted(offset - min(offsets) for offset in offsets)
    p99 = statistics.quantiles(late, n=100, method="inclusive")[98]
    print(f"{len(late)} ticks: p50 {statistics.median(late):.1f} ms, p99 {p99:.1f} ms late")


if __name__ == "__main__":
    main()
