"""Latency and start-up with a large personal store, against an empty one.

    python benchmarks/large_store.py TEXT --learn CORPUS... [--words 10000000] [--keep FOLDER]

The store learns from CORPUS, and TEXT is then typed through `foretype serve`. The two servers
take each key in turn, so that a change in the machine's load falls on both.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from serve_client import FORETYPE, Client, serving

from foretype_engine.evaluation.documents import read_documents
from foretype_engine.evaluation.typist import everyday
from foretype_engine.model import shipped
from foretype_engine.personal import database, documents
from foretype_engine.personal.manage import LearnedWords
from foretype_engine.suggestion import Suggestion

STARTS = 5


class Both:
    def __init__(self, *clients: Client) -> None:
        self._clients = clients

    def suggest(self, text: str, count: int) -> list[Suggestion]:
        return [client.suggest(text, count) for client in self._clients][-1]

    def learn(self, text: str) -> None:
        for client in self._clients:
            client.learn(text)


def corpus(paths: list[Path], words: int) -> Iterator[str]:
    for path in paths:
        for piece in documents.read(path):
            yield piece
            words -= len(piece.split())
            if words <= 0:
                return
    raise SystemExit(f"The corpus is {words:,} words short.")


def build(folder: Path, paths: list[Path], words: int) -> None:
    started = time.process_time()
    learned = LearnedWords(folder, print).learn(corpus(paths, words), [shipped("en")])
    print(f"Learned {learned:,} words in {time.process_time() - started:.0f} s of CPU time")


def command(home: Path) -> list[str]:
    return ["env", f"FORETYPE_HOME={home}", *FORETYPE, "--engine", "embedded"]


def start_up(home: Path) -> float:
    started = time.perf_counter()
    with serving(command(home)):
        return time.perf_counter() - started


def compare(empty: Path, full: Path, text: Path, max_characters: int) -> None:
    starts = [[start_up(empty), start_up(full)] for _ in range(STARTS)]
    with serving(command(empty)) as first, serving(command(full)) as second:
        list(everyday(Both(first, second), read_documents(text, max_characters)))
    cuts = [statistics.quantiles(client.seconds, n=100) for client in (first, second)]
    rows = {
        "start-up": [statistics.median(times) for times in zip(*starts, strict=True)],
        "key, p50": [cut[49] for cut in cuts],
        "key, p99": [cut[98] for cut in cuts],
    }
    print(f"{'ms':10}{'empty':>10}{'large':>10}{'ratio':>8}")
    for name, (small, large) in rows.items():
        print(f"{name:10}{small * 1000:10.3f}{large * 1000:10.3f}{large / small:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--learn", nargs="+", type=Path, default=[], metavar="CORPUS")
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="build the store here, unless it is there")
    parser.add_argument("--max-chars", type=int, default=20_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        built = arguments.keep or Path(scratch, "built")
        if not (built / database.FILE_NAME).exists():
            build(built, arguments.learn, arguments.words)
        print(f"The store takes {(built / database.FILE_NAME).stat().st_size / 1e6:.0f} MB")
        full = shutil.copytree(built, Path(scratch, "full"))
        compare(Path(scratch, "empty"), full, arguments.text, arguments.max_chars)


if __name__ == "__main__":
    main()
