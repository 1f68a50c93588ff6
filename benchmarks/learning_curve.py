"""Plots keystroke savings against the words written so far, beside the peers.

    python benchmarks/learning_curve.py TEXT --output curve.png

TEXT should be by one writer. Each program starts with nothing learned, and learns each document
once it is finished. Needs the `plot` extra and the peers that compare_peers.py names.
"""

import argparse
from itertools import accumulate
from pathlib import Path

from matplotlib.figure import Figure
from serve_client import FORETYPE, PEERS, serving

from foretype_engine.evaluation.documents import read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.typist import everyday

STRETCHES = 5


def stretches(tallies: list[Tally]) -> list[Tally]:
    """The documents' tallies, summed into parts of about equal length."""
    ends = list(accumulate(tally.characters for tally in tallies))
    parts = [Tally() for _ in range(STRETCHES)]
    for tally, end in zip(tallies, ends, strict=True):
        parts[(end - 1) * STRETCHES // ends[-1]] += tally
    return [part for part in parts if part.characters]


def measure(name: str, documents: list[str]) -> list[Tally]:
    is_peer = name in PEERS
    with serving(PEERS[name] if is_peer else [*FORETYPE, "--engine", "embedded"]) as client:
        learn = "no learning" not in name
        return stretches(list(everyday(client, documents, learn=learn, ignore_case=is_peer)))


def plot(curves: dict[str, list[Tally]], output: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, parts in curves.items():
        words = list(accumulate(part.words for part in parts))
        style = "o--" if "no learning" in name else "o-"
        axes.plot(words, [part.savings for part in parts], style, label=name)
    axes.set(xlabel="Words written", ylabel="Keystroke savings since the point before (%)")
    axes.set_xlim(left=0)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(output, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--output", type=Path, default=Path("learning-curve.png"))
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--max-chars", type=int, default=25_000)
    arguments = parser.parse_args()
    documents = read_documents(arguments.text, arguments.max_chars)
    curves = {}
    for name in ["Foretype", "Foretype, no learning", *arguments.peers]:
        curves[name] = parts = measure(name, documents)
        row = "".join(f"{part.savings:7.1f}" for part in parts)
        print(f"{name:22}{row}   all {sum(parts, Tally()).savings:.1f}", flush=True)
    plot(curves, arguments.output)


if __name__ == "__main__":
    main()
