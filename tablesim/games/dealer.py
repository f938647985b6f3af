"""Whole games from a shuffled deck, played by seeded players."""

from collections import deque
from collections.abc import Collection
from random import Random

from rules import FACE_NAMED, FULL_DECK, judge
from tablesim.games.choreography import Keeping, Pace
from tablesim.games.conditions import Condition
from tablesim.games.director import Director
from tablesim.games.habits import Habits
from tablesim.games.layout import Layout
from tablesim.games.script import Script

_KEEN_SHARE = 0.75
"""One player makes this share of the good grabs. Evenly matched players would hand cards round for hours."""
_RACE_GAPS_S = (0.04, 0.1, 0.12, 0.15, 0.2, 0.3)
_CROWDED = 14
"""With this many cards up, nobody overlooks a valid combination any longer."""
_BRISK_CARDS = 4
"""A brisk round ends once this many cards are up."""
_BRISK_FALSE_ALARMS = 0.35
_STACKING_TRIES = 60


class Dealer:
    """A director whose cards come from real piles, so that every card turned is one that its player could hold."""

    def __init__(
        self, players: int, seed: int, *, quick: bool = False, clutter: int = 0, layout: Layout | None = None
    ) -> None:
        self.director = Director(players, seed, quick=quick, clutter=clutter, layout=layout)
        cards = [card.name for card in FULL_DECK]
        Random(seed).shuffle(cards)
        self._piles = [deque(cards[seat::players]) for seat in range(players)]

    @property
    def valid(self) -> bool:
        """Whether a grab would be a good one."""
        return judge(self.director.table).verdict.good

    @property
    def over(self) -> bool:
        return bool(self.director.game.winners(self.director.table))

    def turn(self) -> None:
        self.director.turn(*(pile.popleft() if pile else None for pile in self._piles))

    def stack(self, rng: Random) -> None:
        """Cut the piles so that the next turn allows a grab, if some cut is found that does."""
        for _ in range(_STACKING_TRIES):
            if judge([*self.director.table, *(FACE_NAMED[pile[0]] for pile in self._piles if pile)]).verdict.good:
                return
            for pile in self._piles:
                pile.rotate(rng.randrange(len(FULL_DECK)))

    def grab(
        self,
        seat: int,
        *,
        rival: int | None = None,
        gap_s: float = 0.15,
        late_by: int | None = None,
        hidden_by: int | None = None,
        swept_by: int | None = None,
        pace: Pace = "usual",
        keeping: Keeping = "carried",
        heaped: bool = False,
    ) -> None:
        """A grab and the sweep after it. The collected cards go under the piles that the rules give them to."""
        late = None if late_by is None else (late_by, self._piles[late_by].popleft())
        self.director.grab(seat, rival=rival, gap_s=gap_s, late=late, hidden_by=hidden_by, pace=pace, keeping=keeping)
        if keeping != "carried":
            self.director.show()
        if heaped:
            self.director.heap()
        collected = [card.name for card in self.director.table]
        for pile, size in zip(self._piles, self.director.game.piles, strict=True):
            pile.extend(collected.pop() for _ in range(size - len(pile)))
        self.director.sweep(seat if heaped else swept_by)


def random_game(
    seed: int,
    players: int = 3,
    quick: bool = False,
    max_grabs: int | None = None,
    *,
    conditions: Collection[Condition] = (),
    layout: Layout | None = None,
    brisk: bool = False,
) -> Script:
    """A game to its end, or to the sweep after ``max_grabs`` grabs, with all the mess of real play.

    Of the ``conditions``, it plays those that are about what people do. In a ``brisk`` game the piles are stacked, so
    that a round takes a turn or two.
    """
    rng = Random(f"players {seed}")
    clutter = rng.randrange(3) + (5 if Condition.CLUTTER in conditions else 0)
    dealer = Dealer(players, seed, quick=quick, clutter=clutter, layout=layout)
    habits = Habits(dealer.director, conditions, seed)
    habits.before_the_game()
    keen = rng.randrange(players)
    others = [seat for seat in range(players) if seat != keen]
    grabs = 0
    while not dealer.over and grabs != max_grabs:
        habits.before_a_turn()
        last_turn = brisk and len(dealer.director.table) + players >= _BRISK_CARDS + rng.randrange(3)
        if last_turn and rng.random() >= _BRISK_FALSE_ALARMS:
            dealer.stack(rng)
        dealer.turn()
        director = dealer.director.wait(rng.uniform(0.1, 0.5))
        if dealer.over:
            break
        _fidget(director, rng)
        habits.after_a_turn()
        must_grab = last_turn or not any(director.game.piles) or len(director.table) >= _CROWDED
        if dealer.valid and (must_grab or rng.random() < 0.85):
            _messy_grab(dealer, keen if rng.random() < _KEEN_SHARE else rng.choice(others), habits, rng)
        elif not dealer.valid and len(director.table) >= 3 and (last_turn or rng.random() < 0.05 * players):
            _messy_grab(dealer, rng.choice(others), habits, rng)
        else:
            continue
        grabs += 1
    # The referee must see that nothing more is coming before it calls the end of a quick game.
    return dealer.director.wait(3.0 if quick else 0.0).script()


def _fidget(director: Director, rng: Random) -> None:
    seat = rng.choice([seat for seat, cards in enumerate(director.game.face_up) if cards])
    if rng.random() < 0.22:
        rng.choice([director.feint, director.feint, director.touch, director.shadow, director.nudge])(seat)


def _messy_grab(dealer: Dealer, seat: int, habits: Habits, rng: Random) -> None:
    game = dealer.director.game
    idle = [other for other in range(len(game.piles)) if other != seat]
    rng.shuffle(idle)

    def someone(chance: float, holding: tuple[int, ...]) -> int | None:
        """Now and then, a player who has such cards and nothing else to do."""
        able = [other for other in idle if holding[other]]
        if not able or rng.random() >= chance:
            return None
        idle.remove(able[0])
        return able[0]

    dealer.grab(
        seat,
        rival=someone(0.3, (1,) * len(game.piles)),
        gap_s=rng.choice(_RACE_GAPS_S),
        late_by=someone(0.2, game.piles),
        hidden_by=someone(0.2, game.face_up),
        swept_by=seat if rng.random() < 0.25 else None,
        pace=habits.pace(),
        keeping=habits.keeping(),
        heaped=habits.heaps,
    )


def endless_game(seconds: float, seed: int = 0, layout: Layout | None = None) -> Script:
    """Four quick players, for at least this long. Nobody wins, since the one with most cards always grabs first."""
    dealer = Dealer(4, seed, layout=layout)
    director = dealer.director
    while director.now < seconds:
        while not dealer.valid:
            dealer.turn()
        dealer.grab(director.game.piles.index(max(director.game.piles)))
    return director.script()
