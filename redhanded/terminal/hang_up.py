"""Stop in good order when the terminal's window is closed, so that the last grab's evidence reaches the disk."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

# Windows' CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
_CLOSING_EVENTS = (2, 5, 6)


def discard(*streams: TextIO) -> None:
    """Whoever was reading has gone, and a write would raise."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in streams:
        os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


@contextmanager
def on_console_close(kernel32: Any, callback_type: Any, stop: Callable[[], None]) -> Iterator[None]:
    """Windows ends the process as soon as its handler returns, so the handler itself must do the stopping."""

    def handle(event: int) -> bool:
        if event in _CLOSING_EVENTS:
            stop()
        return event in _CLOSING_EVENTS

    handler = callback_type(ctypes.c_int, ctypes.c_ulong)(handle)
    kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        kernel32.SetConsoleCtrlHandler(handler, False)


if sys.platform == "win32":

    @contextmanager
    def surviving_hang_up(stop: Callable[[], None]) -> Iterator[None]:
        with on_console_close(ctypes.windll.kernel32, ctypes.WINFUNCTYPE, stop):
            yield

else:

    @contextmanager
    def surviving_hang_up(stop: Callable[[], None]) -> Iterator[None]:
        """Inside, a hang-up is a Ctrl-C. Under `nohup` it stays ignored. Use it on the main thread."""

        def hang_up(*_: object) -> None:
            signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The terminal and the shell each send one.
            discard(sys.stdout, sys.stderr)
            raise KeyboardInterrupt

        if (before := signal.getsignal(signal.SIGHUP)) is not signal.SIG_IGN:
            signal.signal(signal.SIGHUP, hang_up)
        try:
            yield
        finally:
            if signal.getsignal(signal.SIGHUP) is hang_up:
                signal.signal(signal.SIGHUP, before)
