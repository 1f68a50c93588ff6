"""Where tests/rigs/neural.sh keeps the real language model."""

import os
from pathlib import Path

from foretype_engine.neural.download import RELEASES

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PUBLISHED = _CACHE / "foretype-tests" / f"smollm2-{RELEASES['small'].revision[:8]}"
