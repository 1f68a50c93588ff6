"""Whether this processor can run the network as fast as people type."""

import numpy as np

# numpy's names for AVX2, old and new, and for ARM's dot product. Without them ONNX Runtime has no
# 8-bit kernel, and turns every weight back into a float on each pass.
_NEEDED = {"AVX2", "X86_V3", "ASIMDDP"}


def is_quick() -> bool:
    return _NEEDED.isdisjoint(np.show_config("dicts")["SIMD Extensions"].get("not found", ()))
