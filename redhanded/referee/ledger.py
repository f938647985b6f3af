"""The state of a game, as a fold over its events. Undo, resume and replay are all this one mechanism."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from redhanded.referee.calls import Call, seat_of
from redhanded.referee.events import (
    Correction,
    End,
    Event,
    Grab,
    Hint,
    Paused,
    PlayedOut,
    Question,
    Ready,
    Recount,
    Resumed,
    Settle,
    Start,
    Sweep,
    Undone,
)
from redhanded.referee.inputs import Amend, Claim, InputError, SetCard, SetPile
from redhanded.referee.table import TableCard
from rules import FULL_DECK, Game, Verdict


class Phase(StrEnum):
    PLAYING = "playing"
    COLLECTING = "collecting"
    WAITING = "waiting"  # For the diamond to be put back.
    PAUSED = "paused"
    OVER = "over"


@dataclass(frozen=True)
class Ledger:
    """Counts are as of the last collected table: cards turned since are still in `piles`."""

    start: Start
    calls: tuple[Call, ...]
    """Every grab and unseen sweep, as corrected, in the order of their numbers."""
    game: Game
    provisional: bool
    """Whether the counts depend on a question that is still open."""
    winners: tuple[str, ...]
    paused: bool
    undoable: Correction | Grab | None
    """What an undo would take back."""
    table_changes: tuple[SetCard, ...]
    """Corrections to cards of the round in play, which has no call yet."""
    waiting: bool
    hint: Hint | None
    """What the coach has pointed out in this round."""
    end: End | None
    """The announcement of the winners, while it stands."""
    logged_t: float
    """How far the source's clock had got at the latest event."""

    @property
    def phase(self) -> Phase:
        """A provisional win does not stop the full game, as the answer may yet hand the winner more cards."""
        if self.winners and (self.start.quick or not self.provisional):
            return Phase.OVER
        if self.paused:
            return Phase.PAUSED
        if self.collecting:
            return Phase.COLLECTING
        return Phase.WAITING if self.waiting else Phase.PLAYING

    @property
    def piles(self) -> dict[str, int]:
        return by_name(self.start, self.game.piles)

    @property
    def heaps(self) -> dict[str, int]:
        return by_name(self.start, self.game.heaps) if self.start.quick else {}

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(question for call in self.calls for question in call.questions)

    @property
    def collecting(self) -> Call | None:
        """The call whose cards still lie on the table."""
        return self.calls[-1] if self.calls and not (self.calls[-1].settled or self.calls[-1].void) else None

    def call(self, number: int) -> Call:
        if not 1 <= number <= len(self.calls):
            raise InputError(f"This game has no grab {number}.")
        return self.calls[number - 1]


