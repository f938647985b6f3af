"""The piles, followed from call to call."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from redhanded.referee.calls import Call
from redhanded.referee.events import Start
from redhanded.referee.inputs import Join, Leave, SetPile
from redhanded.referee.lineup import reseated, seat_of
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


class ShareOut(NamedTuple):
    given: tuple[Call, Game, bool, frozenset[int]]
    call: Call
    """With its takes and piles filled in."""
    game: Game


def share_out(call: Call, game: Game, provisional: bool, not_its_own: frozenset[int]) -> ShareOut:
    """What a call does to the piles. A void one does nothing, nor does one after the game is won."""
    given, start, takes = (call, game, provisional, not_its_own), call.start, (0,) * len(game.piles)
    if not call.void and not game.winners():
        laid = lay(game, (card for card in call.cards if card.id not in not_its_own))
        unseen_seats = [card.seat for card in call.unseen if card.expected]
        for seat in unseen_seats + list(range(len(takes))) * (call.turns or 0):
            laid = laid.turn(seat) if laid.piles[seat] else laid
        if call.candidates:
            grabber = seat_of(start, call.candidates[0])
            game, takes = laid.collect(grabber, call.likely), laid.takes(grabber, call.likely)
        elif game.quick:  # Whoever was given the cards, they have left the piles.
            game = replace(laid, face_up=game.face_up)
        provisional = provisional or bool(call.questions) or call.uncounted
    call = replace(call, takes=by_name(start, takes), piles=by_name(start, game.piles), provisional=provisional)
    return ShareOut(given, call, game)


@dataclass
class Count:
    """A doubtful count is a player's name with False for their pile, or True for their heap."""

    start: Start
    game: Game
    known: dict[int, ShareOut]
    """Share-outs from earlier counts, by number. A long game has hundreds, and most events change none of them."""
    in_question: set[tuple[str, bool]] = field(default_factory=set)
    uncounted: set[tuple[str, bool]] = field(default_factory=set)
    last_cards: tuple[TableCard, ...] = ()
    """What a quick game ended on, unless it has gone on since."""
    finished_early: bool = False
    everyone: dict[str, None] = field(default_factory=dict)
    _never_gathered: set[tuple[int, int]] = field(default_factory=set)
    """The run and id of each card that a call has shared out, though it stayed on the table."""

    def __post_init__(self) -> None:
        self.everyone.update(dict.fromkeys(self.start.players))

    @property
    def provisional(self) -> bool:
        return bool(self.in_question or self.uncounted)

    def collect(self, call: Call, *, for_good: bool) -> Call:
        """Work out what a call does to the piles and, if `for_good`, do it."""
        shared_before = (card.id for card in call.cards if (call.run, card.id) in self._never_gathered)
        given = (call, self.game, self.provisional, frozenset((*call.left, *shared_before)))
        shared = self.known.get(call.number)
        if shared is None or shared.given != given:
            shared = self.known[call.number] = share_out(*given)
        if not call.void:
            self.last_cards = ()
        if for_good and not call.void and not self.game.winners():
            self.game = shared.game
            self.in_question |= self._deciding if call.questions else set()
            self.uncounted |= self._deciding if call.uncounted else set()
            if not call.settled:  # It was void for a time, so a later call may hold the same cards.
                self._never_gathered.update((call.run, card.id) for card in call.cards if card.id >= 0)
        return shared.call

    def set_pile(self, change: SetPile) -> None:
        seat = seat_of(self.start, change.player)
        counts = list(self.game.heaps if change.heap else self.game.piles)
        counts[seat] = change.count + change.face_up
        self.game = replace(self.game, heaps=tuple(counts)) if change.heap else replace(self.game, piles=tuple(counts))
        self.in_question.discard((change.player, change.heap))
        self.uncounted.discard((change.player, change.heap))
        if change.count and not change.heap:
            self.last_cards = ()

    def reseat(self, change: Join | Leave) -> None:
        before, self.start = self.start, reseated(self.start, change)
        if isinstance(change, Join):
            self.game = self.game.join(seat_of(self.start, change.player))
        else:
            self.game = self.game.leave(seat_of(before, change.player))
        self.everyone[change.player], self.last_cards = None, ()
        # Cards have passed between all the piles, and so has any doubt.
        self.in_question = self._deciding if self.in_question else set()
        self.uncounted = self._deciding if self.uncounted else set()

    def finish(self) -> None:
        """People have accepted the piles as they stand, so nobody need count them."""
        self.finished_early, self.uncounted = True, set()

    def final(self) -> Game:
        played_out = lay(self.game, self.last_cards)
        return played_out if played_out.winners() else self.game

    @property
    def _deciding(self) -> set[tuple[str, bool]]:
        return {(player, self.game.quick) for player in self.start.players}
