"""Which rendered games a run of the benchmark plays: its conditions, decks and seeds."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from random import Random

from models.trial_decks import DECKS
from redhanded.bench.errors import BenchError
from tablesim.games.conditions import HELD_OUT_MIX, Condition

GRABS = 300
PLAIN, MIXED, HELD_OUT = "plain", "mixed", "held-out"
_ON_REQUEST = (
    Condition.EVENING,
    Condition.CROPPED,
    Condition.COASTER,
    Condition.AIMING,
    Condition.SHOWING,
    Condition.HEAPING,
    Condition.LOOSE_CLOTH,
    Condition.GLARE,
)
ROWS = (PLAIN, *(str(condition) for condition in Condition if condition not in _ON_REQUEST), MIXED)
_NAMES = (*ROWS, *map(str, _ON_REQUEST), HELD_OUT)
USUAL_DECKS = ("built-in", "built-in-octagon", "poster", "comic", "neon", "bandits", "storybook", "museum")

_MIXED_AT_ONCE = 3
_MIXABLE = tuple(condition for condition in Condition if condition not in (Condition.GAPS, *_ON_REQUEST))


@dataclass(frozen=True)
class GamePlan:
    rows: tuple[str, ...] = ROWS
    """Each is a condition, several joined by `+`, or one of `plain`, `mixed` and `held-out`."""
    decks: tuple[str, ...] = USUAL_DECKS
    grabs: int = GRABS
    """Over all rows, each of which gets an equal share."""
    seed: int = 0
    whole: bool = False
    """Play each game to its winner from an honest shuffle, instead of a few short rounds."""
    learned: Path | None = None
    """A folder that keeps the learned decks from one run to the next."""

    def __post_init__(self) -> None:
        for row in self.rows:
            conditions_of(row, self.seed)
        for deck in self.decks:
            if deck not in DECKS:
                raise BenchError(
                    'There is no deck called "{name}": choose from {all}.', name=deck, all=", ".join(DECKS)
                )


def conditions_of(row: str, seed: int) -> Collection[Condition]:
    """In the game of this seed."""
    mixes = {PLAIN: (), HELD_OUT: HELD_OUT_MIX, MIXED: Random(f"mix {seed}").sample(_MIXABLE, _MIXED_AT_ONCE)}
    conditions: set[Condition] = set()
    for name in row.split("+"):
        if name not in _NAMES:
            known = ", ".join(_NAMES)
            raise BenchError('There is no condition called "{name}": choose from {all}.', name=name, all=known)
        conditions.update(mixes[name] if name in mixes else [Condition(name)])
    return conditions
