#!/usr/bin/env bash
# Downloads the real language model for the tests marked `neural`, which convert it themselves.
set -euo pipefail
cd "$(dirname "$0")/../.."

.venv/bin/python - <<'END'
import sys

sys.path.insert(0, "tests/support")
from neural_rig import PUBLISHED

from foretype_engine.neural.download import RELEASES, download

if not PUBLISHED.exists():
    partial = PUBLISHED.with_suffix(".partial")
    download(RELEASES["small"], partial)
    partial.rename(PUBLISHED)
END
