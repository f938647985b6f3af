"""The state of a game, as a fold over its events. Undo, resume and replay are all this one mechanism."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from redhanded.referee.calls import Call, seat_of
from redhanded.referee.counting import Count, ShareOut, by_name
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
from redhanded.referee.inputs import Amend, Change, Claim, InputError, SetCard, SetPile
from redhanded.referee.table import TableCard
from rules import FACE_NAMED, FULL_DECK, Game, Verdict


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
        return _numbered(self.calls, number)


def fold(events: Iterable[Event]) -> Ledger:
    """The state after these events. Raises `InputError` if they contradict each other."""
    return Bookkeeper(events).ledger


class Bookkeeper:
    """The fold, kept open for more events. It holds the facts that still stand, and works the ledger out from them."""

    def __init__(self, events: Iterable[Event]) -> None:
        rest = iter(events)
        start = next(rest, None)
        if not isinstance(start, Start):
            raise InputError("A game must begin with its start event.")
        self._start = start
        self._calls: list[Call] = []
        self._moves: list[int | Correction | PlayedOut] = []
        """What moves cards, in order: the numbers of calls, the counting of piles, and a quick game's last cards."""
        self._standing: list[Correction | Grab] = []
        self._paused = self._waiting = False
        self._hint: Hint | None = None
        self._end: End | None = None
        self._logged_t = start.t
        self._ledger: Ledger | None = None
        self._share_outs: dict[int, ShareOut] = {}
        for event in rest:
            self.add(event)

    @property
    def ledger(self) -> Ledger:
        """Worked out on demand, so that a verdict can be out before the piles are."""
        self._ledger = self._ledger or self._worked_out()
        return self._ledger

    def add(self, event: Event) -> None:
        """Raises `InputError`, and changes nothing, if the event contradicts those before it."""
        match event:
            case Grab() | Sweep():
                self._open(event)
            case Settle():
                call = _numbered(self._calls, event.grab)
                check_cards(self._start, event.late)
                self._calls[event.grab - 1] = replace(
                    call, cards=call.cards + event.late, left=event.left, settled=True
                )
                self._moves.append(self._moves.pop(self._moves.index(event.grab)))
                self._waiting = True
            case Ready():
                self._waiting = False
            case Hint():
                self._hint = event
            case End():
                self._end = event
            case Recount(winners=()):
                self._end = None
            case Correction():
                self._check(event.change)
                self._standing.append(event)
                if isinstance(event.change, SetPile):
                    self._moves.append(event)
            case Undone():
                self._undo()
            case Paused():
                self._paused = event.paused
            case PlayedOut():
                check_cards(self._start, event.cards)
                self._moves.append(event)
            case Resumed():
                self._paused = False
                if not event.same_clock:  # The table is read afresh, so the ids of its cards mean nothing now.
                    self._standing = [step for step in self._standing if self._change_in_play(step) is None]
            case Start():
                raise InputError("A game can start only once.")
        self._logged_t = event.decided_t if isinstance(event, Grab) else event.t
        self._ledger = None

    def _worked_out(self) -> Ledger:
        calls = list(self._calls)
        for step in self._standing:
            change = step.change if isinstance(step, Correction) else None
            if isinstance(change, Amend | SetCard | Claim) and change.grab and change.grab <= len(calls):
                calls[change.grab - 1] = calls[change.grab - 1].changed(change)
        count = Count(self._start, Game.deal(len(self._start.players), quick=self._start.quick), self._share_outs)
        for move in self._moves:
            if isinstance(move, int):
                call = calls[move - 1]
                calls[move - 1] = count.collect(call, for_good=call.settled or move < len(calls))
            elif isinstance(move, PlayedOut):
                count.last_cards = move.cards
            elif isinstance(move.change, SetPile):
                count.set_pile(move.change)
        game = count.final()
        return Ledger(
            start=self._start,
            calls=tuple(calls),
            game=game,
            provisional=bool(count.in_doubt),
            winners=tuple(self._start.players[seat] for seat in game.winners()),
            paused=self._paused,
            undoable=self._standing[-1] if self._standing else None,
            table_changes=tuple(filter(None, map(self._change_in_play, self._standing))),
            waiting=self._waiting,
            hint=self._hint,
            end=self._end,
            logged_t=self._logged_t,
        )

    def _open(self, event: Grab | Sweep) -> None:
        if event.number != len(self._calls) + 1:
            raise InputError("Grab {number} is out of order.", number=event.number)
        call = Call.of(self._start, event)
        check_cards(self._start, call.cards)
        for player in call.candidates:
            seat_of(self._start, player)
        self._calls.append(call)
        self._moves.append(event.number)
        self._hint, self._waiting = None, False
        if isinstance(event, Grab) and "told" in event.via:
            self._standing.append(event)

    def _undo(self) -> None:
        if not self._standing:
            raise InputError("There is nothing to undo.")
        step = self._standing.pop()
        if isinstance(step, Grab):
            self._calls[step.number - 1] = replace(_numbered(self._calls, step.number), void=True)
        self._moves = [move for move in self._moves if move is not step]

    def _change_in_play(self, step: Correction | Grab) -> SetCard | None:
        change = step.change if isinstance(step, Correction) else None
        return change if isinstance(change, SetCard) and change.grab == len(self._calls) + 1 else None

    def _check(self, change: Change) -> None:
        if not isinstance(change, Claim) and change.player is not None:
            seat_of(self._start, change.player)
        if isinstance(change, SetPile):
            if not 0 <= change.count <= len(FULL_DECK) or not 0 <= change.face_up <= len(FULL_DECK):
                raise InputError("A pile holds from 0 to {limit} cards.", limit=len(FULL_DECK))
            if change.heap and not self._start.quick:
                raise InputError("Only the quick game has heaps.")
        elif not (isinstance(change, SetCard) and change.grab == len(self._calls) + 1):
            _numbered(self._calls, change.grab)
        if isinstance(change, SetCard):
            if change.id is None:
                raise InputError("A correction of a card must say which card it means.")
            _check_names([change.card])
        if isinstance(change, Amend):
            check_cards(self._start, change.cards or ())
            if change.verdict is Verdict.UNSURE:
                raise InputError("A verdict can be corrected to theft, arrest or false-alarm.")


def check_cards(start: Start, cards: Sequence[TableCard]) -> None:
    if any(not 0 <= card.seat < len(start.players) for card in cards):
        raise InputError("A card belongs to a seat that this game does not have.")
    _check_names(name for card in cards for name in card.plausible)


def _numbered(calls: Sequence[Call], number: int | None) -> Call:
    if number is None or not 1 <= number <= len(calls):
        raise InputError("This game has no grab {number}.", number=number)
    return calls[number - 1]


def _check_names(names: Iterable[str | None]) -> None:
    for name in names:
        if name is not None and name not in FACE_NAMED:
            raise InputError('There is no card called "{name}".', name=name[:40])
