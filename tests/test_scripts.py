"""The benchmarks and the tuners run only by hand, so a change could break them unseen."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(sys.platform != "linux", reason="they use the rigs")
@pytest.mark.parametrize(("folder", "names"), [("benchmarks", "*.py"), ("tools", "tune_*.py")])
def test_every_script_finds_what_it_imports(folder, names):
    imports = "import " + ", ".join(path.stem for path in (ROOT / folder).glob(names))
    subprocess.run([sys.executable, "-c", imports], cwd=ROOT / folder, check=True)
