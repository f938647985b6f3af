"""Keeping freed memory reusable. It affects the whole process, so only the command asks for it, never the library."""

import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
_SETTINGS = {
    # With a heap for each thread, the frames freed in one are of no use to the others.
    _M_ARENA_MAX: 1,
    # Whatever is larger than a 720p picture stays out of the heap, where it would leave a hole.
    _M_MMAP_THRESHOLD: 3_000_000,
    # Room for one look's arrays is kept, since taking pages back from the system is slow.
    _M_TRIM_THRESHOLD: 16_000_000,
}


def tune_allocator() -> None:
    """Call before any thread starts. C libraries other than glibc are left as they are."""
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            for setting, value in _SETTINGS.items():
                mallopt(setting, value)
