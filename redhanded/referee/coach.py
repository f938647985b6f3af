"""Coach mode: point out a theft or an arrest that nobody has grabbed yet."""

from functools import lru_cache

from redhanded.referee.events import Hint
from redhanded.referee.table import TableCard, combination_t, counted, in_doubt
from rules import judge


def hint(table: tuple[TableCard, ...], now: float, delay_s: float) -> Hint | None:
    """The combination, once it is certain and has lain there for `delay_s`."""
    since_t = _sure_combination_t(table)
    if since_t is None or now < since_t + delay_s:
        return None
    judgement = judge(counted(table))
    return Hint(t=now, verdict=judgement.verdict, cards=tuple(card.name for card in judgement.proof))


@lru_cache(maxsize=1)  # It is asked on every frame, and the table seldom changes.
def _sure_combination_t(table: tuple[TableCard, ...]) -> float | None:
    return None if in_doubt(table) else combination_t(table)
