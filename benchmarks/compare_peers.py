"""Keystroke savings and latency of Foretype beside Presage, Onboard and ibus-typing-booster.

    python benchmarks/compare_peers.py TEXT... [--count 1 3 5] [--engine embedded neural]

Every program is driven through the protocol of `foretype serve` by the typist of
`foretype evaluate`, with learning on and a new server for each text. Foretype must get the case
right, and the peers need not. They come from these Debian packages:

    presage libpresage1v5 libpresage-data onboard onboard-data ibus-typing-booster hunspell-en-us
"""

import argparse
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

import numpy as np
from serve_client import FORETYPE, PEERS, serving
from tqdm import tqdm

from foretype_engine.evaluation.documents import MAX_CHARACTERS, read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.report import table
from foretype_engine.evaluation.typist import everyday

REFERENCE = "onboard"  # the quickest peer at p99


@dataclass
class Result:
    savings: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    @property
    def milliseconds(self) -> list[float]:
        """At p50 and p99."""
        return list(1000 * np.percentile(self.seconds, [50, 99]))


def compare(
    commands: dict[str, list[str]], texts: list[list[str]], count: int, *, learn: bool
) -> dict[str, Result]:
    results = {name: Result() for name in commands}
    # The programs take turns on each text, so that a busy spell of the machine hits them all.
    runs = [(documents, name) for documents in texts for name in commands]
    for documents, name in tqdm(runs, f"list of {count}", leave=False, disable=None):
        with serving(commands[name]) as client:
            tallies = everyday(client, documents, count, learn=learn, ignore_case=name in PEERS)
            results[name].savings.append(sum(tallies, Tally()).savings)
        results[name].seconds += client.seconds
    return results


def rows(results: dict[str, Result]) -> list[list[str]]:
    reference = results.get(REFERENCE)
    lines = []
    for name, result in results.items():
        savings = [f"{value:.1f}" for value in [*result.savings, mean(result.savings)]]
        times = " / ".join(f"{value:.2f}" for value in result.milliseconds)
        ratios = np.divide(result.milliseconds, reference.milliseconds) if reference else []
        lines.append([name, *savings, times, " / ".join(f"{ratio:.2f}" for ratio in ratios)])
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    parser.add_argument("--count", nargs="+", type=int, default=[1, 3, 5], help="list lengths")
    parser.add_argument("--engine", nargs="*", default=["embedded"], help="Foretype's engines")
    parser.add_argument("--model", help="a model for Foretype, in place of the English one")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--max-chars", type=int, default=MAX_CHARACTERS, help="of each text")
    parser.add_argument("--no-learn", action="store_true")
    arguments = parser.parse_args()

    model = ["--model", arguments.model] if arguments.model else []
    commands = {
        f"foretype {engine}": [*FORETYPE, "--engine", engine, *model] for engine in arguments.engine
    } | {name: PEERS[name] for name in arguments.peers}
    texts = [read_documents(path, arguments.max_chars) for path in arguments.texts]
    columns = [*(path.stem for path in arguments.texts), "mean", "p50 / p99 ms", f"÷ {REFERENCE}"]
    for count in arguments.count:
        results = compare(commands, texts, count, learn=not arguments.no_learn)
        print(table([f"List of {count}", *columns], rows(results)), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
