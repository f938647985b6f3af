"""Instruments that are clipped onto the real pipeline, so that there is no timed copy of it to drift.

They patch classes for good, so each trial runs in a process of its own. That also keeps rendering, the stream's
server and the simulated board out of its CPU time and memory.
"""

import multiprocessing
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import psutil

from redhanded.allocator import tune_allocator

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

TURNS = 5
"""One run can be a tenth out on a computer whose speed drifts. So two things that are compared take turns."""

_THIS_PROCESS = psutil.Process()


def in_fresh_process(trial: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_prepare_process) as process:
        return process.submit(trial, *args, **kwargs).result()


def _prepare_process() -> None:
    tune_allocator()
    # Standard output may be JSON, and libraries such as Ultralytics print there.
    os.dup2(2, 1)


def can_pin() -> bool:
    """macOS cannot keep a process on one core."""
    return hasattr(psutil.Process, "cpu_affinity")


@contextmanager
def on_one_core() -> Iterator[None]:
    """Processes that are started meanwhile stay on that core, with all their threads."""
    process = psutil.Process()
    cores = process.cpu_affinity()
    process.cpu_affinity(cores[-1:])
    try:
        yield
    finally:
        process.cpu_affinity(cores)


def memory_mb() -> float:
    """This process's resident memory."""
    return _THIS_PROCESS.memory_info().rss / 1e6


def after_each(owner: type, method: str, note: Callable[..., object]) -> None:
    """Call ``note`` with the arguments of every call of the method, once it has returned."""
    original = getattr(owner, method)

    def noted(self: object, *args: Any, **kwargs: Any) -> Any:
        result = original(self, *args, **kwargs)
        note(*args, **kwargs)
        return result

    setattr(owner, method, noted)


class StageClock:
    """Adds up CPU time by stage, on whichever threads the stages run. A stage inside another counts only once."""

    def __init__(self) -> None:
        self.spent_s: dict[str, float] = defaultdict(float)
        self._thread = threading.local()

    def time(self, stage: str, owner: type, method: str) -> None:
        original = getattr(owner, method)

        def timed(*args: Any, **kwargs: Any) -> Any:
            counted_before_s, began = getattr(self._thread, "counted_s", 0.0), time.thread_time()
            self._thread.counted_s = 0.0
            try:
                return original(*args, **kwargs)
            finally:
                whole_s = time.thread_time() - began
                self.spent_s[stage] += whole_s - self._thread.counted_s
                self._thread.counted_s = counted_before_s + whole_s

        setattr(owner, method, timed)
