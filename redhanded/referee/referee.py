"""The referee: it follows each round from the first card to the share-out, and hears corrections."""

from collections.abc import Iterable
from dataclasses import replace

from redhanded.referee import coach, last_cards
from redhanded.referee.calls import Call, with_card
from redhanded.referee.collection import Collection, Outcome
from redhanded.referee.corrections import check_missed, completed, missed_as_answer, recount
from redhanded.referee.events import (
    Correction,
    End,
    Event,
    Grab,
    Paused,
    PlayedOut,
    Ready,
    Resumed,
    Settle,
    Sweep,
    Undone,
    View,
)
from redhanded.referee.grab_signs import SAME_GRAB_S, GrabSigns
from redhanded.referee.inputs import (
    Amend,
    Change,
    GoOn,
    Input,
    InputError,
    MissedGrab,
    Pause,
    Press,
    SwitchLift,
    Undo,
)
from redhanded.referee.ledger import Bookkeeper, Ledger, Phase
from redhanded.referee.round import Round
from redhanded.referee.table import TableCard
from rules import Verdict
from vision.observations import DiamondState, Lift, Observation, Picture

# A picture that stalls for a moment is worth waiting for. After this, people are asked instead.
BLIND_WAIT_S = 1.0


class Referee:
    """Built from a game's events so far, at least its `Start`. Each method returns the events that it adds."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events = list(events)
        self._book = Bookkeeper(self.events)
        self._reported = len(self.events)
        self._now = self.events[-1].t
        self._trusted = False
        self._round = Round()
        self._contest: GrabSigns | None = None
        self._decided: GrabSigns | None = None
        self._collection: Collection | None = None
        self._ignored: set[int] = set()
        self._grabs_from_t = self._catch_up_t = float("-inf")

    @property
    def ledger(self) -> Ledger:
        return self._book.ledger

    @property
    def table(self) -> tuple[TableCard, ...]:
        """The face-up cards that are not yet collected, as corrected."""
        if call := self.ledger.collecting:
            return call.cards + (self._collection.late_cards if self._collection else ())
        cards = self._round.cards()
        for change in self.ledger.table_changes:
            cards = with_card(self.ledger.start, cards, change)
        return cards

    def resume(self, started: str = "", *, same_clock: bool = False, view: View | None = None) -> list[Event]:
        """Carry on after a stop. With `same_clock` the same video is shown again, and its logged part is skipped."""
        if same_clock:
            self._catch_up_t = self._now = self.ledger.logged_t
        else:
            self._now = 0.0
        self._add(Resumed(t=self._now, started=started, same_clock=same_clock, view=view))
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
                    raise InputError("This game has no player {number}.", number=told.seat + 1)
                if (t := self._now if told.t is None else told.t) > self._catch_up_t:
                    self._hear(told, t)
            case MissedGrab():
                self._missed(told)
            case Undo():
                step = self.ledger.undoable
                self._add(Undone(t=self._now))
                self._recount(step.change if isinstance(step, Correction) else step)
            case Pause():
                if told.paused != self.ledger.paused:
                    self._add(Paused(t=self._now, paused=told.paused))
                    self._contest, self._grabs_from_t = None, self._now
            case GoOn():
                remembered = self._round.ghosts.union(self._round.lying)
                if self._collecting():
                    self._settle(trust_camera=False)
                self._round = Round(forgotten=remembered)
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
            if last_cards.end_the_game(self.ledger, self.table):
                self._play_out(self.table)
        return self._news()

    def _hear(self, evidence: Press | SwitchLift | Lift, t: float) -> None:
        if self._decided and abs(t - self._decided.t) <= SAME_GRAB_S:
            self._reconsider(self._decided, evidence, t)
        elif self._contest:
            self._contest = self._contest.joined(evidence, t)
        elif self.ledger.phase in (Phase.PLAYING, Phase.WAITING) and t >= self._grabs_from_t and self._round.begun(t):
            self._contest = GrabSigns(self.ledger.start.players).joined(evidence, t)

    def _decide(self, contest: GrabSigns) -> None:
        self._contest, self._decided = None, contest
        draft = self._draft(contest.t, contest.player, self._round.cards(contest.t))
        self._call(replace(draft, via=contest.via, arrivals=contest.arrivals, blind=not self._trusted))

    def _reconsider(self, decided: GrabSigns, evidence: Press | SwitchLift | Lift, t: float) -> None:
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

    def _call(self, draft: Grab) -> None:
        call = Call.of(self.ledger.start, draft)
        for change in self.ledger.table_changes:
            call = call.changed(change)
        self._add(call.announced(draft))

    def _missed(self, told: MissedGrab) -> None:
        t = self._now if told.t is None else told.t
        if answer := missed_as_answer(told, t, self.ledger, self.table):
            self._correct(completed(answer, self.ledger, ()))
            return
        # Said with no time, it may come in the middle of the gathering: cards that have lately left are part of it.
        cards = told.cards or (self._round.with_lost() if told.t is None else self._round.cards(t))
        check_missed(told, cards, self.ledger)
        self._contest = self._decided = None
        self._call(replace(self._draft(t, told.player, cards), via=("told",)))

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
            self._study_table()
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
        self._book.add(draft)  # The ledger reads none of the counts, so they can be filled in from it.
        after = self.ledger
        takes = after.call(draft.grab).takes
        self.events.append(
            replace(draft, piles=after.piles, heaps=after.heaps, takes=takes, provisional=after.provisional)
        )
        self._round, self._grabs_from_t = Round(collection.faces, collection.ghosts), self._now
        self._announce_end()

    def _ready(self) -> None:
        self._round.ready_t = self._now
        self._add(Ready(t=self._now))

    def _notice_sweep(self, cards: tuple[TableCard, ...]) -> None:
        calls = self.ledger.calls
        taken_back = {card.id for card in calls[-1].cards} if calls and calls[-1].void else set()
        if {card.id for card in cards} <= taken_back:
            return
        if last_cards.end_the_game(self.ledger, cards):
            self._play_out(cards)
        else:
            self._decided = None
            self._add(Sweep(number=len(calls) + 1, t=self._now, cards=cards))
            self._announce_end()

    def _study_table(self) -> None:
        ledger = self.ledger
        coach_s = None if ledger.hint else ledger.start.coach_s
        if coach_s is None and not ledger.start.quick:
            return
        table = self.table
        if coach_s is not None and (hint := coach.hint(table, self._now, coach_s)):
            self._add(hint)
        if last_cards.end_the_game(ledger, table) and last_cards.have_lain_long_enough(table, self._now):
            self._play_out(table)

    def _play_out(self, cards: tuple[TableCard, ...]) -> None:
        self._add(PlayedOut(t=self._now, cards=cards))
        self._announce_end()

    def _correct(self, change: Change) -> None:
        self._add(Correction(t=self._now, change=change))
        self._recount(change)

    def _recount(self, change: Change | Grab | None) -> None:
        self._add(recount(self.ledger, change, self._now))
        self._announce_end()

    def _announce_end(self) -> None:
        ledger, told = self.ledger, self.ledger.end
        if ledger.winners and (not told or (told.winners, told.provisional) != (ledger.winners, ledger.provisional)):
            self._add(End(t=self._now, winners=ledger.winners, provisional=ledger.provisional))

    def _add(self, event: Event) -> None:
        self._book.add(event)
        self.events.append(event)

    def _news(self) -> list[Event]:
        news, self._reported = self.events[self._reported :], len(self.events)
        return news