def fold(events: Iterable[Event]) -> Ledger:
    """The state after these events. Raises `InputError` if they contradict each other."""
    rest = iter(events)
    start = next(rest, None)
    if not isinstance(start, Start):
        raise InputError("A game must begin with its start event.")
    story = _Story(start)
    for event in rest:
        story.add(event)
    return story.ledger()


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
class _Story:
    """The facts that still stand, gathered from the events in order."""

    start: Start
    calls: list[Call] = field(default_factory=list)
    moves: list[int | Correction] = field(default_factory=list)
    """What moves cards, in order: the numbers of calls, and the counting of piles."""
    standing: list[Correction | Grab] = field(default_factory=list)
    played_out: PlayedOut | None = None
    paused: bool = False
    waiting: bool = False
    hint: Hint | None = None
    end: End | None = None
    logged_t: float = 0.0

    def add(self, event: Event) -> None:
        self.logged_t = event.decided_t if isinstance(event, Grab) else event.t
        match event:
            case Grab() | Sweep():
                self._open(event)
            case Settle():
                call = self._call(event.grab)
                self._check_cards(event.late)
                self.calls[event.grab - 1] = replace(call, cards=call.cards + event.late, left=event.left, settled=True)
                self.moves.append(self.moves.pop(self.moves.index(event.grab)))
                self.waiting = True
            case Ready():
                self.waiting = False
            case Hint():
                self.hint = event
            case End():
                self.end = event
            case Recount(winners=()):
                self.end = None
            case Correction():
                self._check(event.change)
                self.standing.append(event)
                if isinstance(event.change, SetPile):
                    self.moves.append(event)
                    self.played_out = None
            case Undone():
                self._undo()
            case Paused():
                self.paused = event.paused
            case PlayedOut():
                self._check_cards(event.cards)
                self.played_out = event
            case Resumed():
                self.paused = False
                if not event.same_clock:  # The table is read afresh, so the ids of its cards mean nothing now.
                    self.standing = [step for step in self.standing if self._change_in_play(step) is None]
            case Start():
                raise InputError("A game can start only once.")

    def ledger(self) -> Ledger:
        calls = list(self.calls)
        for step in self.standing:
            change = step.change if isinstance(step, Correction) else None
            if isinstance(change, Amend | SetCard | Claim) and change.grab and change.grab <= len(calls):
                calls[change.grab - 1] = calls[change.grab - 1].changed(change)
        count = _Count(self.start, Game.deal(len(self.start.players), quick=self.start.quick))
        for move in self.moves:
            if isinstance(move, int):
                call = calls[move - 1]
                calls[move - 1] = count.collect(call, for_good=call.settled or move < len(calls))
            elif isinstance(move.change, SetPile):
                count.set_pile(move.change)
        if self.played_out and (last := lay(count.game, self.played_out.cards)).winners():
            count.game = last
        return Ledger(
            start=self.start,
            calls=tuple(calls),
            game=count.game,
            provisional=bool(count.in_doubt),
            winners=tuple(self.start.players[seat] for seat in count.game.winners()),
            paused=self.paused,
            undoable=self.standing[-1] if self.standing else None,
            table_changes=tuple(filter(None, map(self._change_in_play, self.standing))),
            waiting=self.waiting,
            hint=self.hint,
            end=self.end,
            logged_t=self.logged_t,
        )

    def _open(self, event: Grab | Sweep) -> None:
        if event.number != len(self.calls) + 1:
            raise InputError(f"Grab {event.number} is out of order.")
        call = Call.of(self.start, event)
        self._check_cards(call.cards)
        for player in call.candidates:
            seat_of(self.start, player)
        self.calls.append(call)
        self.moves.append(event.number)
        self.played_out, self.hint, self.waiting = None, None, False
        if isinstance(event, Grab) and "told" in event.via:
            self.standing.append(event)

    def _undo(self) -> None:
        if not self.standing:
            raise InputError("There is nothing to undo.")
        step = self.standing.pop()
        if isinstance(step, Grab):
            self.calls[step.number - 1] = replace(self._call(step.number), void=True)
        self.moves = [move for move in self.moves if move is not step]

    def _change_in_play(self, step: Correction | Grab) -> SetCard | None:
        change = step.change if isinstance(step, Correction) else None
        return change if isinstance(change, SetCard) and change.grab == len(self.calls) + 1 else None

    def _call(self, number: int | None) -> Call:
        if number is None or not 1 <= number <= len(self.calls):
            raise InputError(f"This game has no grab {number}.")
        return self.calls[number - 1]

    def _check(self, change: Amend | SetCard | Claim | SetPile) -> None:
        if not isinstance(change, Claim) and change.player is not None:
            seat_of(self.start, change.player)
        if isinstance(change, SetPile):
            if not 0 <= change.count <= len(FULL_DECK) or not 0 <= change.face_up <= len(FULL_DECK):
                raise InputError(f"A pile holds from 0 to {len(FULL_DECK)} cards.")
            if change.heap and not self.start.quick:
                raise InputError("Only the quick game has heaps.")
        elif not (isinstance(change, SetCard) and change.grab == len(self.calls) + 1):
            self._call(change.grab)
        if isinstance(change, Amend):
            self._check_cards(change.cards or ())
            if change.verdict is Verdict.UNSURE:
                raise InputError("A verdict can be corrected to theft, arrest or false-alarm.")

    def _check_cards(self, cards: Sequence[TableCard]) -> None:
        if any(not 0 <= card.seat < len(self.start.players) for card in cards):
            raise InputError("A card belongs to a seat that this game does not have.")


@dataclass
class _Count:
    """The piles, followed through the game."""

    start: Start
    game: Game
    in_doubt: set[tuple[int, bool]] = field(default_factory=set)
    """The piles (seat, False) and heaps (seat, True) that hang on an open question."""

    def collect(self, call: Call, *, for_good: bool) -> Call:
        """Work out what a call does to the piles and, if `for_good`, do it."""
        after, takes, in_doubt = self.game, (0,) * len(self.start.players), self.in_doubt
        if not call.void and not self.game.winners():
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
