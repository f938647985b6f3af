"""Whose a card is, where the camera has given one player two of the same turn."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from redhanded.referee.table import TableCard
from rules.doubt import TURN_S
from vision.observations import Observation


def with_true_owners(cards: Sequence[TableCard], piles: Sequence[int], seen: Observation) -> tuple[TableCard, ...]:
    """Everyone turns one card at a time. So of two that land together, one is that of a player who is plainly short.

    Near the middle of the table, or where it is crowded, a card does not lie on its owner's side.
    """
    by_id = {card.id: card for card in cards}
    while moved := _handed_back(list(by_id.values()), piles, seen):
        by_id[moved.id] = moved
    return tuple(by_id.values())


def _handed_back(cards: Sequence[TableCard], piles: Sequence[int], seen: Observation) -> TableCard | None:
    seats = range(len(piles))
    laid = [[card for card in cards if card.card and card.seat == seat] for seat in seats]
    # In the last turn, a grab may leave some players one card behind.
    pairs = [(ahead, short) for ahead, short in permutations(seats, 2) if len(laid[ahead]) - len(laid[short]) > 1]
    for ahead, short in sorted(pairs, key=lambda pair: abs(math.remainder(pair[0] - pair[1], len(piles)))):
        if len(laid[short]) >= piles[short]:
            continue
        doubles = [card for card, other in permutations(laid[ahead], 2) if _landed_together(card, other)]
        if free := [card for card in doubles if short not in seen.unseen_seats(card.since_t)]:
            return replace(min(free, key=lambda card: _from_the_middle_px(card, seen)), seat=short)
    return None


def _landed_together(card: TableCard, other: TableCard) -> bool:
    """What may be no card at all proves nothing."""
    apart_s = max(card.landed.start_t, other.landed.start_t) - min(card.since_t, other.since_t)
    return apart_s < TURN_S / 2 and None not in (*card.plausible, *other.plausible)


def _from_the_middle_px(card: TableCard, seen: Observation) -> float:
    return sum(math.dist(corner, seen.diamond_at) for corner in card.corners) if seen.diamond_at else 0.0
