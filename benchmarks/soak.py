"""Type through the whole X11 daemon for a long time, with one core kept busy.

There is rollover, and there are picks, undos, corrections, and changes of window and of layout.
The text is compared after every few words, and the first difference ends the run with an error.
Needs tests/rigs/x11.sh.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

import processes
from x11_seat import Seat, seated
from x11_soak import CONFIG, Soak

REPORTS = 10
KEYS_A_WORD = 5


def report(seat: Seat, soak: Soak, seconds: float) -> None:
    pids = (seat.daemon.process.pid, seat.key_process)
    memory = " + ".join(f"{processes.status(pid, 'VmRSS') / 1024:.1f}" for pid in pids)
    descriptors = " + ".join(str(processes.descriptors(pid)) for pid in pids)
    print(
        f"{soak.keys:7} keys, {soak.keys / KEYS_A_WORD / seconds * 60:.0f} words a minute, "
        f"{soak.picks} picks ({soak.late} answered late), {memory} MiB, {descriptors} descriptors",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=5000, help="100000 for the full soak")
    parser.add_argument("--gap-ms", type=float, default=5, help="between keys")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--busy", type=int, default=1, help="processes that only burn CPU")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, seated(folder, CONFIG) as seat:
        soak = Soak(seat, options.seed, options.gap_ms / 1000)
        for _ in range(options.busy):
            seat.rig.start(sys.executable, "-c", "while True: pass")
        start = time.monotonic()
        for part in range(1, REPORTS + 1):
            while soak.keys < options.keys * part / REPORTS:
                soak.step()
            report(seat, soak, time.monotonic() - start)
        soak.finish()
    print("No character was lost, doubled or reordered.")


if __name__ == "__main__":
    main()
