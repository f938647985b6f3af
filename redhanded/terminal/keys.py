"""Single key presses from the terminal, and what each tells the referee."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from redhanded.locales import Sentence
from redhanded.referee.inputs import Amend, GoOn, Input, Pause, Press, Redo, Undo
from redhanded.referee.ledger import Ledger
from rules import Verdict

HELP = Sentence(
    "Keys: 1 to 6 grab for that player; t, a and f call the last grab a theft, an arrest or a false alarm, and v voids "
    "it; u undoes, r redoes, g goes on, p pauses, Ctrl-C stops."
)
_VERDICTS = {"t": Verdict.THEFT, "a": Verdict.ARREST, "f": Verdict.FALSE_ALARM}
_POLL_S = 0.1  # only how soon the reader notices that it should stop: a key wakes it at once
_WINDOWS_POLL_S = 0.005  # the console cannot be waited on, so this is how finely presses are timed


def meaning(key: str, ledger: Ledger) -> Input | None:
    """None for a key that means nothing now."""
    key, last = key.lower(), ledger.calls[-1] if ledger.calls else None
    if key.isascii() and key.isdecimal():
        if last and ledger.collecting and any(question.about == "turns" for question in last.questions):
            return Amend(last.number, turns=int(key) or 10)
        seat = ledger.start.seat_of_button(int(key) - 1)
        return Press(seat, "key") if 0 <= seat < len(ledger.start.players) else None
    if last and key == "v":
        return Amend(last.number, void=True)
    if last and key in _VERDICTS:
        return Amend(last.number, verdict=_VERDICTS[key])
    fixed: dict[str, Input] = {"u": Undo(), "r": Redo(), "g": GoOn(), "p": Pause(not ledger.paused)}
    return fixed.get(key)


@contextmanager
def listening(on_key: Callable[[str], None]) -> Iterator[bool]:
    """Call `on_key` on another thread, without waiting for Enter. Gives False if there is no keyboard."""
    if not _has_keyboard():
        yield False
        return
    done = threading.Event()

    def listen() -> None:
        while not done.is_set():
            for key in _typed():
                on_key(key)

    with _unbuffered():
        thread = threading.Thread(target=listen, name="keys", daemon=True)
        thread.start()
        try:
            yield True
        finally:
            done.set()
            thread.join()


if sys.platform == "win32":
    import msvcrt

    def _has_keyboard() -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        yield

    def _typed() -> str:
        if not msvcrt.kbhit():
            time.sleep(_WINDOWS_POLL_S)
            return ""
        key = msvcrt.getwch()
        if key in "\x00\xe0":  # An arrow or function key follows as a second character.
            msvcrt.getwch()
            return ""
        return key

else:
    import select
    import termios
    import tty

    def _has_keyboard() -> bool:
        """A background job that touched the terminal would be stopped by the shell."""
        try:
            return sys.stdin is not None and sys.stdin.isatty() and os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
        except OSError:
            return False

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield
        finally:
            with suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)

    def _typed() -> str:
        if not select.select([sys.stdin], [], [], _POLL_S)[0]:
            return ""
        typed = b""
        with suppress(OSError):
            typed = os.read(sys.stdin.fileno(), 64)
        if not typed:  # The terminal has gone.
            time.sleep(_POLL_S)
        # Function keys arrive as an escape and then digits, which are nobody's grab.
        return typed.partition(b"\x1b")[0].decode("ascii", "ignore")
