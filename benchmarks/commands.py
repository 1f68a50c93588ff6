"""Each command from a cold start, and a request over D-Bus, beside a daemon on the X11 rig.

The peer is an empty Python program, which is the least that any of them can take.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from foretype.control import client
from x11_rig import Rig

RUNS = 5
SENTENCE = "The harbour master walked along the quay before dawn, counting the boats. "


def milliseconds(job, runs=RUNS):
    times = []
    for run in range(runs):
        started = time.perf_counter()
        job(run)
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)


def main():
    with tempfile.TemporaryDirectory() as folder, Rig(folder) as rig:
        rig.daemon("run", "--engine", "embedded")
        Path(folder, "a.txt").write_text(SENTENCE * 20)
        Path(folder, "a.keys").write_text(f'type "{SENTENCE}"')

        def cold(command):
            options = {"env": rig.env, "cwd": folder, "capture_output": True, "check": True}
            return milliseconds(lambda _: subprocess.run(command, **options))

        print(f"{cold([sys.executable, '-c', '']):7.0f} ms  python alone")
        for arguments in (
            ["--help"],
            ["status"],
            ["pause"],
            ["resume"],
            ["suggest", "A cup of cof"],
            ["suggest", "I need a fone"],
            ["suggest", "--language", "en,de,fr,es", "Ich habe kei"],
            ["replay", "a.keys"],
            ["learn", "a.txt"],
            ["words", "list"],
            ["forget", "quay"],
            ["evaluate", "a.txt"],
            ["train", "a.txt", "--output", "a.model"],
        ):
            print(f"{cold(['foretype', *arguments]):7.0f} ms  foretype {' '.join(arguments)}")
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = rig.env["DBUS_SESSION_BUS_ADDRESS"]
        with closing(client.connect()) as bus:
            each = milliseconds(lambda end: bus.call("Suggest", SENTENCE[:end], 5), len(SENTENCE))
        print(f"{each:7.1f} ms  Suggest over D-Bus")


if __name__ == "__main__":
    main()
