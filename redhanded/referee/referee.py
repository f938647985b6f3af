"""The referee: it follows each round from the first card to the share-out, and hears corrections."""

from collections.abc import Iterable
from dataclasses import replace

from redhanded.referee import coach, last_cards, notices
from redhanded.referee.calls import Call, with_card
from redhanded.referee.collection import Collection, Outcome
from redhanded.referee.corrections import check_between_rounds, check_missed, completed, missed_as_answer, recount
from redhanded.referee.events import (
    Correction,
    End,
    Event,
    Grab,
    Paused,
    PlayedOut,
    Ready,
    Redone,
    Resumed,
    Settle,
    Sweep,
    Undone,
    View,
)
from redhanded.referee.framing import Framing
from redhanded.referee.grab_signs import SAME_GRAB_S, GrabSigns
from redhanded.referee.inputs import (
    Amend,
    Author,
    Change,
    Finish,
    GoOn,
    Input,
    InputError,
    Join,
    Leave,
    MissedGrab,
    Pause,
    Press,
    Redo,
    SwitchLift,
    Undo,
)
from redhanded.referee.ledger import Bookkeeper, Ledger, Phase
from redhanded.referee.leftovers import Leftovers
from redhanded.referee.lineup import within_seats
from redhanded.referee.owners import with_true_owners
from redhanded.referee.round import REAPPEAR_S, Round
from redhanded.referee.sight import Interruption, Sight, believed, hidden_cards
from redhanded.referee.steps import Step, change_of, grab_of
from redhanded.referee.table import TableCard, with_owed_faces
from rules import Verdict
from vision.observations import DiamondState, Lift, Observation, Span

# A picture that stalls for a moment is worth waiting for. After this, people are asked instead.
BLIND_WAIT_S = 1.0

_IN_PLAY = (Phase.PLAYING, Phase.WAITING)


