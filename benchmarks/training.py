"""What `foretype train` costs on a tenth of each CORPUS, and on all of it. It takes minutes.

python benchmarks/training.py CORPUS...
"""

import argparse
import tempfile
from pathlib import Path

from serve_client import FORETYPE
from stopwatch import cold

from foretype_engine.textfiles import read_text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, metavar="CORPUS")
    corpus = parser.parse_args().corpus
    for parts in (10, 1):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.txt") for number in range(len(corpus))]
            words = 0
            for source, path in zip(corpus, paths, strict=True):
                text = read_text(source)
                path.write_text(text := text[: len(text) // parts], "utf-8")
                words += len(text.split())
            cost = cold([FORETYPE[0], "train", *paths, "--output", Path(folder, "a.model")])
        print(f"{words:12,} words: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
