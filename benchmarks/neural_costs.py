"""What the neural stage costs while someone types at 100 words a minute, and while nobody does.

    python benchmarks/neural_costs.py TEXT [--seconds 45]

The typist picks nothing and never pauses, which is the most work that this speed can make. Each
list may take as long as it may in the daemon. Needs `foretype neural install`, and Linux.
"""

import argparse
import resource
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from foretype import paths
from foretype_engine import Predictor
from foretype_engine.evaluation.documents import read_documents

KEY = 60 / 500  # seconds; a word is five keys
WAIT = 0.03
IDLE = 3.0
WRITTEN = 3000  # characters, so that the prompt has its full length from the first key


def keys(predictor: Predictor, documents: list[str]) -> Iterator[str]:
    """The text after each key."""
    written = 0
    for document in documents:
        yield from (document[:end] for end in range(max(0, WRITTEN - written), len(document)))
        written += len(document)
        predictor.learn(document)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path)
    parser.add_argument("--seconds", type=float, default=45)
    arguments = parser.parse_args()
    documents = read_documents(arguments.text)

    opened = time.monotonic()
    with Predictor(engine="neural", neural=paths.neural_folder()) as predictor:
        predictor.suggest("", wait=WAIT)
        print(f"first embedded list   {time.monotonic() - opened:.2f} s")
        predictor.suggest("")
        print(f"first neural list     {time.monotonic() - opened:.2f} s")

        texts = keys(predictor, documents)
        predictor.suggest(next(texts))
        started, used = time.monotonic(), time.process_time()
        seconds, complete = [], []
        for number, text in zip(range(int(arguments.seconds / KEY)), texts, strict=False):
            time.sleep(max(0, started + number * KEY - time.monotonic()))
            pressed = time.monotonic()
            predictor.suggest(text, wait=WAIT)
            seconds.append(time.monotonic() - pressed)
            complete.append(seconds[-1] < WAIT)
        share = (time.process_time() - used) / (len(seconds) * KEY)
        p50, p99 = 1000 * np.percentile(seconds, [50, 99])
        print(f"key to list           p50 {p50:.1f} ms, p99 {p99:.1f} ms")
        print(f"lists done in time    {np.mean(complete):.0%}, phrases and all")
        print(f"share of one core     {share:.1%}")

        time.sleep(IDLE)
        used = time.process_time()
        time.sleep(IDLE)
        print(f"while idle            {(time.process_time() - used) / IDLE:.2%}")
        print(
            f"peak resident memory  {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB"
        )


if __name__ == "__main__":
    main()
