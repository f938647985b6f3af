"""Why a verdict is what it is, in words that a child follows."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.card_words import SLOT_WORDS, card_phrase
from rules.cards import LIGHTS_OUT, THEFT_KINDS, Card, Kind
from rules.sentence import Sentence, capitalised, listed
from rules.verdicts import Verdict, colours_fit, counts_fit, judge, judge_claim, one_of_each

_Value = TypeVar("_Value")

_DARK = Sentence("the lights are out, so colours do not matter")
_NONE_OF = {
    Kind.DIAMOND: Sentence("no diamond"),
    Kind.THIEF: Sentence("no thief"),
    Kind.FINGERPRINTS: Sentence("no fingerprints"),
}
_NOT_SHOWN = Sentence("A theft needs a diamond, a thief and fingerprints, and those were not shown.")


def reason(
    cards: Iterable[Card], colour_words: Mapping[str, str] = SLOT_WORDS, *, shown: Iterable[Card] | None = None
) -> Sentence:
    """The verdict on these face-up cards and its reason; with `shown`, the verdict on that claim."""
    table = set(cards)
    picked = table if shown is None else set(shown) & table
    judgement = judge(table) if shown is None else judge_claim(picked, table)
    reasons = _Reasons(colour_words)
    if judgement.verdict is Verdict.THEFT:
        return reasons.theft(judgement.proof)
    if judgement.verdict is Verdict.ARREST:
        return reasons.arrest(judgement.proof)
    considered = picked | (table & {LIGHTS_OUT})
    if judge(considered).verdict.good:
        why = Sentence("Some of the cards shown are not part of a theft or an arrest.")
    elif miss := nearest_miss(considered):
        why = reasons.miss(miss, judgement.lights_out)
    else:
        why = _missing(table) if shown is None else _NOT_SHOWN
    return Sentence("False alarm! {why}", why=why)


def nearest_miss(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards that come nearest to a combination, on a table that has none. Empty if nothing comes near."""
    table = set(cards)

    def faults(near: tuple[Card, ...]) -> int:
        wrong_counts = near[0].kind is not Kind.POLICE and not counts_fit(near)
        return wrong_counts + (LIGHTS_OUT not in table and not colours_fit(near))

    candidates = [*one_of_each(THEFT_KINDS, table), *one_of_each((Kind.POLICE, Kind.THIEF), table)]
    return min(candidates, key=faults, default=())


@dataclass(frozen=True)
class _Reasons:
    colour_words: Mapping[str, str]

    def card(self, card: Card) -> Sentence:
        return card_phrase(card, self.colour_words)

    def theft(self, proof: tuple[Card, ...]) -> Sentence:
        first, second = proof[:2]
        if LIGHTS_OUT in proof:
            colours = _DARK
        elif first.colour == second.colour:
            colours = Sentence("the colours are all the same")
        else:
            colours = Sentence("the colours are all different")
        same_counts = first.count == second.count
        counts = Sentence("the counts are all the same") if same_counts else Sentence("the counts are all different")
        cards = capitalised(listed(map(self.card, proof[:3])))
        return Sentence("Theft! {cards}: {colours}, and {counts}.", cards=cards, colours=colours, counts=counts)

    def arrest(self, proof: tuple[Card, ...]) -> Sentence:
        colours = _DARK if LIGHTS_OUT in proof else Sentence("they have the same colour")
        police, thief = capitalised(self.card(proof[0])), self.card(proof[1])
        return Sentence("Arrest! {police} caught {thief}: {colours}.", police=police, thief=thief, colours=colours)

    def miss(self, near: tuple[Card, ...], lights_out: bool) -> Sentence:
        if near[0].kind is Kind.POLICE:
            police, thief = capitalised(self.card(near[0])), self.card(near[1])
            return Sentence("{police} cannot catch {thief}: their colours differ.", police=police, thief=thief)
        colours = counts = None
        if not lights_out and not colours_fit(near):
            pair, odd = (self.colour_words[str(colour)] for colour in _pair_and_odd(card.colour for card in near))
            colours = Sentence("two are {pair} and one is {odd}", pair=pair, odd=odd)
        if not counts_fit(near):
            twice, once = _pair_and_odd(card.count for card in near)
            counts = Sentence("two cards show {pair} and one shows {odd}", pair=twice, odd=once)
        both = colours and counts and Sentence("{colours}; also, {counts}", colours=colours, counts=counts)
        cards = listed(map(self.card, near))
        return Sentence("The nearest is {cards}, but {faults}.", cards=cards, faults=both or colours or counts)


def _missing(table: set[Card]) -> Sentence:
    if not table:
        return Sentence("No card is face up.")
    absent = [kind for kind in THEFT_KINDS if all(card.kind is not kind for card in table)]
    if absent == [Kind.FINGERPRINTS]:
        return Sentence("A theft needs a diamond, a thief and fingerprints, but there are no fingerprints.")
    kinds = listed(_NONE_OF[kind] for kind in absent)
    return Sentence("A theft needs a diamond, a thief and fingerprints, but there is {kinds}.", kinds=kinds)


def _pair_and_odd(values: Iterable[_Value]) -> tuple[_Value, _Value]:
    (pair, _), (odd, _) = Counter(values).most_common()
    return pair, odd
