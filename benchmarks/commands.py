"""Every command from a cold start, beside a daemon on the X11 rig: its time and its peak memory.

    python benchmarks/commands.py TEXT CORPUS...

Those whose work grows with their input run on a usual one and on ten times that. The peer is an
empty Python program, which is the least that any of them can take. Needs tests/rigs/x11.sh, and
tests/rigs/neural.sh for `neural install`. `run` is timed as `start`.
"""

import json
import os
import shlex
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import options
import workloads
from stopwatch import cold

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from foretype.control import client
from foretype_engine.evaluation.report import table
from foretype_engine.textfiles import read_text
from neural_rig import PUBLISHED
from x11_rig import Rig

RUNS = 5
QUICK = """
    --help
    status
    pause
    resume
    doctor
    settings
    suggest "A cup of cof"
    suggest "I need a fone"
    suggest --language en,de,fr,es "Ich habe kei"
    serve
    words list
    words approve Quayside
    forget Quayside
"""
ON_A_STORE = (
    "words list",
    "words review",
    "words export all.txt",
    "forget house",
    "words erase -y",
)


class Shell:
    def __init__(self, rig):
        self.rig = rig

    def run(self, line, program="foretype", home=None):
        return cold(
            [program, *shlex.split(line)],
            may_fail=line == "doctor",  # the rig has no tray
            env=self.rig.env | {"FORETYPE_HOME": str(home or self.rig.home)},
            cwd=self.rig.folder,
            input='{"text": "A cup of cof"}\n' if line == "serve" else "q\n",
        )

    def write(self, name, text):
        (self.rig.folder / name).write_text(text, "utf-8")
        return name

    def time_record(self):
        """Until the daemon is recording."""
        with closing(client.connect()) as bus:
            started = time.perf_counter()
            recorder = self.rig.start("foretype", "record", self.rig.folder / "recorded.keys")
            while not bus.call("Status")["recording"]:
                time.sleep(0.005)
            seconds = time.perf_counter() - started
        self.rig.end(recorder)
        return seconds


def quick_rows(shell):
    def row(name, costs):
        seconds, megabytes = map(statistics.median, zip(*costs, strict=True))
        return [name, f"{1000 * seconds:.0f}", f"{megabytes:.0f}"]

    yield row("python alone", [shell.run('-c ""', sys.executable) for _ in range(RUNS)])
    turns = [(shell.run("start"), shell.run("quit")) for _ in range(RUNS)]
    yield from map(row, ("start", "quit"), zip(*turns, strict=True))
    shell.rig.daemon("run")
    yield ["record", f"{1000 * shell.time_record():.0f}", ""]
    for line in QUICK.strip().splitlines():
        yield row(line.strip(), [shell.run(line.strip()) for _ in range(RUNS)])
    if PUBLISHED.exists():
        yield row("neural install, from a folder", [shell.run(f"neural install {PUBLISHED}")])
        yield row("suggest, neural", [shell.run('suggest "A cup of cof"') for _ in range(RUNS)])
        yield row("neural remove", [shell.run("neural remove")])


def sized_costs(shell, arguments, times):
    """The name and the cost of each job, on the usual input `times` over."""
    home = shell.rig.folder / "sized"

    def fresh(line, settings="", learned=None):
        return shell.run(line, home=workloads.new_home(home, settings, learned))

    text = read_text(arguments.text)[: 5000 * times]
    yield "evaluate, 5,000 characters", fresh(f"evaluate {shell.write('a.txt', text)}")
    script = shell.write("a.keys", f"type {json.dumps(text[: 1000 * times])}")
    yield "replay, 1,000 keys", fresh(f"replay {script}")
    words = shell.write("a.txt", workloads.first_words(arguments.corpus, 100_000 * times))
    yield "learn, 100,000 words", fresh(f"learn {words}")
    yield "train, 100,000 words", fresh(f"train {words} --output a.model")
    matches = workloads.abbreviations(1000 * times).items()
    espanso = {"matches": [{"trigger": short, "replace": long} for short, long in matches]}
    espanso = shell.write("a.yml", json.dumps(espanso))
    yield "abbreviations import, 1,000", fresh(f"abbreviations import {espanso}")
    settings = workloads.abbreviation_settings(1000 * times)
    yield "suggest, 1,000 abbreviations", fresh("suggest xab", settings)
    store = workloads.store(arguments.corpus, 10**6 * times, arguments.keep)
    (shell.rig.folder / "all.txt").unlink(missing_ok=True)
    for line in ("suggest hou", *ON_A_STORE):
        yield f"{line}, a million words learned", fresh(line, learned=store)
    yield "words import, of that export", fresh("words import all.txt")


def sized_rows(shell, arguments):
    usual, large = (dict(sized_costs(shell, arguments, times)) for times in (1, 10))
    for name in usual:
        costs = [f"{seconds:.2f} s, {size:.0f} MB" for seconds, size in (usual[name], large[name])]
        yield [name, *costs, f"{large[name].seconds / usual[name].seconds:.1f}"]


def main():
    arguments = options.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, Rig(folder) as rig:
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = rig.env["DBUS_SESSION_BUS_ADDRESS"]
        shell = Shell(rig)
        print(table(["Command", "ms", "MB"], list(quick_rows(shell))), end="\n\n", flush=True)
        rows = list(sized_rows(shell, arguments))
        print(table(["Command", "As named", "Ten times that", "Time ×"], rows))


if __name__ == "__main__":
    main()
