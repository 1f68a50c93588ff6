"""The arguments that the timings share."""

import argparse
import tempfile
from pathlib import Path


def parser(description: str | None) -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    shared.add_argument("text", type=Path, metavar="TEXT", help="at least 110 KB, to be typed")
    shared.add_argument(
        "corpus", nargs="+", type=Path, metavar="CORPUS", help="ten million words, to be learned"
    )
    shared.add_argument(
        "--keep",
        type=Path,
        default=Path(tempfile.gettempdir(), "foretype-benchmarks"),
        help="where the large personal stores are built, and found next time",
    )
    return shared
