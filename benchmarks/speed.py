"""Times every feature through every interface. It takes about 20 minutes on a quiet machine.

    python benchmarks/speed.py TEXT CORPUS...

Each part is a script that also runs alone. They need the rigs, which `tests/run.sh --all`
installs. The neural stage is timed if `foretype neural install` has been run.
"""

import subprocess
import sys
from pathlib import Path

import options

from foretype import paths
from foretype_engine.neural.layout import is_installed


def main() -> None:
    arguments = options.parser(__doc__).parse_args()
    inputs = [arguments.text, *arguments.corpus, "--keep", arguments.keep]
    parts = [
        ["interfaces.py", *inputs],
        ["commands.py", *inputs],
        ["training.py", *arguments.corpus],
        ["backends.py"],
        ["forwarding.py"],
    ]
    if is_installed(paths.neural_folder()):
        parts += [
            ["backends.py", "x11", "--engine", "neural", "--wpm", "100"],
            ["neural_costs.py", arguments.text],
            ["scan_ticks.py"],
        ]
    failed = []
    for script, *words in parts:
        print(f"\n== {script}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(script), *words]).returncode:
            failed.append(script)
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
