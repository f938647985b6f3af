"""Waking the viewers' tasks from any thread."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class ChangeSignal:
    """`notify` never waits for a viewer: it only sets a flag, and a viewer that is behind just skips ahead."""

    def __init__(self) -> None:
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def notify(self) -> None:
        for flag, loop in self._listeners.copy().items():
            with suppress(RuntimeError):  # The server has just stopped.
                loop.call_soon_threadsafe(flag.set)

    @contextmanager
    def listening(self) -> Iterator[asyncio.Event]:
        flag = asyncio.Event()
        self._listeners[flag] = asyncio.get_running_loop()
        try:
            yield flag
        finally:
            del self._listeners[flag]
