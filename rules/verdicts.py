"""What is a theft, what is an arrest, and what is a false alarm."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from rules.cards import FACES, LIGHTS_OUT, THEFT_KINDS, Card, Kind

_FACES_OF = {kind: [card for card in FACES if card.kind is kind] for kind in Kind}


class Verdict(StrEnum):
    THEFT = "theft"
    ARREST = "arrest"
    FALSE_ALARM = "false-alarm"
    UNSURE = "unsure"
    """Never a result of the rules: it is what a referee says when it cannot read a card that matters."""

    @property
    def good(self) -> bool:
        """Whether the grabber was right to grab."""
        return self in (Verdict.THEFT, Verdict.ARREST)


@dataclass(frozen=True, slots=True)
class Judgement:
    """Every valid combination, each listed once however many copies of its cards lie there."""

    thefts: tuple[tuple[Card, ...], ...] = ()
    """Each is a diamond, a thief and fingerprints, in that order."""
    arrests: tuple[tuple[Card, ...], ...] = ()
    """Each is a police card and a thief, in that order."""
    lights_out: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.thefts:
            return Verdict.THEFT
        return Verdict.ARREST if self.arrests else Verdict.FALSE_ALARM

    @property
    def proof(self) -> tuple[Card, ...]:
        """The cards to show for the verdict, with lights out if they need it. Empty for a false alarm."""
        for combination in self.thefts or self.arrests:
            if colours_fit(combination):
                return combination
        return (*(self.thefts or self.arrests)[0], LIGHTS_OUT) if self.verdict.good else ()


def judge(cards: Iterable[Card]) -> Judgement:
    """Judge a grab on these face-up cards. Their order does not matter."""
    table = set(cards)
    dark = LIGHTS_OUT in table
    thefts = (trio for trio in one_of_each(THEFT_KINDS, table) if counts_fit(trio) and (dark or colours_fit(trio)))
    arrests = (pair for pair in one_of_each((Kind.POLICE, Kind.THIEF), table) if dark or colours_fit(pair))
    return Judgement(tuple(thefts), tuple(arrests), dark)


def judge_claim(shown: Iterable[Card], table: Iterable[Card]) -> Judgement:
    """Judge the cards that the grabber picked out of `table`.

    Lights out acts whether it is picked or not. Any other picked card must be part of a combination,
    so picking the whole table proves nothing.
    """
    picked, face_up = set(shown), set(table)
    judgement = judge(picked | (face_up & {LIGHTS_OUT}))
    used = {card for combination in judgement.thefts + judgement.arrests for card in combination}
    if picked <= face_up and picked <= used | {LIGHTS_OUT}:
        return judgement
    return Judgement(lights_out=LIGHTS_OUT in face_up)


def one_of_each(kinds: Iterable[Kind], table: set[Card]) -> Iterable[tuple[Card, ...]]:
    """Every way to take one card of each kind from the table, in the deck's order."""
    return product(*([card for card in _FACES_OF[kind] if card in table] for kind in kinds))


def colours_fit(cards: tuple[Card, ...]) -> bool:
    """With the lights on: police and thief match; the three cards of a theft are all alike or all different."""
    colours = [card.colour for card in cards]
    return colours[0] == colours[1] if cards[0].kind is Kind.POLICE else _alike_or_all_different(colours)


def counts_fit(trio: tuple[Card, ...]) -> bool:
    return _alike_or_all_different([card.count for card in trio])


def _alike_or_all_different(values: Iterable[Hashable]) -> bool:
    return len(set(values)) != 2
