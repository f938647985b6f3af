"""A grab as it stands after corrections: its cards, its grabber, its verdict and what is still to be asked."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from redhanded.locales import Language, Sentence, describe, either, explain, in_context, joined, translate
from redhanded.referee.events import Grab, Question, Start, Sweep
from redhanded.referee.inputs import Amend, Claim, SetCard
from redhanded.referee.lineup import seat_of
from redhanded.referee.table import TableCard, counted, still_unseen, to_check
from rules import Card, Judgement, Verdict, judge, judge_claim
from rules.doubt import UnseenCard
from vision.tracking import same_cards

_RULED = {
    Verdict.THEFT: Sentence("Theft! The players say so."),
    Verdict.ARREST: Sentence("Arrest! The players say so."),
    Verdict.FALSE_ALARM: Sentence("False alarm! The players say so."),
}


@dataclass(frozen=True)
class Call:
    """`original` is what the referee first said. The ledger fills in `takes`, `piles` and `provisional`.

    `start` has the players of this round. `run` counts from 1 the times that the source's clock has begun.
    """

    start: Start
    original: Grab | Sweep
    cards: tuple[TableCard, ...]
    player: str | None
    blind: bool = False
    void: bool = False
    ruled: Verdict | None = None
    """A verdict that people gave, which stands whatever the cards say."""
    shown: tuple[int, ...] | None = None
    left: tuple[int, ...] = ()
    corrected: bool = False
    settled: bool = False
    takes: dict[str, int] = field(default_factory=dict)
    piles: dict[str, int] = field(default_factory=dict)
    """The piles once its cards are collected."""
    provisional: bool = False
    late: tuple[TableCard, ...] = ()
    """The cards that came into view after the call, as the camera saw them."""
    unseen: tuple[UnseenCard, ...] = ()
    interrupted: bool = False
    """Whether a gap in the picture may have hidden any number of cards, or whole rounds."""
    turns: int | None = None
    run: int = 1
    run_started: str = ""

    @classmethod
    def of(cls, start: Start, event: Grab | Sweep) -> "Call":
        interrupted = event.gap is not None
        if isinstance(event, Sweep):
            return cls(start, event, event.cards, None, interrupted, settled=True, interrupted=interrupted)
        return cls(start, event, event.cards, event.player, event.blind, unseen=event.unseen, interrupted=interrupted)

    @property
    def number(self) -> int:
        return self.original.number

    @property
    def t(self) -> float:
        return self.original.t

    @property
    def unclaimed(self) -> bool:
        """Whether it is a cleared table that nobody has said they grabbed."""
        return isinstance(self.original, Sweep) and self.player is None

    @property
    def uncounted(self) -> bool:
        """Whether its cards may be more or fewer than those known. Only counting the piles can tell."""
        return not self.void and (self.interrupted or bool(self.unseen))

    @property
    def table(self) -> tuple[str, ...]:
        """The names of the cards that count."""
        return tuple(card.name for card in counted(self.cards))

    @cached_property
    def judgement(self) -> Judgement:
        """What the rules make of the best readings."""
        table = counted(self.cards)
        return judge(table) if self._picked is None else judge_claim(self._picked, table)

    @property
    def likely(self) -> Verdict:
        """The verdict that the piles go by until every question is answered. Never unsure."""
        return self.ruled or self.judgement.verdict

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNSURE if self._verdict_questions else self.likely

    @property
    def candidates(self) -> tuple[str, ...]:
        """Who may have grabbed, likeliest first; empty if there is no clue."""
        if self.player is not None:
            return (self.player,)
        arrivals = self.original.arrivals if isinstance(self.original, Grab) else ()
        return tuple(dict.fromkeys(reach.player for reach in arrivals if reach.player is not None))

    @property
    def questions(self) -> tuple[Question, ...]:
        if self.void:
            return ()
        if self.unclaimed:
            return (Question(self.number, "missed", self.start.players),)
        options = self.candidates if len(self.candidates) > 1 else self.start.players
        who = (Question(self.number, "player", options),) if self.player is None else ()
        return who + (self._verdict_questions or self._turns_questions)

    def reason(self, language: Language = "en") -> str:
        """The verdict and why, or the question that stands in its way."""
        if self.void:
            sentence = Sentence("This grab does not count.")
        elif self.unclaimed and (gap := self.original.gap):
            sentence = Sentence("I could not see the table for {seconds:.0f} s. Did someone grab?")
            sentence = sentence.fill(seconds=gap.end_t - gap.start_t)
        elif self.unclaimed:
            sentence = Sentence("The table was cleared, but I saw no grab. Did someone grab?")
        elif self._verdict_questions:
            sentence = self._asking(self._verdict_questions[0], language)
        elif self._turns_questions:
            sentence = joined([_RULED[self.likely], Sentence("How many cards did each player turn?")])
        elif self.ruled and (self.blind or self.ruled is not self.judgement.verdict):
            sentence = _RULED[self.ruled]
        else:
            return explain(counted(self.cards), language, self.start.colour_names, shown=self._picked)
        return translate(sentence, language)

    def _asking(self, question: Question, language: Language) -> Sentence:
        if question.about == "claim":
            return Sentence("Show me! Pick out the cards.")
        if question.about == "verdict":
            if self.start.no_camera:
                return Sentence("Look at the cards together. Is it a theft, an arrest or a false alarm?")
            if self.blind:
                return Sentence("Unsure! The camera could not see the table. What was it?")
            return Sentence("Unsure! I could not see every card. What was it?")
        readings = next(card.readings for card in self.cards if card.id == question.id)
        no_card = in_context("what a card may show", "not a game card")
        options = either(describe(card, language, self.start.colour_names) if card else no_card for card in readings)
        if question.about == "late":
            return Sentence("Unsure! Was the card with {card} down before the diamond was touched?", card=options)
        return Sentence("Unsure! One card decides it: is it {options}?", options=options)

    def announced(self, draft: Grab) -> Grab:
        """The event that tells this call. While the verdict is open it gives no combination away."""
        judgement = Judgement() if self.verdict is Verdict.UNSURE else self.judgement
        return replace(
            draft,
            verdict=self.verdict,
            table=self.table,
            reason=self.reason(),
            thefts=tuple(tuple(card.name for card in theft) for theft in judgement.thefts),
            arrests=tuple(tuple(card.name for card in arrest) for arrest in judgement.arrests),
            questions=self.questions,
        )

    def with_late(self, late: tuple[TableCard, ...]) -> "Call":
        """This call, not yet corrected, with the cards that came into view after it."""
        return replace(self, cards=self.original.cards + late, late=late)

    def changed(self, change: Amend | SetCard | Claim) -> "Call":
        """This call with one more correction."""
        if isinstance(change, Claim):
            return replace(self, shown=change.ids, ruled=None)
        if isinstance(change, SetCard):
            cards = with_card(self.start, self.cards, change)
            added = [card for card in cards if card.id not in self._ids]
            unseen = still_unseen(self.unseen, added)
            return replace(self, cards=_counted_once(cards, added), unseen=unseen, corrected=True)
        call = replace(
            self,
            player=change.player or self.player,
            ruled=None if change.by_the_cards else change.verdict or self.ruled,
            void=self.void if change.void is None else change.void,
            turns=change.turns or self.turns,
            corrected=self.corrected or not self._is_an_answer(change),
        )
        if change.cards is not None:
            ids = {card.id for card in change.cards}
            late = tuple(card for card in self.cards if card.late and card.id not in ids)
            added = [card for card in change.cards if card.id not in self._ids]
            shown = self.shown if ids.issuperset(self.shown or ()) else None
            cards = change.cards + _counted_once(late, added)
            call = replace(call, cards=cards, unseen=change.unseen, blind=False, shown=shown)
        return call

    def _is_an_answer(self, change: Amend) -> bool:
        """With no camera the referee has said nothing, so the first verdict and count correct nothing."""
        again = (change.verdict and self.ruled) or (change.turns and self.turns) or (change.player and self.player)
        return self.start.no_camera and not again and change.void is None

    @property
    def _ids(self) -> set[int]:
        return {card.id for card in self.cards}

    @property
    def _picked(self) -> tuple[Card, ...] | None:
        return None if self.shown is None else counted(card for card in self.cards if card.id in self.shown)

    @property
    def _turns_questions(self) -> tuple[Question, ...]:
        return (Question(self.number, "turns"),) if self.start.no_camera and self.turns is None else ()

    @cached_property
    def _verdict_questions(self) -> tuple[Question, ...]:
        if self.ruled or self.shown == ():
            return ()
        what_was_it = (Question(self.number, "verdict", (Verdict.THEFT, Verdict.ARREST, Verdict.FALSE_ALARM)),)
        if self.blind:
            return what_was_it
        cards, shown = self.cards, self.shown
        positions = None if shown is None else tuple(at for at, card in enumerate(cards) if card.id in shown)
        doubts = to_check(tuple(card.at_the_touch for card in cards), len(self.unseen), positions)
        out_of_sight = any(at >= len(cards) or cards[at].doubt == "gone" for at in doubts)
        # Where no claim could succeed there is nothing to show. A cleared table can no longer be shown.
        to_show = self.start.show_me and shown is None and isinstance(self.original, Grab)
        only_misread = bool(doubts) and not out_of_sight and not any(cards[at].late for at in doubts)
        if to_show and (self.judgement.verdict.good or only_misread):
            return (Question(self.number, "claim"),)
        if out_of_sight:
            return what_was_it
        return tuple(self._question_about(cards[at]) for at in doubts)

    def _question_about(self, card: TableCard) -> Question:
        """What it is comes first. If that is sure, the doubt is about when it landed."""
        if card.sure:
            return Question(self.number, "late", id=card.id)
        return Question(self.number, "card", card.plausible, card.id)


def with_card(start: Start, cards: Iterable[TableCard], change: SetCard) -> tuple[TableCard, ...]:
    """The cards with one of them named for sure. A card that is not among them is added if `change` says whose."""
    by_id = {card.id: card for card in cards}
    assert change.id is not None  # The ledger takes no correction without one.
    if change.player is not None:
        seat = seat_of(start, change.player)
        by_id[change.id] = replace(by_id.get(change.id, TableCard(change.id, None, seat)), seat=seat)
    if card := by_id.get(change.id):
        late = card.late if change.late is None else change.late
        doubt = card.doubt if card.doubt == "timing" and change.late is None else None
        by_id[card.id] = replace(card, card=change.card, others=(), late=late, doubt=doubt)
    return tuple(by_id.values())


def _counted_once(cards: tuple[TableCard, ...], added: Iterable[TableCard]) -> tuple[TableCard, ...]:
    """Whoever adds a card that the camera took for late means that very card, and not its twin."""
    meant = {card.id for card, _ in same_cards((card for card in cards if card.late and card.id >= 0), added)}
    return tuple(card for card in cards if card.id not in meant)
