"""Type through the whole X11 daemon for a long time, with one core kept busy.

There is rollover, and there are picks, undos, corrections, and changes of window and of layout.
The applications type through IBus. In each tenth of the run the tray, IBus and the accessibility
bus are killed and come back. The text is compared after every few words, and the first difference
ends the run with an error, as does a growth in memory or descriptors. Needs tests/rigs/ibus.sh.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

import processes
from x11_soak import Soak, soaking

PARTS = 10
WARM_PARTS = 3
"""By then the model's pages have been read and the caches are full."""
MOST_GROWTH_MIB = 4
KEYS_A_WORD = 5


def report(soak: Soak, seconds: float) -> tuple[float, int]:
    """Gives the memory that no file backs, and the descriptors, of both processes together."""
    soak.settle()
    resident, own = (
        [processes.status(pid, field) / 1024 for pid in soak.pids] for field in ("VmRSS", "RssAnon")
    )
    descriptors = [processes.descriptors(pid) for pid in soak.pids]
    print(
        f"{soak.keys:7} keys, {soak.keys / KEYS_A_WORD / seconds * 60:.0f} words a minute, "
        f"{soak.picks} picks ({soak.late} answered late), "
        f"{resident[0]:.1f} + {resident[1]:.1f} MiB ({own[0]:.1f} + {own[1]:.1f} not from files), "
        f"{descriptors[0]} + {descriptors[1]} descriptors",
        flush=True,
    )
    return sum(own), sum(descriptors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=5000, help="100000 for the full soak")
    parser.add_argument("--gap-ms", type=float, default=5, help="between keys")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--busy", type=int, default=1, help="processes that only burn CPU")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        soaking(folder, options.seed, options.gap_ms / 1000) as soak,
    ):
        for _ in range(options.busy):
            soak.rig.start(sys.executable, "-c", "while True: pass")
        start, used = time.monotonic(), []
        for part in range(1, PARTS + 1):
            soak.restart_services()
            soak.write_until(options.keys * part / PARTS)
            used.append(report(soak, time.monotonic() - start))
        soak.finish()
    print("No character was lost, doubled or reordered.")
    # A leak raises the floor, which a file that is open for a moment does not.
    memory, descriptors = (
        min(each[-2:]) - max(each[:WARM_PARTS]) for each in zip(*used, strict=True)
    )
    if memory > MOST_GROWTH_MIB or descriptors > 0:
        sys.exit(f"Memory grew by {memory:.1f} MiB, and descriptors by {descriptors}.")
    print("Memory and descriptors stayed flat.")


if __name__ == "__main__":
    main()
