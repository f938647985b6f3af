"""Why a verdict is what it is, in words that a child follows."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.cards import LIGHTS_OUT, THEFT_KINDS, Card, Colour, Kind
from rules.phrases import COUNTED, ROMANIAN_COLOURS, SENTENCES, Form, Language
from rules.verdicts import Verdict, colours_fit, counts_fit, judge, judge_claim, one_of_each

_Value = TypeVar("_Value")


def explain(
    cards: Iterable[Card],
    language: Language = "en",
    colour_names: Mapping[str, str] | None = None,
    *,
    shown: Iterable[Card] | None = None,
) -> str:
    """The verdict on these face-up cards and its reason; with `shown`, the verdict on that claim.

    `colour_names` gives a deck's own names for the three colour slots.
    """
    table = set(cards)
    picked = table if shown is None else set(shown) & table
    judgement = judge(table) if shown is None else judge_claim(picked, table)
    voice = _Voice(language, colour_names or {})
    if judgement.verdict is Verdict.THEFT:
        return voice.theft(judgement.proof)
    if judgement.verdict is Verdict.ARREST:
        return voice.arrest(judgement.proof)
    considered = picked | (table & {LIGHTS_OUT})
    if judge(considered).verdict.good:
        why = voice.say("too many")
    elif miss := nearest_miss(considered):
        why = voice.miss(miss, judgement.lights_out)
    else:
        why = voice.missing(table) if shown is None else voice.say("not shown")
    return voice.say("false alarm", why=why)


def describe(card: Card, language: Language = "en", colour_names: Mapping[str, str] | None = None) -> str:
    """A card in words, such as "two red thieves"."""
    return _Voice(language, colour_names or {}).card(card)


def nearest_miss(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards that come nearest to a combination, on a table that has none. Empty if nothing comes near."""
    table = set(cards)

    def faults(near: tuple[Card, ...]) -> int:
        wrong_counts = near[0].kind is not Kind.POLICE and not counts_fit(near)
        return wrong_counts + (LIGHTS_OUT not in table and not colours_fit(near))

    candidates = [*one_of_each(THEFT_KINDS, table), *one_of_each((Kind.POLICE, Kind.THIEF), table)]
    return min(candidates, key=faults, default=())


@dataclass(frozen=True)
class _Voice:
    language: Language
    colour_names: Mapping[str, str]

    def say(self, sentence: str, **blanks: object) -> str:
        return SENTENCES[self.language][sentence].format(**blanks)

    def colour(self, colour: Colour | None, form: Form) -> str:
        name = self.colour_names.get(str(colour)) or str(colour)
        if self.language == "ro" and name.casefold() in ROMANIAN_COLOURS:
            return ROMANIAN_COLOURS[Colour(name.casefold())][form]
        return name

    def card(self, card: Card) -> str:
        if card.count is None:
            return self.say(f"{card.kind} card", colour=self.colour(card.colour, "m"))
        number, noun, form = COUNTED[self.language][card.kind][card.count - 1]
        return self.say("counted card", number=number, noun=noun, colour=self.colour(card.colour, form))

    def listed(self, things: Iterable[str]) -> str:
        *others, last = things
        return f"{', '.join(others)} {self.say('and')} {last}" if others else last

    def trio(self, cards: tuple[Card, ...]) -> str:
        return self.listed(map(self.card, cards))

    def theft(self, proof: tuple[Card, ...]) -> str:
        first, second = proof[:2]
        colours = "same colours" if first.colour == second.colour else "different colours"
        return self.say(
            "theft",
            cards=_capital(self.trio(proof[:3])),
            colours=self.say("dark" if LIGHTS_OUT in proof else colours),
            counts=self.say("same counts" if first.count == second.count else "different counts"),
        )

    def arrest(self, proof: tuple[Card, ...]) -> str:
        colours = self.say("dark" if LIGHTS_OUT in proof else "same colour")
        return self.say("arrest", police=_capital(self.card(proof[0])), thief=self.card(proof[1]), colours=colours)

    def miss(self, near: tuple[Card, ...], lights_out: bool) -> str:
        if near[0].kind is Kind.POLICE:
            return self.say("wrong police", police=_capital(self.card(near[0])), thief=self.card(near[1]))
        colours = counts = ""
        if not lights_out and not colours_fit(near):
            pair, odd = _pair_and_odd(card.colour for card in near)
            colours = self.say("odd colour", pair=self.colour(pair, "f plural"), odd=self.colour(odd, "f"))
        if not counts_fit(near):
            twice, once = _pair_and_odd(card.count for card in near)
            counts = self.say("odd count", pair=twice, odd=once)
        faults = self.say("both faults", colours=colours, counts=counts) if colours and counts else colours or counts
        return self.say("nearest", cards=self.trio(near), faults=faults)

    def missing(self, table: set[Card]) -> str:
        if not table:
            return self.say("empty")
        absent = [kind for kind in THEFT_KINDS if all(card.kind is not kind for card in table)]
        verb = self.say("there are" if absent[0] is Kind.FINGERPRINTS else "there is")
        return self.say("missing", verb=verb, kinds=self.listed(self.say(f"no {kind}") for kind in absent))


def _pair_and_odd(values: Iterable[_Value]) -> tuple[_Value, _Value]:
    (pair, _), (odd, _) = Counter(values).most_common()
    return pair, odd


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
