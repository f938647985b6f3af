"""A grab as it stands after corrections: its cards, its grabber, its verdict and what is still to be asked."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from redhanded.locales import Language, Sentence, describe, either, explain, in_context, translate
from redhanded.referee.events import Grab, Question, Start, Sweep
from redhanded.referee.inputs import Amend, Claim, InputError, SetCard
from redhanded.referee.table import TableCard, counted, to_check
from rules import LIGHTS_OUT, Card, Judgement, Verdict, judge, judge_claim

_RULED = {
    Verdict.THEFT: Sentence("Theft! The players say so."),
    Verdict.ARREST: Sentence("Arrest! The players say so."),
    Verdict.FALSE_ALARM: Sentence("False alarm! The players say so."),
}


@dataclass(frozen=True)
class Call:
    """`original` is what the referee first said. The ledger fills in `takes`, `piles` and `provisional`."""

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

    @classmethod
    def of(cls, start: Start, event: Grab | Sweep) -> "Call":
        if isinstance(event, Sweep):
            return cls(start, event, event.cards, None, settled=True)
        return cls(start, event, event.cards, event.player, event.blind)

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
        return who + self._verdict_questions

    def reason(self, language: Language = "en") -> str:
        """The verdict and why, or the question that stands in its way."""
        if self.void:
            sentence = Sentence("This grab does not count.")
        elif self.unclaimed:
            sentence = Sentence("The table was cleared, but I saw no grab. Did someone grab?")
        elif self._verdict_questions:
            sentence = self._asking(self._verdict_questions[0], language)
        elif self.likely is not self.judgement.verdict:
            sentence = _RULED[self.likely]
        else:
            return explain(counted(self.cards), language, self.start.colour_names, shown=self._picked)
        return translate(sentence, language)

    def _asking(self, question: Question, language: Language) -> Sentence:
        if question.about == "claim":
            return Sentence("Show me! Pick out the cards.")
        if question.about == "verdict":
            return Sentence("Unsure! The camera could not see the table. What was it?")
        readings = next(card.readings for card in self.cards if card.id == question.id)
        no_card = in_context("what a card may show", "not a game card")
        options = (describe(card, language, self.start.colour_names) if card else no_card for card in readings)
        return Sentence("Unsure! One card decides it: is it {options}?", options=either(options))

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

    def changed(self, change: Amend | SetCard | Claim) -> "Call":
        """This call with one more correction."""
        if isinstance(change, SetCard):
            return replace(self, cards=with_card(self.start, self.cards, change), corrected=True)
        if isinstance(change, Claim):
            return replace(self, shown=change.ids, ruled=None)
        call = replace(self, player=change.player or self.player, ruled=change.verdict or self.ruled, corrected=True)
        if change.void is not None:
            call = replace(call, void=change.void)
        if change.cards is not None:
            ids = {card.id for card in change.cards}
            late = tuple(card for card in self.cards if card.late and card.id not in ids)
            shown = self.shown if ids.issuperset(self.shown or ()) else None
            call = replace(call, cards=change.cards + late, blind=False, shown=shown)
        return call

    @property
    def _picked(self) -> tuple[Card, ...] | None:
        return None if self.shown is None else counted(card for card in self.cards if card.id in self.shown)

    @cached_property
    def _verdict_questions(self) -> tuple[Question, ...]:
        if self.ruled:
            return ()
        if self.blind:
            return (Question(self.number, "verdict", (Verdict.THEFT, Verdict.ARREST, Verdict.FALSE_ALARM)),)
        cards = [card for card in self.cards if not card.late]
        doubts = to_check(tuple(map(self._readings_that_matter, cards)))
        # Where no claim could succeed there is nothing to show. A cleared table can no longer be shown.
        to_show = self.start.show_me and self.shown is None and isinstance(self.original, Grab)
        if to_show and (doubts or self.judgement.verdict.good):
            return (Question(self.number, "claim"),)
        return tuple(Question(self.number, "card", cards[at].plausible, cards[at].id) for at in doubts)

    def _readings_that_matter(self, card: TableCard) -> tuple[str | None, ...]:
        if self.shown is None or card.id in self.shown:
            return card.plausible
        return tuple(name if name == LIGHTS_OUT.name else None for name in card.plausible)


def with_card(start: Start, cards: Iterable[TableCard], change: SetCard) -> tuple[TableCard, ...]:
    """The cards with one of them named for sure. A card that is not among them is added if `change` says whose."""
    by_id = {card.id: card for card in cards}
    assert change.id is not None  # The ledger takes no correction without one.
    if change.player is not None:
        seat = seat_of(start, change.player)
        by_id[change.id] = replace(by_id.get(change.id, TableCard(change.id, None, seat)), seat=seat)
    if card := by_id.get(change.id):
        late = card.late if change.late is None else change.late
        by_id[card.id] = replace(card, card=change.card, others=(), late=late)
    return tuple(by_id.values())


def seat_of(start: Start, player: str) -> int:
    if player not in start.players:
        raise InputError('Nobody called "{player}" is playing.', player=player[:40])
    return start.players.index(player)
