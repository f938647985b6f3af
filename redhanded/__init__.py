"""Red-Handed, a camera referee for the diamond-theft card game.

The names in `__all__` are the public Python surface. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from redhanded.game_log.log import read_log
    from redhanded.game_setup import GameSetup
    from redhanded.locales import explain
    from redhanded.session import Session
    from rules import judge, parse_cards
    from rules.errors import UserError

__all__ = ["GameSetup", "Session", "UserError", "explain", "judge", "parse_cards", "read_log"]

_HOMES = {
    "GameSetup": "redhanded.game_setup",
    "Session": "redhanded.session",
    "UserError": "rules.errors",
    "explain": "redhanded.locales",
    "judge": "rules",
    "parse_cards": "rules",
    "read_log": "redhanded.game_log.log",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
