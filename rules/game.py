"""The state of a game: how many cards each seat holds, who takes how many, and who has won.

Seats are numbered from 0, clockwise, so the seat on a player's left has the next number.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.cards import FULL_DECK, Card
from rules.errors import UserError
from rules.verdicts import Verdict, judge

MIN_PLAYERS = 2
MAX_PLAYERS = 6


class IllegalMoveError(UserError):
    """The rules do not allow it."""


@dataclass(frozen=True, slots=True)
class Game:
    """Counts of cards, by seat. Every move returns a new game."""

    piles: tuple[int, ...]
    face_up: tuple[int, ...]
    heaps: tuple[int, ...]
    """Where given cards go in the quick game; all zero in the full game."""
    quick: bool = False

    @classmethod
    def deal(cls, players: int, *, quick: bool = False) -> "Game":
        _check_players(players)
        nothing = (0,) * players
        return cls((len(FULL_DECK) // players,) * players, nothing, nothing, quick)

    def turn(self, seat: int) -> "Game":
        """The player lays the top card of their pile face up."""
        if not self.piles[seat]:
            raise IllegalMoveError("A player with an empty pile has no card to turn.")
        one = [int(other == seat) for other in range(len(self.piles))]
        return replace(self, piles=_added(self.piles, (-n for n in one)), face_up=_added(self.face_up, one))

    def takes(self, grabber: int, verdict: Verdict) -> tuple[int, ...]:
        """How many of the face-up cards each seat is given after this grab."""
        seats, cards = len(self.piles), sum(self.face_up)
        if verdict is Verdict.UNSURE:
            raise IllegalMoveError("The cards cannot be shared out before there is a verdict.")
        if not verdict.good:
            return tuple(cards if seat == grabber else 0 for seat in range(seats))
        return _dealt(cards, seats, grabber)

    def collect(self, grabber: int, verdict: Verdict) -> "Game":
        """Clear the table after a grab."""
        takes = self.takes(grabber, verdict)
        cleared = replace(self, face_up=(0,) * len(self.piles))
        if self.quick:
            return replace(cleared, heaps=_added(self.heaps, takes))
        return replace(cleared, piles=_added(self.piles, takes))

    def winners(self, table: Iterable[Card] = ()) -> tuple[int, ...]:
        """The seats that have won; empty while the game goes on.

        `table` is the face-up cards. It matters only in the quick game, which waits for a last good grab.
        """
        if not self.quick:
            return tuple(seat for seat, held in enumerate(_added(self.piles, self.face_up)) if not held)
        if any(self.piles) or judge(table).verdict.good:
            return ()
        return self.leaders()

    def leaders(self) -> tuple[int, ...]:
        """The seats that win if the game stops here: those with the fewest cards, or the smallest heap."""
        held = self.heaps if self.quick else _added(self.piles, self.face_up)
        return tuple(seat for seat, cards in enumerate(held) if cards == min(held))

    def leave(self, seat: int) -> "Game":
        """Between rounds, a player goes. Their cards are dealt to the others, so nobody's lead changes by over one."""
        seats = len(self.piles)
        self._check_reseating(seats - 1)

        def without(counts: tuple[int, ...]) -> tuple[int, ...]:
            shared = _added(counts, _dealt(counts[seat], seats, seat))
            return shared[:seat] + shared[seat + 1 :]

        return Game(without(self.piles), (0,) * (seats - 1), without(self.heaps), self.quick)

    def join(self, seat: int) -> "Game":
        """Between rounds, a player takes this seat. The others each give cards, until the newcomer has the average."""
        seats = len(self.piles)
        self._check_reseating(seats + 1)

        def with_newcomer(counts: tuple[int, ...], least: int) -> tuple[int, ...]:
            clockwise = [(seat + step) % seats for step in range(seats)]
            givers = [other for nth in range(max(counts)) for other in clockwise if counts[other] - nth > least]
            givers = givers[: sum(counts) // (seats + 1)]
            kept = tuple(count - givers.count(other) for other, count in enumerate(counts))
            return (*kept[:seat], len(givers), *kept[seat:])

        # In the full game, giving one's last card away would be a win.
        piles = with_newcomer(self.piles, least=0 if self.quick else 1)
        return Game(piles, (0,) * (seats + 1), with_newcomer(self.heaps, least=0), self.quick)

    def _check_reseating(self, players: int) -> None:
        _check_players(players)
        if any(self.face_up):
            raise IllegalMoveError("Players can join or leave only between rounds, when no card is face up.")


def _check_players(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise IllegalMoveError(
            "The game is for {least} to {most} players, not {players}.",
            least=MIN_PLAYERS,
            most=MAX_PLAYERS,
            players=players,
        )


def _dealt(cards: int, seats: int, dealer: int) -> tuple[int, ...]:
    """One at a time, clockwise from the dealer's left, to everyone but the dealer."""
    dealt_to = [(dealer + 1 + card % (seats - 1)) % seats for card in range(cards)]
    return tuple(dealt_to.count(seat) for seat in range(seats))


def _added(counts: Iterable[int], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(a + b for a, b in zip(counts, more, strict=True))
