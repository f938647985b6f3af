"""The referee: it follows each round from the first card to the share-out, and hears corrections."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from redhanded.referee.calls import Call, seat_of, with_card
from redhanded.referee.collection import Collection, Outcome
from redhanded.referee.contest import SAME_GRAB_S, Contest
from redhanded.referee.corrections import completed
from redhanded.referee.events import (
    Correction,
    End,
    Event,
    Grab,
    Hint,
    Paused,
    PlayedOut,
    Ready,
    Recount,
    Resumed,
    Settle,
    Sweep,
    Undone,
)
from redhanded.referee.inputs import (
    Amend,
    Change,
    GoOn,
    Input,
    InputError,
    MissedGrab,
    Pause,
    Press,
    SetPile,
    SwitchLift,
    Undo,
)
from redhanded.referee.ledger import Ledger, Phase, fold, lay
from redhanded.referee.round import Round
from redhanded.referee.table import TableCard, combination_t, counted, in_doubt
from rules import Verdict, judge
from vision.observations import DiamondState, Lift, Observation, Picture

# A picture that stalls for a moment is worth waiting for. After this, people are asked instead.
BLIND_WAIT_S = 1.0
# The last cards of a quick game lie this long before it ends: time for a reading to firm up, or a late grab.
LAST_CARDS_S = 3.0
# Longer, when another reading of them would allow a grab.
DOUBTFUL_LAST_CARDS_S = 10.0


class Referee:
    """Built from a game's events so far, at least its `Start`. Each method returns the events that it adds."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events = list(events)
        self._ledger: Ledger | None = fold(self.events)
        self._reported = len(self.events)
        self._now = self.events[-1].t
        self._trusted = False
        self._round = Round()
        self._contest: Contest | None = None
        self._decided: Contest | None = None
        self._collection: Collection | None = None
        self._ignored: set[int] = set()
        self._grabs_from_t = self._catch_up_t = float("-inf")

    @property
    def ledger(self) -> Ledger:
        # Folded on demand, so that a verdict is out before the piles are worked out.
        self._ledger = self._ledger or fold(self.events)
        return self._ledger

    @property
    def table(self) -> tuple[TableCard, ...]:
        """The face-up cards that are not yet collected, as corrected."""
        if call := self.ledger.collecting:
            return call.cards + (self._collection.late_cards if self._collection else ())
        cards = self._round.cards()
        for change in self.ledger.table_changes:
            cards = with_card(self.ledger.start, cards, change)
        return cards

    def resume(self, started: str = "", *, same_clock: bool = False) -> list[Event]:
        """Carry on after a stop. With `same_clock` the same video is shown again, and its logged part is skipped."""
        if same_clock:
            self._catch_up_t = self._now = self.ledger.logged_t
        else:
            self._now = 0.0
        self._add(Resumed(t=self._now, started=started, same_clock=same_clock))
        if not same_clock and self._collecting():
            self._settle(trust_camera=False)
        self._announce_end()
        return self._news()

    def observe(self, observation: Observation) -> list[Event]:
        self._trusted = observation.picture is Picture.GOOD
        self._round.see(observation)
        if round(observation.t, 3) <= self._catch_up_t:
            self._round.lost.clear()
            if (collection := self._collecting()) and observation.t > collection.call.t:
                collection.see(observation)
            return []
        self._now = round(float(observation.t), 3)
        if observation.lift:
            self._hear(observation.lift, observation.lift.t)
        if self._contest:
            if self._now >= self._contest.due_t + (0 if self._trusted else BLIND_WAIT_S):
                self._decide(self._contest)
        elif self._trusted:
            self._follow(observation)
        return self._news()

    def tell(self, told: Input) -> list[Event]:
        """Raises `InputError`, and changes nothing, if the input does not fit the game."""
        match told:
            case Press() | SwitchLift():
                if isinstance(told, Press) and not 0 <= told.seat < len(self.ledger.start.players):
                    raise InputError(f"This game has no player {told.seat + 1}.")
                self._hear(told, self._now if told.t is None else told.t)
            case MissedGrab():
                self._missed(told)
            case Undo():
                step = self.ledger.undoable
                self._add(Undone(t=self._now), check=True)
                self._recount(step.number if isinstance(step, Grab) else _about(step.change) if step else None)
            case Pause():
                if told.paused != self.ledger.paused:
                    self._add(Paused(t=self._now, paused=told.paused))
                    self._contest, self._grabs_from_t = None, self._now
            case GoOn():
                if self._collecting():
                    self._settle(trust_camera=False)
                self._round = Round()
                if self.ledger.phase is Phase.WAITING:
                    self._ready()
            case _:
                self._correct(completed(told, self.ledger, self.table))
        return self._news()

    def finish(self) -> list[Event]:
        """There will be no more pictures: conclude whatever was waiting for them."""
        if self._contest:
            self._decide(self._contest)
        if self._collecting():
            self._settle(trust_camera=False)
        elif self.ledger.phase is Phase.PLAYING:
            self._notice_sweep(self._round.swept(self._now, wait_s=0))
            self._play_out(self.table)
        return self._news()

    def _hear(self, evidence: Press | SwitchLift | Lift, t: float) -> None:
        if self._decided and abs(t - self._decided.t) <= SAME_GRAB_S:
            self._reconsider(self._decided, evidence, t)
        elif self._contest:
            self._contest = self._contest.joined(evidence, t)
        elif self.ledger.phase in (Phase.PLAYING, Phase.WAITING) and t >= self._grabs_from_t and self._round.begun(t):
            self._contest = Contest(self.ledger.start.players).joined(evidence, t)

    def _decide(self, contest: Contest) -> None:
        self._contest, self._decided = None, contest
        draft = self._draft(contest.t, contest.player, self._round.cards(contest.t))
        self._call(replace(draft, via=contest.via, arrivals=contest.arrivals, blind=not self._trusted))

    def _reconsider(self, decided: Contest, evidence: Press | SwitchLift | Lift, t: float) -> None:
        """More news of a grab already called. It names a grabber who was unknown, or one who pressed earlier."""
        self._decided, call = decided.joined(evidence, t), self.ledger.calls[-1]
        player, earlier = self._decided.player, isinstance(evidence, Press) and t < decided.t
        if player not in (None, call.player) and (call.player is None or earlier):
            self._correct(Amend(call.number, player=player, by="referee"))

    def _draft(self, t: float, player: str | None, cards: tuple[TableCard, ...]) -> Grab:
        number, t = len(self.ledger.calls) + 1, round(t, 3)
        return Grab(
            number=number, t=t, decided_t=self._now, player=player, verdict=Verdict.UNSURE, table=(), cards=cards
        )

    def _call(self, draft: Grab, *, check: bool = False) -> None:
        call = Call.of(self.ledger.start, draft)
        for change in self.ledger.table_changes:
            call = call.changed(change)
        self._add(call.announced(draft), check=check)

    def _missed(self, told: MissedGrab) -> None:
        ledger = self.ledger
        if told.player is not None:
            seat_of(ledger.start, told.player)
        last = ledger.calls[-1] if ledger.calls else None
        t = self._now if told.t is None else told.t
        if last and last.unclaimed and not last.void and (t <= last.t or not judge(counted(self.table)).verdict.good):
            self._correct(completed(Amend(last.number, told.player, cards=told.cards, by=told.by), ledger, ()))
            return
        if ledger.collecting:
            raise InputError("That grab has been called already: correct it instead.")
        if ledger.phase is Phase.OVER and not ledger.start.quick:
            raise InputError("The game is over: correct a pile if it should go on.")
        # Gathering may have begun, so the cards that have lately left are part of it.
        gathered = tuple(TableCard.seen(card) for card, lost_t in self._round.lost.values() if lost_t <= t)
        cards = told.cards or self._round.cards(t) + (gathered if told.t is None else ())
        if not counted(cards):
            raise InputError("There are no face-up cards for that grab to be about.")
        self._contest = self._decided = None
        self._call(replace(self._draft(t, told.player, cards), via=("told",)), check=True)

    def _follow(self, observation: Observation) -> None:
        if collection := self._collecting():
            outcome = collection.see(observation)
            if outcome is Outcome.COLLECTED:
                self._settle(trust_camera=True)
                self._round.see(observation)
            elif outcome is Outcome.IGNORED and collection.call.number not in self._ignored:
                self._ignored.add(collection.call.number)  # Only once, so that people can undo it.
                self._correct(Amend(collection.call.number, void=True, by="referee"))
        phase = self.ledger.phase
        if phase is Phase.WAITING:
            if observation.diamond in (DiamondState.PRESENT, DiamondState.UNKNOWN) or self._round.begun():
                self._ready()
        elif phase is Phase.PLAYING:
            self._notice_sweep(self._round.swept(self._now))
            self._coach()
            self._wait_out_last_cards()
        elif phase is not Phase.COLLECTING:
            self._round.lost.clear()

    def _collecting(self) -> Collection | None:
        """The collection under way. It follows the ledger, where a correction may begin or end one."""
        call = self.ledger.collecting
        if call and self._collection and self._collection.call.number == call.number:
            self._collection.call = call
        else:
            self._collection = Collection(call) if call else None
        return self._collection

    def _settle(self, *, trust_camera: bool) -> None:
        collection, self._collection = self._collection, None
        assert collection is not None
        left = collection.left if trust_camera else ()
        draft = Settle(grab=collection.call.number, t=self._now, piles={}, late=collection.late_cards, left=left)
        after = fold([*self.events, draft])
        takes = after.call(draft.grab).takes
        self._add(replace(draft, piles=after.piles, heaps=after.heaps, takes=takes, provisional=after.provisional))
        self._ledger = after
        self._round, self._grabs_from_t = Round(collection.faces, collection.ghosts), self._now
        self._announce_end()

    def _ready(self) -> None:
        self._round.ready_t = self._now
        self._add(Ready(t=self._now))

    def _notice_sweep(self, cards: tuple[TableCard, ...]) -> None:
        calls = self.ledger.calls
        taken_back = calls and calls[-1].void and {card.id for card in cards} <= {card.id for card in calls[-1].cards}
        if cards and not taken_back and not self._play_out(cards):
            self._decided = None
            self._add(Sweep(number=len(calls) + 1, t=self._now, cards=cards))
            self._announce_end()

    def _coach(self) -> None:
        delay_s = self.ledger.start.coach_s
        if delay_s is None or self.ledger.hint or not self._round.lying:
            return
        table = self.table
        since_t = _sure_combination_t(table)
        if since_t is not None and self._now >= since_t + delay_s:
            judgement = judge(counted(table))
            self._add(Hint(t=self._now, verdict=judgement.verdict, cards=tuple(card.name for card in judgement.proof)))

    def _wait_out_last_cards(self) -> None:
        ledger = self.ledger
        turned = len(self._round.lying) + len(ledger.table_changes)
        if ledger.start.quick and turned >= sum(ledger.game.piles) and (table := self.table):
            lain_s = self._now - max(card.since_t for card in table)
            if lain_s >= LAST_CARDS_S and (lain_s >= DOUBTFUL_LAST_CARDS_S or not in_doubt(table)):
                self._play_out(table)

    def _play_out(self, cards: tuple[TableCard, ...]) -> bool:
        """End a quick game if these are its last cards and allow no grab."""
        ledger = self.ledger
        if not ledger.start.quick or ledger.winners or not lay(ledger.game, cards).winners(counted(cards)):
            return False
        self._add(PlayedOut(t=self._now, cards=cards))
        self._announce_end()
        return True

    def _correct(self, change: Change) -> None:
        self._add(Correction(t=self._now, change=change), check=True)
        self._recount(_about(change))

    def _recount(self, grab: int | None) -> None:
        ledger = self.ledger
        recount = Recount(
            t=self._now, piles=ledger.piles, heaps=ledger.heaps, provisional=ledger.provisional, winners=ledger.winners
        )
        if grab is not None and grab <= len(ledger.calls):
            call = ledger.call(grab)
            recount = replace(recount, grab=grab, player=call.player, verdict=call.verdict, void=call.void)
        self._add(recount)
        self._announce_end()

    def _announce_end(self) -> None:
        ledger, told = self.ledger, self.ledger.end
        if ledger.winners and (not told or (told.winners, told.provisional) != (ledger.winners, ledger.provisional)):
            self._add(End(t=self._now, winners=ledger.winners, provisional=ledger.provisional))

    def _add(self, event: Event, *, check: bool = False) -> None:
        self._ledger = fold([*self.events, event]) if check else None
        self.events.append(event)

    def _news(self) -> list[Event]:
        news, self._reported = self.events[self._reported :], len(self.events)
        return news


def _about(change: Change) -> int | None:
    return None if isinstance(change, SetPile) else change.grab


@lru_cache(maxsize=1)  # The coach asks on every frame, and the table seldom changes.
def _sure_combination_t(table: tuple[TableCard, ...]) -> float | None:
    return None if in_doubt(table) else combination_t(table)
