"""A key, and learning a sentence, through the Python API, `serve` and D-Bus, in each case.

    python benchmarks/interfaces.py TEXT CORPUS...

A passage of TEXT is typed letter by letter. The three interfaces, and Onboard if it is installed
(compare_peers.py names the packages), take turns, so that a busy spell of the machine hits them
all. Needs tests/rigs/x11.sh.
"""

import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import options
import workloads
from serve_client import FORETYPE, PEERS, serving

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

import processes
from foretype import config, paths
from foretype.control import client
from foretype.engines import open_predictor
from foretype_engine.evaluation.report import table
from foretype_engine.neural.layout import is_installed
from foretype_engine.textfiles import read_text
from x11_rig import Rig

LONG = 100_000
TURN = 250
"""Keys in a row. With fewer, each would find the processor's caches cold."""
SENTENCES = 100
INTERFACES = ("API", "serve", "D-Bus", "Onboard")
HAS_ONBOARD = Path("/usr/share/onboard").exists()


@dataclass(frozen=True)
class Case:
    name: str
    before: int = 0
    learned: int = 0
    settings: str = ""
    engine: str = "embedded"
    count: int = 5
    keys: int = 3000
    misspelt: bool = False


CASES = [
    Case("usual"),
    Case("10 KB before the caret", before=LONG // 10),
    Case("100 KB before the caret", before=LONG),
    Case("1 million words learned", learned=10**6),
    Case("10 million words learned", learned=10**7),
    Case("1,000 abbreviations", settings=workloads.abbreviation_settings(1000)),
    Case("10,000 abbreviations", settings=workloads.abbreviation_settings(10_000)),
    Case("four languages", settings='[suggestions]\nlanguages = ["en", "de", "fr", "es"]\n'),
    Case("every word misspelt", misspelt=True),
    Case("a list of 50", count=50),
    *(Case(engine, engine=engine, keys=500) for engine in ("lsa-sos", "lsa-cap", "cf", "bigram")),
    Case("neural", engine="neural", keys=500),
    Case("neural, 100 KB before", engine="neural", keys=500, before=LONG),
]


class OverBus:
    def __init__(self, bus):
        self.suggest = lambda text, count: bus.call("Suggest", text, count)
        self.learn = lambda text: bus.call("Learn", text)


def open_all(stack, rig, case, learned):
    """Each interface, with a home folder of its own, and how long `serve` took to start."""
    api, served = (rig.folder / name for name in ("api", "serve"))
    for home in (api, served, rig.home):
        workloads.new_home(home, case.settings, learned)
    predictor = open_predictor(config.load(api / "config.toml"), engine=case.engine, personal=api)
    opened = {"API": stack.enter_context(predictor)}
    predictor.suggest("")
    started = time.perf_counter()
    command = ["env", f"FORETYPE_HOME={served}", *FORETYPE, "--engine", case.engine]
    opened["serve"] = stack.enter_context(serving(command))
    start_up = time.perf_counter() - started
    cache = str(paths.cache_folder().parent)
    stack.callback(
        rig.end, rig.daemon("run", "--engine", case.engine, XDG_CACHE_HOME=cache).process
    )
    opened["D-Bus"] = OverBus(stack.enter_context(closing(client.connect())))
    opened["D-Bus"].suggest("", 5)
    if HAS_ONBOARD:
        opened["Onboard"] = stack.enter_context(serving(PEERS["onboard"]))
    return opened, start_up


def take_turns(opened, method, calls):
    """The milliseconds at p50 and p99, by interface."""
    times = defaultdict(list)
    for first in range(0, len(calls), TURN):
        for name, interface in opened.items():
            for arguments in calls[first : first + TURN]:
                started = time.perf_counter()
                getattr(interface, method)(*arguments)
                times[name].append(1000 * (time.perf_counter() - started))
    return {name: np.percentile(each, [50, 99]) for name, each in times.items()}


def cells(times):
    pairs = [times.get(name, ()) for name in INTERFACES]
    pairs.append(times["serve"] / times["Onboard"] if HAS_ONBOARD else ())
    return [" / ".join(f"{value:.2f}" for value in pair) for pair in pairs]


def measure(rig, case, text, learned):
    passage = text[LONG : LONG + case.keys]
    if case.misspelt:
        passage = re.sub(r"\b(\w)(\w)(\w)", r"\1\3\2", passage)
    before = text[LONG - case.before : LONG]
    keys = [(before + passage[:end], case.count) for end in range(case.keys)]
    sentences = [(sentence,) for sentence in re.split(r"(?<=[.?!]) ", text)[:SENTENCES]]
    with ExitStack() as stack:
        opened, start_up = open_all(stack, rig, case, learned)
        typing = cells(take_turns(opened, "suggest", keys))
        megabytes = processes.status(opened["serve"].pid, "VmHWM") * 1024 / 1e6
        learning = cells(take_turns(opened, "learn", sentences))
    return [case.name, *typing, f"{start_up:.2f} s", f"{megabytes:.0f} MB"], [case.name, *learning]


def main():
    parser = options.parser(__doc__)
    parser.add_argument("--cases", default="", help="only those whose name matches this pattern")
    arguments = parser.parse_args()
    text, keys, lessons = read_text(arguments.text), [], []
    with tempfile.TemporaryDirectory() as folder, Rig(folder) as rig:
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = rig.env["DBUS_SESSION_BUS_ADDRESS"]
        for case in CASES:
            is_missing = case.engine == "neural" and not is_installed(paths.neural_folder())
            if is_missing or not re.search(arguments.cases, case.name):
                continue
            learned = case.learned and workloads.store(
                arguments.corpus, case.learned, arguments.keep
            )
            typing, learning = measure(rig, case, text, learned)
            keys.append(typing)
            lessons += [learning] * (case is CASES[0] or bool(learned))
    columns = [*INTERFACES, "serve ÷ Onboard"]
    print(
        table(["A key, p50 / p99 ms", *columns, "serve starts", "serve's peak"], keys), end="\n\n"
    )
    print(table(["Learning a sentence", *columns], lessons))


if __name__ == "__main__":
    main()
