"""What may be doubted of a table, and whether that could change the verdict.

There are three doubts: what a card is, whether one lies where nobody could see, and what happened first. Each comes
down to readings. A card that may have been late, or gone, may also be nothing; one that was not seen may be anything.

One fact keeps the search small: a further card never lowers a verdict (false alarm < arrest < theft).
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import product
from math import inf, prod
from statistics import median_high

from rules.cards import FACES, LIGHTS_OUT, Card
from rules.verdicts import Verdict, colours_fit, judge, judge_claim

Readings = Sequence[Card | None]
"""What one card might be, best first. None means: not a face-up card of the game."""

WILD: Readings = (None, *FACES)
"""The readings of a card that was not seen."""
MOST_WILD = 3
"""So many wild cards make a theft by themselves, so more of them change nothing."""

Interval = tuple[float, float]
"""The earliest and the latest time at which something can have happened, in seconds."""

# Neither "at rest" nor "touched" is an instant that anyone could name more finely.
DEAD_HEAT_S = 0.02
# The quickest that players turn one card after another.
TURN_S = 1.0
# The quickest that a hand lays down a card which it already holds.
_LAY_S = 0.5
# A reach takes about 0.3 s. Seen in fewer than three frames, its moment cannot be told between them.
_FOLLOWED_FRAME_S = 0.1
# Past this many ways to read a claim, its doubtful cards are simply all asked about.
_MOST_CLAIM_READINGS = 1024

_RANKS = {Verdict.FALSE_ALARM: 0, Verdict.ARREST: 1, Verdict.THEFT: 2}


class Timing(Enum):
    """When a card landed, beside the touch of the diamond."""

    IN_TIME = auto()
    LATE = auto()
    TOO_CLOSE = auto()


@dataclass(frozen=True)
class UnseenCard:
    """A card that a seat may have turned out of sight. It is `expected` if most other players have turned theirs."""

    seat: int
    expected: bool = False


def timing(landed: Interval, touched: Interval) -> Timing:
    if landed[1] <= touched[0] - DEAD_HEAT_S:
        return Timing.IN_TIME
    return Timing.LATE if landed[0] >= touched[1] + DEAD_HEAT_S else Timing.TOO_CLOSE


def arrival_error_s(claimed_s: float, frame_s: float) -> float:
    """How far off the time of a hand may be, given the spacing of the frames that showed it."""
    return claimed_s if frame_s <= _FOLLOWED_FRAME_S else max(claimed_s, frame_s / 2)


def turns_within(seconds: float) -> int:
    """How many cards a player can have turned in this time, as far as that matters."""
    return min(MOST_WILD, 1 + int(seconds / TURN_S))


def cards_short(turned: Sequence[int], seat: int) -> int:
    """How many fewer cards a seat has turned than most of the others have."""
    return max(0, median_high([*turned[:seat], *turned[seat + 1 :]]) - turned[seat])


def unseen_cards(
    landings: Sequence[Sequence[float]],
    piles: Sequence[int],
    hidden_since: Mapping[int, float],
    touch_t: float,
    cropped: Collection[int] = (),
    unread: Collection[int] = (),
) -> tuple[UnseenCard, ...]:
    """The cards that may lie in hidden places. Everyone turns at once, so those who have cards lay as many each.

    All is by seat: when its cards were seen to land, the pile that it began the round with, and since when room for a
    card has been hidden there. A seat in plain view is taken as it looks, however out of step its player is.
    A `cropped` one may lay a card beyond the picture. That explains why it is short, but is no sign of a further turn.
    An `unread` one shows something that is likely to be a card, and so may have one more whatever the others have laid.
    """
    turned = [len(times) for times in landings]
    last_turn_t = max((t for times in landings for t in times), default=-inf)
    holders = [seat for seat, pile in enumerate(piles) if pile > turned[seat]]
    all_hidden_s = touch_t - max([last_turn_t, *(hidden_since.get(seat, inf) for seat in holders)])
    whole_turns = turns_within(all_hidden_s - TURN_S) if holders and all_hidden_s >= TURN_S else 0
    unseen: list[UnseenCard] = []
    for seat in holders:
        since_t, others = -inf if seat in cropped else hidden_since.get(seat, inf), turned[:seat] + turned[seat + 1 :]
        expected = cards_short(turned, seat) if since_t <= max(last_turn_t, touch_t - _LAY_S) else 0
        sat_out = max(landings[seat], default=-inf) < last_turn_t - TURN_S
        possible = max(max(others) - turned[seat], sat_out) if since_t <= last_turn_t else 0
        count = min(max(expected, possible, seat in unread) + whole_turns, piles[seat] - turned[seat])
        unseen += (UnseenCard(seat, nth < expected) for nth in range(count))
    return tuple(unseen)


def claim_doubts(options: Sequence[Readings], shown: Collection[int]) -> tuple[int, ...]:
    """As `deciding_doubts`, for a claim on the cards at the positions `shown`.

    A further card can spoil a claim, so every reading is tried. Of the other cards, only lights out matters.
    """
    lit = {
        at: tuple(dict.fromkeys(card if card == LIGHTS_OUT else None for card in readings))
        for at, readings in enumerate(options)
        if at not in shown and LIGHTS_OUT in readings
    }
    choices: dict[int, Readings] = {at: options[at] for at in sorted(shown)} | lit
    doubtful = [at for at, readings in choices.items() if len(readings) > 1]

    def verdicts(open_to_doubt: Collection[int]) -> set[Verdict]:
        tables = product(*(readings if at in open_to_doubt else readings[:1] for at, readings in choices.items()))
        return {judge_claim(filter(None, table[: len(shown)]), filter(None, table)).verdict for table in tables}

    if alone := [at for at in doubtful if len(verdicts([at])) > 1]:
        return tuple(sorted(alone))
    too_many = prod(len(choices[at]) for at in doubtful) > _MOST_CLAIM_READINGS
    return tuple(sorted(doubtful)) if too_many or len(verdicts(doubtful)) > 1 else ()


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
