import platform
import subprocess
import sys

import pytest

COUNT_HEAPS = """
import contextlib, ctypes, sys, threading
from redhanded.cli import main

if sys.argv[1:]:
    with contextlib.suppress(SystemExit):
        main()
together = threading.Barrier(6)
threads = [threading.Thread(target=lambda: (bytearray(50_000), together.wait())) for _ in range(6)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
ctypes.CDLL(None).malloc_stats()
"""


def heaps_after(*command):
    done = subprocess.run([sys.executable, "-c", COUNT_HEAPS, *command], capture_output=True, text=True, check=True)
    return done.stderr.count("Arena ")


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc gives each thread a heap")
def test_the_command_makes_threads_share_one_heap_and_a_mere_import_does_not(monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    assert heaps_after("check", "police-red") == 1 < heaps_after()
