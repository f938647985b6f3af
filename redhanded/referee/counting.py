"""The piles, followed from call to call."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from redhanded.referee.calls import Call, seat_of
from redhanded.referee.events import Start
from redhanded.referee.inputs import SetPile
from redhanded.referee.table import TableCard
from rules import Game


def by_name(start: Start, counts: Iterable[int]) -> dict[str, int]:
    return dict(zip(start.players, counts, strict=True))


def lay(game: Game, cards: Iterable[TableCard]) -> Game:
    """The game with these cards turned.

    A card put down to a player who has none left must be a neighbour's, so it goes to the nearest who has.
    """
    seats, spare = len(game.piles), []
    for card in cards:
        if card.card and game.piles[card.seat]:
            game = game.turn(card.seat)
        elif card.card:
            spare.append(card.seat)
    for seat in spare:
        if holders := [other for other in range(seats) if game.piles[other]]:
            game = game.turn(min(holders, key=lambda other: min((other - seat) % seats, (seat - other) % seats)))
    return game


@dataclass
class Count:
    start: Start
    game: Game
    in_doubt: set[tuple[int, bool]] = field(default_factory=set)
    """The piles (seat, False) and heaps (seat, True) that hang on an open question."""
    last_cards: tuple[TableCard, ...] = ()
    """What a quick game ended on, unless it has gone on since."""

    def collect(self, call: Call, *, for_good: bool) -> Call:
        """Work out what a call does to the piles and, if `for_good`, do it."""
        after, takes, in_doubt = self.game, (0,) * len(self.start.players), self.in_doubt
        if not call.void and not self.game.winners():
            self.last_cards = ()
            laid = lay(self.game, (card for card in call.cards if card.id not in call.left))
            if call.candidates:
                grabber = seat_of(self.start, call.candidates[0])
                after, takes = laid.collect(grabber, call.likely), laid.takes(grabber, call.likely)
            elif self.start.quick:  # Whoever was given the cards, they have left the piles.
                after = replace(laid, face_up=self.game.face_up)
            if call.questions:
                in_doubt = in_doubt | {(seat, self.start.quick) for seat in range(len(takes))}
        if for_good:
            self.game, self.in_doubt = after, in_doubt
        piles = by_name(self.start, after.piles)
        return replace(call, takes=by_name(self.start, takes), piles=piles, provisional=bool(in_doubt))

    def set_pile(self, change: SetPile) -> None:
        seat = seat_of(self.start, change.player)
        counts = list(self.game.heaps if change.heap else self.game.piles)
        counts[seat] = change.count + change.face_up
        self.game = replace(self.game, heaps=tuple(counts)) if change.heap else replace(self.game, piles=tuple(counts))
        self.in_doubt = self.in_doubt - {(seat, change.heap)}
        if change.count and not change.heap:
            self.last_cards = ()

    def final(self) -> Game:
        played_out = lay(self.game, self.last_cards)
        return played_out if played_out.winners() else self.game
