"""What the embedded engine costs: a cold start, a key after a long text, and training.

    python benchmarks/engine_costs.py TEXT [--train CORPUS...]

TEXT should hold at least 110 KB. Training runs on a tenth of each CORPUS and then on all of it,
which takes minutes. Keys beside the peers are in compare_peers.py.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from serve_client import FORETYPE, serving

from foretype_engine import Predictor
from foretype_engine.evaluation.typist import Assistant
from foretype_engine.textfiles import read_text

KEYS = 2000
LONG = 100_000


def run(*arguments: object) -> tuple[float, float, float]:
    """Seconds, seconds of CPU and the peak of megabytes for one `foretype` command."""
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        process = subprocess.Popen(
            [FORETYPE[0], *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            env={**os.environ, "FORETYPE_HOME": home},
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"foretype {arguments[0]} failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3


def keys(assistant: Assistant, text: str, start: int) -> str:
    """The time for each of the same keys, with the text from `start` on before them."""
    seconds = []
    for caret in range(LONG, LONG + KEYS):
        before = text[start:caret]
        started = time.perf_counter()
        assistant.suggest(before, 5)
        seconds.append(time.perf_counter() - started)
    return "p50 {:.2f} ms, p99 {:.2f} ms".format(*1000 * np.percentile(seconds, [50, 99]))


def train(corpus: list[Path]) -> None:
    for parts in (10, 1):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.txt") for number in range(len(corpus))]
            words = 0
            for source, path in zip(corpus, paths, strict=True):
                text = read_text(source)
                path.write_text(text := text[: len(text) // parts], "utf-8")
                words += len(text.split())
            cost = run("train", *paths, "--output", Path(folder, "a.model"))
        print("train on {:,} words: {:.0f} s, {:.0f} s of CPU, {:.0f} MB".format(words, *cost))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path, metavar="TEXT")
    parser.add_argument("--train", nargs="+", type=Path, metavar="CORPUS")
    arguments = parser.parse_args()
    for typed in ("A cup of cof", "I need a fone"):  # the second builds the spelling tables
        costs = [run("suggest", "--engine", "embedded", typed) for _ in range(5)]
        seconds, cpu, megabytes = map(median, zip(*costs, strict=True))
        print(f"suggest {typed!r}: {seconds:.2f} s, {cpu:.2f} s of CPU, {megabytes:.0f} MB")
    text = read_text(arguments.text)
    for name, start in (("a short text", LONG), ("100 KB", 0)):
        with Predictor(engine="embedded") as predictor:
            print(f"a key after {name}, in process: {keys(predictor, text, start)}")
        with serving([*FORETYPE, "--engine", "embedded"]) as client:
            print(f"a key after {name}, through serve: {keys(client, text, start)}")
    if arguments.train:
        train(arguments.train)


if __name__ == "__main__":
    main()
