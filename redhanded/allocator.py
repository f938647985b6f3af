"""Keeping freed memory reusable. It affects the whole process, so only the command asks for it, never the library."""

import sys

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Call before any thread starts.

    glibc gives each thread a heap of its own, and the frames freed in one are of no use to the others: that wastes a
    tenth of a live game's memory. Other C libraries are left as they are.
    """
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_ARENA_MAX, 1)
