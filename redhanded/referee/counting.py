"""The piles, followed from call to call."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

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


InDoubt = frozenset[tuple[int, bool]]
"""The piles (seat, False) and heaps (seat, True) that hang on an open question."""


class ShareOut(NamedTuple):
    given: tuple[Call, Game, InDoubt]
    call: Call
    """With its takes and piles filled in."""
    game: Game
    in_doubt: InDoubt


def share_out(call: Call, game: Game, in_doubt: InDoubt) -> ShareOut:
    """What a call does to the piles. A void one does nothing, nor does one after the game is won."""
    given, start, takes = (call, game, in_doubt), call.start, (0,) * len(game.piles)
    if not call.void and not game.winners():
        laid = lay(game, (card for card in call.cards if card.id not in call.left))
        if call.candidates:
            grabber = seat_of(start, call.candidates[0])
            game, takes = laid.collect(grabber, call.likely), laid.takes(grabber, call.likely)
        elif game.quick:  # Whoever was given the cards, they have left the piles.
            game = replace(laid, face_up=game.face_up)
        if call.questions:
            in_doubt |= {(seat, game.quick) for seat in range(len(takes))}
    call = replace(call, takes=by_name(start, takes), piles=by_name(start, game.piles), provisional=bool(in_doubt))
    return ShareOut(given, call, game, in_doubt)


@dataclass
class Count:
    start: Start
    game: Game
    known: dict[int, ShareOut]
    """Share-outs from earlier counts, by number. A long game has hundreds, and most events change none of them."""
    in_doubt: InDoubt = frozenset()
    last_cards: tuple[TableCard, ...] = ()
    """What a quick game ended on, unless it has gone on since."""

    def collect(self, call: Call, *, for_good: bool) -> Call:
        """Work out what a call does to the piles and, if `for_good`, do it."""
        given, shared = (call, self.game, self.in_doubt), self.known.get(call.number)
        if shared is None or shared.given != given:
            shared = self.known[call.number] = share_out(*given)
        if not call.void:
            self.last_cards = ()
        if for_good:
            self.game, self.in_doubt = shared.game, shared.in_doubt
        return shared.call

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
