"""The state of a game, as a fold over its events. Undo, resume and replay are all this one mechanism."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from redhanded.referee.calls import Call
from redhanded.referee.checks import check_cards, check_change, numbered
from redhanded.referee.counting import Count, ShareOut, by_name
from redhanded.referee.events import (
    Correction,
    End,
    Event,
    Grab,
    Hint,
    LateCards,
    Notice,
    Paused,
    PlayedOut,
    Question,
    Ready,
    Recount,
    Redone,
    Resumed,
    Settle,
    Start,
    Sweep,
    Undone,
)
from redhanded.referee.inputs import Amend, Claim, Finish, InputError, Join, Leave, SetCard, SetPile
from redhanded.referee.lineup import reseated, seat_of
from redhanded.referee.steps import Step, Steps, change_of, grab_of, latest
from rules import Game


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
    """As it now stands: with the players who are still in, and the camera's latest view."""
    calls: tuple[Call, ...]
    """Every grab and unseen sweep, as corrected, in the order of their numbers."""
    game: Game
    provisional: bool
    """Whether the counts depend on a question that is still open, or on cards that were not seen."""
    uncounted: tuple[str, ...]
    """The players whose count depends on cards that were not seen."""
    winners: tuple[str, ...]
    finished_early: bool
    everyone: tuple[str, ...]
    """All who have taken part, in the order that they came."""
    paused: bool
    standing: tuple[Step, ...]
    undone: tuple[Step, ...]
    table_changes: tuple[SetCard, ...]
    """Corrections to cards of the round in play, which has no call yet."""
    waiting: bool
    hint: Hint | None
    """What the coach has pointed out in this round."""
    notices: tuple[str, ...]
    """The codes of those that are active."""
    end: End | None
    """The announcement of the winners, while it stands."""
    run: int
    """How many times the source's clock has begun: once, and again at each resume but of the same video."""
    logged_t: float
    """How far the source's clock had got at the latest event."""

    @property
    def phase(self) -> Phase:
        """A provisional win does not stop the full game, as the answer may yet hand the winner more cards."""
        if self.winners and (self.start.quick or self.finished_early or not self.provisional):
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
    def departed(self) -> tuple[str, ...]:
        return tuple(player for player in self.everyone if player not in self.start.players)

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(question for call in self.calls for question in call.questions)

    @property
    def collecting(self) -> Call | None:
        """The call whose cards still lie on the table."""
        return self.calls[-1] if self.calls and not (self.calls[-1].settled or self.calls[-1].void) else None

    @property
    def undoable(self) -> Step | None:
        """What an undo would take back."""
        return latest(self.standing)

    def undoable_in(self, grab: int | None) -> Step | None:
        return latest(self.standing, grab)

    def redoable_in(self, grab: int | None) -> Step | None:
        return latest(self.undone, grab)

    def call(self, number: int) -> Call:
        return numbered(self.calls, number)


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
        self._first = start
        self._seated = start
        """With every change of players that can no longer be undone."""
        self._calls: list[Call] = []
        self._moves: list[int | Correction | PlayedOut] = []
        """What moves cards or ends the game, in order. A call is given by its number."""
        self._steps = Steps()
        self._struck: set[int] = set()
        """The moves that are undone, by identity: two of them can be equal."""
        self._paused = self._waiting = False
        self._hint: Hint | None = None
        self._notices: dict[str, bool] = {}
        self._end: End | None = None
        self._run, self._run_started, self._logged_t = 1, start.started, start.t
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
            case LateCards():
                call = numbered(self._calls, event.grab)
                check_cards(call.start, event.cards, event.unseen)
                self._calls[event.grab - 1] = replace(call.with_late(event.cards), unseen=event.unseen)
            case Settle():
                self._settle(event)
            case Ready():
                self._waiting = False
            case Hint():
                self._hint = event
            case Notice():
                self._notices[event.code] = event.active
            case End():
                self._end = event
            case Recount(winners=()):
                self._end = None
            case Correction():
                check_change(event.change, self._start, self._calls)
                self._steps.take(event)
                if grab_of(event) is None:
                    self._moves.append(event)
                self._stand(event, True)
            case Undone():
                self._stand(self._steps.undo(event.grab), False)
            case Redone():
                self._stand(self._steps.redo(event.grab), True)
            case Paused():
                self._paused = event.paused
            case PlayedOut():
                check_cards(self._start, event.cards)
                self._move_on()
                self._moves.append(event)
            case Resumed():
                self._resume(event)
            case Start():
                raise InputError("A game can start only once.")
        self._logged_t = event.decided_t if isinstance(event, Grab) else event.t
        self._ledger = None

    @property
    def _start(self) -> Start:
        changes = map(change_of, self._steps.standing)
        return reduce(reseated, (change for change in changes if isinstance(change, Join | Leave)), self._seated)

    def _worked_out(self) -> Ledger:
        calls, start = list(self._calls), self._start
        if calls and calls[-1].start.players != start.players:  # It was void when they changed, and its cards are gone.
            calls[-1] = replace(calls[-1], settled=True)
        for change in map(change_of, self._steps.standing):
            if isinstance(change, Amend | SetCard | Claim) and change.grab and change.grab <= len(calls):
                calls[change.grab - 1] = calls[change.grab - 1].changed(change)
        count = Count(self._first, Game.deal(len(self._first.players), quick=start.quick), self._share_outs)
        for move in self._moves:
            match move:
                case int():
                    call = calls[move - 1]
                    calls[move - 1] = count.collect(call, for_good=call.settled or move < len(calls))
                case PlayedOut():
                    count.last_cards = move.cards
                case _ if id(move) in self._struck:
                    pass
                case Correction(change=SetPile() as counted):
                    count.set_pile(counted)
                case Correction(change=Join() | Leave() as reseating):
                    count.reseat(reseating)
                case Correction(change=Finish()):
                    count.finish()
        game = count.final()
        return Ledger(
            start=start,
            calls=tuple(calls),
            game=game,
            provisional=count.provisional,
            uncounted=tuple(player for player in start.players if (player, start.quick) in count.uncounted),
            winners=tuple(start.players[seat] for seat in (game.leaders() if count.finished_early else game.winners())),
            finished_early=count.finished_early,
            everyone=tuple(count.everyone),
            paused=self._paused,
            standing=tuple(self._steps.standing),
            undone=tuple(self._steps.undone),
            table_changes=tuple(filter(None, map(self._change_in_play, self._steps.standing))),
            waiting=self._waiting,
            hint=self._hint,
            notices=tuple(code for code, active in self._notices.items() if active),
            end=self._end,
            run=self._run,
            logged_t=self._logged_t,
        )

    def _open(self, event: Grab | Sweep) -> None:
        if event.number != len(self._calls) + 1:
            raise InputError("Grab {number} is out of order.", number=event.number)
        call = replace(Call.of(self._start, event), run=self._run, run_started=self._run_started)
        check_cards(call.start, call.cards, call.unseen)
        for player in call.candidates:
            seat_of(call.start, player)
        self._move_on()
        self._calls.append(call)
        self._moves.append(event.number)
        self._hint, self._waiting = None, False
        if isinstance(event, Grab) and "told" in event.via:
            self._steps.take(event)

    def _settle(self, event: Settle) -> None:
        call = numbered(self._calls, event.grab)
        check_cards(call.start, event.late)
        if call.start.players != self._start.players:
            raise InputError("Grab {number} is out of order.", number=event.grab)
        interrupted = call.interrupted or event.uncounted
        call = replace(call.with_late(event.late), left=event.left, settled=True, interrupted=interrupted)
        self._calls[event.grab - 1] = call
        self._moves.append(self._moves.pop(self._moves.index(event.grab)))
        self._waiting = True
        if event.by == "person":
            self._steps.take(Settle(grab=event.grab, t=event.t, piles={}, by=event.by))  # The counts are not facts.

    def _resume(self, event: Resumed) -> None:
        if event.view and len(event.view.seats) not in (0, len(self._start.players)):
            raise InputError(
                "There are {players} players but {seats} seats.",
                players=len(self._start.players),
                seats=len(event.view.seats),
            )
        self._move_on()
        self._paused = False
        self._seated = replace(self._seated, **vars(event.view)) if event.view else self._seated
        if not event.same_clock:  # The table is read afresh, so the ids of its cards mean nothing now.
            self._steps.drop(lambda step: self._change_in_play(step) is not None)
            self._run, self._run_started = self._run + 1, event.started

    def _move_on(self) -> None:
        """Play has gone past some steps: whoever has joined or left has done so, and gathered cards are gone."""
        self._seated = self._start
        self._steps.drop(lambda step: isinstance(step, Settle) or isinstance(change_of(step), Join | Leave))
        self._steps.undone = [
            step
            for step in self._steps.undone
            if isinstance(change_of(step), Amend | SetCard | Claim) and self._change_in_play(step) is None
        ]

    def _stand(self, step: Step, stands: bool) -> None:
        """What a step does, beyond being among those that stand."""
        if isinstance(step, Grab):
            self._calls[step.number - 1] = replace(self._calls[step.number - 1], void=not stands)
        elif isinstance(step, Settle):
            self._calls[step.grab - 1] = replace(self._calls[step.grab - 1], settled=False, left=())
            self._waiting = False
        elif grab_of(step) is None:
            self._struck = self._struck - {id(step)} if stands else self._struck | {id(step)}
            if stands and isinstance(step.change, Join | Leave):  # The seats of the round before mean nothing now.
                self._steps.drop(lambda other: isinstance(other, Settle) or self._change_in_play(other) is not None)

    def _change_in_play(self, step: Step) -> SetCard | None:
        change = change_of(step)
        return change if isinstance(change, SetCard) and change.grab == len(self._calls) + 1 else None
