"""Refusals, and the form in which the page gets them."""

from redhanded.locales import Language, translate
from rules.errors import UserError
from vision.decks.guide import LayoutError


class PageError(UserError):
    """The page asked for something that cannot be done. `code` names the wording in static/words."""

    def __init__(self, code: str, sentence: str, **values: object) -> None:
        super().__init__(sentence)
        self.code = code
        self.values = values


class RefusedError(UserError):
    """The page asked for something that cannot be done, and shows this sentence as the server translates it."""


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


def problem(error: UserError, language: Language = "en") -> dict[str, object]:
    code: str = type(error).__name__
    values: dict[str, object] = {}
    if isinstance(error, PageError):
        code, values = error.code, error.values
    elif isinstance(error, LayoutError):
        code = "rows" if error.found == error.expected else "card-count"
        code = "sideways" if error.sideways else "cut-off" if error.cut_off else code
        values = {"found": error.found, "expected": error.expected}
    return {"code": code, "detail": translate(str(error), language), "values": values}