class Referee:
    """Built from a game's events so far, at least its `Start`. Each method returns the events that it adds."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events = list(events)
        self._book = Bookkeeper(self.events)
        self._reported = len(self.events)
        self._now = self.events[-1].t
        self._sight, self._round, self._framing = Sight(), Round(), Framing()
        self._leftovers = Leftovers() if self.ledger.start.clear_first and len(self.events) == 1 else None
        self._troubles = [code for code in self.ledger.notices if code != notices.COUNT_PILES]
        self._contest: GrabSigns | None = None
        self._decided: GrabSigns | None = None
        self._collection: Collection | None = None
        self._ignored: set[int] = set()
        self._grabs_from_t = self._catch_up_t = self._heard_t = float("-inf")

    @property
    def ledger(self) -> Ledger:
        return self._book.ledger

    @property
    def table(self) -> tuple[TableCard, ...]:
        """The face-up cards that are not yet collected, as corrected."""
        if call := self.ledger.collecting:
            return call.cards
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
        if not same_clock and self._collecting() and not self.ledger.start.no_camera:
            self._settle(trust_camera=False)
        self._announce_end()
        return self._news()

    def observe(self, observation: Observation) -> list[Event]:
        self._see(observation)
        if round(observation.t, 3) <= self._catch_up_t:
            self._round.lost.clear()
            self._sight.interruption = None
            if (collection := self._collecting()) and observation.t > collection.call.t and self._sight.trusted:
                collection.see(self._sight.latest, self._round.lying.values())
            return []
        self._now = round(float(observation.t), 3)
        self._give_notices()  # First, as nothing may hold up a verdict once it is reached.
        if lift := self._sight.latest.lift:
            self._hear(believed(lift, self._sight.latest), lift.t)
        if contest := self._contest:
            patient = self._now < max(contest.due_t, self._heard_t) + BLIND_WAIT_S
            if self._now >= contest.due_t and not (patient and self._sight.is_catching_up(contest.touched)):
                self._decide(contest)
        elif self._sight.trusted:
            self._follow(self._sight.latest)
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
                self._take(Undone(t=self._now, grab=told.grab), self.ledger.undoable_in(told.grab))
            case Redo():
                self._take(Redone(t=self._now, grab=told.grab), self.ledger.redoable_in(told.grab))
            case Pause():
                if told.paused != self.ledger.paused:
                    self._add(Paused(t=self._now, paused=told.paused))
                    self._contest, self._grabs_from_t = None, self._now
            case GoOn():
                self._go_on()
            case _:
                if change := completed(told, self.ledger, self.table):
                    self._correct(change)
        self._give_notices()
        return self._news()

    def finish(self) -> list[Event]:
        """There will be no more pictures: conclude whatever was waiting for them."""
        if self._contest:
            self._decide(self._contest)
        if self._collecting():
            self._settle(trust_camera=False)
        if self.ledger.phase in _IN_PLAY and self._sight.interruption:
            self._ask_about(self._sight.interruption)
        if self.ledger.phase is Phase.PLAYING:
            self._notice_sweep(self._round.swept(self._now, wait_s=0))
            if last_cards.end_the_game(self.ledger, self.table):
                self._play_out(self.table)
        self._give_notices()
        return self._news()

    def _see(self, observation: Observation) -> None:
        seats = len(self.ledger.start.players)
        self._sight.see(within_seats(observation, seats), self._round.since())
        if self._sight.trusted:
            if self._leftovers and not self._leftovers.see(observation):
                self._leftovers = None
            if self._leftovers and self._leftovers.ids:
                self._round, self._sight.interruption = Round(), None
            else:
                self._round.see(self._sight.latest)
            self._framing.see(self._sight.latest, self._round.lying.values(), self.ledger)
        self._troubles = [*map(str, observation.advice)]
        self._troubles += [notices.NO_PICTURE] if self._sight.lost else []
        self._troubles += [notices.OUT_OF_VIEW] if self._framing.out_of_view else []
        self._troubles += [notices.CLEAR_TABLE] if self._leftovers and self._leftovers.ids else []

    def _give_notices(self) -> None:
        for notice in notices.due(self.ledger, self._troubles, self._now):
            self._add(notice)

    def _hear(self, evidence: Press | SwitchLift | Lift, t: float) -> None:
        if self._decided and abs(t - self._decided.t) <= SAME_GRAB_S:
            self._reconsider(self._decided, evidence, t)
            return
        if self._contest:
            self._contest = self._contest.joined(evidence, t)
            return
        if self.ledger.phase is Phase.COLLECTING and (collection := self._collecting()) and collection.played_on(t):
            self._void_as_ignored(collection.call)
        contest = GrabSigns(self.ledger.start.players).joined(evidence, t)
        # The camera can imagine a lift in a poor picture. A button is never imagined.
        unseen = not isinstance(evidence, Lift) and (self.ledger.start.no_camera or self._sight.missed(t))
        begun = unseen or self._round.begun(contest.touched.end_t)
        if self.ledger.phase in _IN_PLAY and t >= self._grabs_from_t and begun:
            self._contest, self._heard_t = contest, self._now

    def _decide(self, contest: GrabSigns) -> None:
        draft = self._seen_draft(contest.t, contest.player, contest.touched)
        self._contest, self._decided = None, contest
        self._call(replace(draft, via=contest.via, arrivals=contest.arrivals))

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

    def _seen_draft(self, t: float, player: str | None, touched: Span) -> Grab:
        """A grab on the table as the camera saw it at that touch, with every doubt about it."""
        if self.ledger.start.no_camera:
            return replace(self._draft(t, player, ()), blind=True)
        gap, maybe_gone = None, set[int]()
        if (interruption := self._sight.interruption) and interruption.gap.start_t < touched.end_t:
            self._sight.interruption = None
            if interruption.holds_a_round or interruption.gap.end_t <= touched.start_t:
                laid_anew = any(card.card and card.id not in interruption.witnesses for card in self._round.since())
                if interruption.cleared and laid_anew:
                    self._ask_about(interruption)
                else:
                    gap, maybe_gone = interruption.gap, interruption.missing
        piles, seen = self.ledger.game.piles, self._sight.latest
        cards = with_owed_faces(with_true_owners(self._round.cards_at(touched), piles, seen), piles)
        cards = tuple(replace(card, doubt="gone") if card.id in maybe_gone else card for card in cards)
        exact = touched.start_t == touched.end_t
        return replace(
            self._draft(t, player, cards),
            blind=self._sight.blind or not any(card.card for card in cards),
            unseen=hidden_cards(cards, piles, touched, seen),
            touch=None if exact else Span(round(float(touched.start_t), 3), round(float(touched.end_t), 3)),
            gap=gap,
        )

    def _call(self, draft: Grab) -> None:
        call = Call.of(self.ledger.start, draft)
        for change in self.ledger.table_changes:
            call = call.changed(change)
        self._add(call.announced(draft))

    def _missed(self, told: MissedGrab) -> None:
        t = self._now if told.t is None else told.t
        if answer := missed_as_answer(told, t, self.ledger, self.table):
            self._correct(completed(answer, self.ledger, ()) or answer)
            return
        # Said with no time, it may come in the middle of the gathering: cards that have lately left are part of it.
        seen = tuple(map(TableCard.seen, self._round.since())) if told.t is None else self._round.cards_at(Span(t, t))
        interruption = None if told.cards else self._sight.interruption
        blind = not told.cards and bool(self.ledger.start.no_camera or interruption or self._sight.missed(t))
        check_missed(told, told.cards or seen, self.ledger, blind=blind)
        self._contest = self._decided = self._sight.interruption = None
        draft = replace(self._draft(t, told.player, told.cards or seen), via=("told",), unseen=told.unseen)
        if blind and not self.ledger.start.no_camera:
            draft = replace(draft, gap=interruption.gap if interruption else Span(draft.t, draft.t))
        self._call(replace(draft, blind=blind))

    def _follow(self, observation: Observation) -> None:
        if (collection := self._collecting()) and not self.ledger.start.no_camera:
            outcome = collection.see(observation, self._round.lying.values())
            self._tell_late_cards(collection)
            if outcome is Outcome.COLLECTED:
                self._settle(trust_camera=True)
                self._round.see(observation)
            elif outcome is Outcome.IGNORED and collection.call.number not in self._ignored:
                self._void_as_ignored(collection.call)
        interruption, phase = self._sight.interruption, self.ledger.phase
        if phase in (Phase.OVER, Phase.PAUSED):
            self._round.lost.clear()
            self._sight.interruption = None
        elif phase is Phase.WAITING:
            if observation.diamond in (DiamondState.PRESENT, DiamondState.UNKNOWN) or self._round.begun():
                self._ready()
        elif phase is Phase.PLAYING and interruption:
            if interruption.cleared and self._now >= interruption.gap.end_t + REAPPEAR_S:
                self._ask_about(interruption)
        elif phase is Phase.PLAYING:
            self._notice_sweep(self._round.swept(self._now))
            self._study_table()

    def _collecting(self) -> Collection | None:
        """The collection under way. It follows the ledger, where a correction may begin or end one."""
        call = self.ledger.collecting
        if call and self._collection and self._collection.call.number == call.number:
            self._collection.call = call
        else:
            self._collection = Collection(call, insist=call.number in self._ignored) if call else None
        return self._collection

    def _tell_late_cards(self, collection: Collection) -> None:
        before = collection.call
        if news := collection.news(self._now):
            self._add(news)
            after = self.ledger.call(before.number)
            if (after.verdict, after.questions) != (before.verdict, before.questions):
                self._recount(after.number)

    def _void_as_ignored(self, call: Call) -> None:
        self._ignored.add(call.number)  # Only once, so that people can undo it.
        self._collection = None
        self._correct(Amend(call.number, void=True, by="referee"))

    def _settle(self, *, trust_camera: bool, by: Author = "referee") -> None:
        collection, self._collection = self._collection, None
        assert collection is not None
        draft = Settle(
            grab=collection.call.number,
            t=self._now,
            piles={},
            late=collection.late_cards,
            left=collection.left if trust_camera else (),
            uncounted=collection.uncounted,
            by=by,
        )
        self._book.add(draft)  # The ledger reads none of the counts, so they can be filled in from it.
        after = self.ledger
        takes = after.call(draft.grab).takes
        self.events.append(
            replace(draft, piles=after.piles, heaps=after.heaps, takes=takes, provisional=after.provisional)
        )
        same_ids = collection.call.run == after.run
        out_of_play = self._round.out_of_play | (collection.ids if same_ids and not trust_camera else frozenset())
        self._round, self._grabs_from_t = Round(collection.faces, collection.ghosts, out_of_play), self._now
        self._announce_end()

    def _go_on(self) -> None:
        if self._leftovers:
            self._round, self._leftovers = Round(out_of_play=frozenset(self._leftovers.ids)), None
            self._troubles = [code for code in self._troubles if code != notices.CLEAR_TABLE]
        elif self._collecting():
            self._settle(trust_camera=False, by="person")
        else:
            self._round.give_up([card.id for card in self._round.lying.values() if card.hidden], float("inf"))
            self._round.lost.clear()
        if self.ledger.phase is Phase.WAITING:
            self._ready()

    def _ready(self) -> None:
        self._round.ready_t = self._now
        self._add(Ready(t=self._now))

    def _ask_about(self, interruption: Interruption) -> None:
        """The table was cleared in a gap, or whole rounds may have passed in it."""
        self._sight.interruption = None
        cards = self._round.give_up(interruption.witnesses, interruption.gap.end_t)
        if cards or interruption.holds_a_round:
            self._sweep(cards, interruption.gap)

    def _notice_sweep(self, cards: tuple[TableCard, ...]) -> None:
        calls = self.ledger.calls
        taken_back = {card.id for card in calls[-1].cards} if calls and calls[-1].void else set()
        if {card.id for card in cards} <= taken_back:
            return
        if last_cards.end_the_game(self.ledger, cards):
            self._play_out(cards)
        else:
            self._sweep(cards)

    def _sweep(self, cards: tuple[TableCard, ...], gap: Span | None = None) -> None:
        self._decided = None
        self._add(Sweep(number=len(self.ledger.calls) + 1, t=self._now, cards=cards, gap=gap))
        self._announce_end()

    def _study_table(self) -> None:
        ledger = self.ledger
        coach_s = None if ledger.hint else ledger.start.coach_s
        if (coach_s is None and not ledger.start.quick) or self._sight.blind:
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
        if isinstance(change, Finish) and self._collecting():
            self._settle(trust_camera=False)
        correction = Correction(t=self._now, change=change)
        self._take(correction, correction)

    def _take(self, event: Correction | Undone | Redone, step: Step | None) -> None:
        """Add an event that makes, undoes or redoes this step, and all that follows from it."""
        change = change_of(step) if step else None
        if isinstance(change, Join | Leave):
            check_between_rounds(self.ledger, self.table)
        self._add(event)
        assert step is not None  # With nothing to undo or redo, the ledger has refused the event.
        if isinstance(change, Join | Leave | Finish):
            self._contest = self._decided = None
            self._round.lost.clear()
        if (last := self.ledger.calls[-1:]) and (last[0].void or not last[0].settled):
            self._round.out_of_play -= {card.id for card in last[0].cards}
        self._recount(grab_of(step))
        collection = self._collecting()
        if collection and self.ledger.start.no_camera and not collection.call.questions and isinstance(change, Amend):
            self._settle(trust_camera=False)

    def _recount(self, grab: int | None) -> None:
        self._add(recount(self.ledger, grab, self._now))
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
