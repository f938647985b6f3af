"""Refusals, in a form that the page can put into its own language."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rules.errors import UserError
from vision.cards.guide import LayoutError


class PageError(UserError):
    """The page asked for something that cannot be done. `code` names the wording in static/words."""

    def __init__(self, code: str, sentence: str, **values: object) -> None:
        super().__init__(sentence)
        self.code = code
        self.values = values


class NotFoundError(PageError):
    """A request names something that is not on the list of what there is."""

    def __init__(self, what: str) -> None:
        super().__init__("not-found", f"There is no such {what}.")


class GameRunningError(PageError):
    def __init__(self) -> None:
        super().__init__("playing", "A game is being played: end it first.")


class GameNotRunningError(PageError):
    def __init__(self) -> None:
        super().__init__("not-playing", "That game is not being played now.")


@contextmanager
def unless_busy(lock: threading.Lock) -> Iterator[None]:
    """Hold `lock`, or refuse at once: work that takes seconds must not queue up behind impatient taps."""
    if not lock.acquire(blocking=False):
        raise PageError("busy", "The referee is busy with that already: try again in a moment.")
    try:
        yield
    finally:
        lock.release()


def problem(error: UserError) -> dict[str, object]:
    code: str = type(error).__name__
    values: dict[str, object] = {}
    if isinstance(error, PageError):
        code, values = error.code, error.values
    elif isinstance(error, LayoutError):
        code = "rows" if error.found == error.expected else "card-count"
        values = {"found": error.found, "expected": error.expected}
    return {"code": code, "detail": str(error), "values": values}
