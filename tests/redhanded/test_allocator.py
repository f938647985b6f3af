import platform
import re
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")

RUN_THE_COMMAND = """
import contextlib, ctypes, sys, threading
from redhanded.cli import main

if sys.argv[1:]:
    with contextlib.suppress(SystemExit):
        main()
"""
SIX_THREADS = """
together = threading.Barrier(6)
threads = [threading.Thread(target=lambda: (bytearray(50_000), together.wait())) for _ in range(6)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
"""
# Left to itself, glibc puts blocks of any size in the heap once one of that size has been freed.
TWENTY_FRAMES = """
bytes(1920 * 1080 * 3 + 1000)
frames = [bytes(1920 * 1080 * 3) for _ in range(20)]
"""


def statistics_after(work, command):
    program = RUN_THE_COMMAND + work + "ctypes.CDLL(None).malloc_stats()"
    return subprocess.run([sys.executable, "-c", program, *command], capture_output=True, text=True, check=True).stderr


def heaps_after(*command):
    return statistics_after(SIX_THREADS, command).count("Arena ")


def blocks_outside_the_heap_after(*command):
    return int(re.search(r"max mmap regions *= *(\d+)", statistics_after(TWENTY_FRAMES, command))[1])


def test_the_command_makes_threads_share_one_heap_and_a_mere_import_does_not(monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    assert heaps_after("check", "police-red") == 1 < heaps_after()


def test_the_command_keeps_large_frames_out_of_the_heap():
    assert blocks_outside_the_heap_after("check", "police-red") >= 20 > blocks_outside_the_heap_after()
