"""Run as a folder, from a checkout or from an installed copy, by any Python 3.11 or newer."""

import sys
from pathlib import Path

source_root = Path(__file__).resolve().parents[2]
sys.path[0:1] = [str(source_root), str(source_root.parent / "platform")]

from foretype.install.steps import main  # noqa: E402

sys.exit(main(checkout=source_root.parent))
