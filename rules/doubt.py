"""Whether doubt about a card could change the verdict.

One fact keeps the search small: a further card never lowers a verdict (false alarm < arrest < theft).
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from rules.cards import LIGHTS_OUT, Card
from rules.verdicts import Verdict, colours_fit, judge

Readings = Sequence[Card | None]
"""What one card might be, best first. None means: not a face-up card of the game."""

_RANKS = {Verdict.FALSE_ALARM: 0, Verdict.ARREST: 1, Verdict.THEFT: 2}


def deciding_doubts(options: Sequence[Readings]) -> tuple[int, ...]:
    """The positions of the cards to check. Empty when no choice of readings changes the verdict.

    These are the cards that would each change it alone or, failing that, some that change it together.
    """
    if all(len(readings) == 1 for readings in options):
        return ()
    best = [readings[0] for readings in options]
    rank = _rank(best)

    def changes(rereading: dict[int, Card | None]) -> bool:
        return _rank(rereading.get(at, card) for at, card in enumerate(best)) != rank

    alone = tuple(at for at, readings in enumerate(options) if any(changes({at: other}) for other in readings[1:]))
    if alone:
        return alone
    together = _raising(options, rank) or _lowering(options, rank)
    for at in list(together):
        others = {position: card for position, card in together.items() if position != at}
        if changes(others):
            together = others
    return tuple(sorted(together))


def _rank(cards: Iterable[Card | None]) -> int:
    return _RANKS[judge(card for card in cards if card).verdict]


def _raising(options: Sequence[Readings], rank: int) -> dict[int, Card | None]:
    """Readings, by position, that make a combination above `rank`; empty if there are none."""
    possible = judge(card for readings in options for card in readings if card)
    higher = ((), possible.arrests, possible.thefts)[rank + 1 :]
    for combination in (combination for combinations in higher for combination in combinations):
        needed = combination if colours_fit(combination) else (*combination, LIGHTS_OUT)
        # With as many holders to choose from as there are cards needed, one of them is always free.
        holders = [[at for at, readings in enumerate(options) if card in readings][: len(needed)] for card in needed]
        for positions in product(*holders):
            if len(set(positions)) == len(needed):
                return dict(zip(positions, needed, strict=True))
    return {}


def _lowering(options: Sequence[Readings], rank: int) -> dict[int, Card | None]:
    """Readings, by position, that leave the table below `rank`; empty if there are none."""
    # A card that may be nothing at all is best taken as nothing. The surest cards go first, to fail early.
    order = sorted((at for at, readings in enumerate(options) if None not in readings), key=lambda at: len(options[at]))

    @cache
    def complete(depth: int, table: frozenset[Card | None]) -> tuple[Card | None, ...] | None:
        if _rank(table) >= rank:
            return None
        if depth == len(order):
            return ()
        readings = options[order[depth]]
        # A second copy of a face adds nothing, so no other reading can do better.
        for card in [card for card in readings if card in table][:1] or readings:
            rest = complete(depth + 1, table | {card})
            if rest is not None:
                return (card, *rest)
        return None

    chosen = complete(0, frozenset())
    return {} if chosen is None else dict.fromkeys(range(len(options))) | dict(zip(order, chosen, strict=True))
