"""Has glibc give freed memory back, which saves the daemon about 10 MB.

By default it keeps what building a table once needed, and does so apart for each thread.
"""

import ctypes
import sys

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def keep_little() -> None:
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, 256 << 10)
        mallopt(M_ARENA_MAX, 1)
