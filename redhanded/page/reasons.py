"""Why cards make a theft or an arrest, or fail to, in a form that can be drawn for a child who cannot read it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules import LIGHTS_OUT, THEFT_KINDS, Card, Kind
from rules.verdicts import colours_fit, counts_fit

Finding = Literal["same", "different", "mixed", "dark", "missing"]


@dataclass(frozen=True)
class Comparison:
    """`values` are the cards' colours or counts, or the kinds that are missing. Lights out makes the colours "dark"."""

    about: Literal["colour", "count", "kinds"]
    values: tuple[Hashable, ...]
    finding: Finding
    fits: bool


def comparisons(cards: Sequence[Card], *, dark: bool, good: bool) -> list[Comparison]:
    """Empty unless the cards are of the kinds that could go together, and comparing them explains the verdict."""
    group = tuple(card for card in cards if card != LIGHTS_OUT)
    kinds = sorted(card.kind for card in group)
    if kinds not in (sorted(THEFT_KINDS), sorted((Kind.POLICE, Kind.THIEF))):
        return []
    colours = tuple(card.colour for card in group)
    fits = colours_fit(tuple(sorted(group, key=lambda card: card.kind is not Kind.POLICE)))
    found = [Comparison("colour", colours, "dark" if dark and not fits else _finding(colours), fits or dark)]
    if len(group) == len(THEFT_KINDS):
        counts = tuple(card.count for card in group)
        found.append(Comparison("count", counts, _finding(counts), counts_fit(group)))
    return found if all(one.fits for one in found) == good else []


def missing_kinds(cards: Sequence[Card]) -> list[Comparison]:
    """Why there is no theft, where there is nothing to compare."""
    missing = tuple(kind for kind in THEFT_KINDS if all(card.kind is not kind for card in cards))
    return [Comparison("kinds", missing, "missing", fits=False)] if missing else []


def _finding(values: tuple[Hashable, ...]) -> Finding:
    distinct = len(set(values))
    return "same" if distinct == 1 else "different" if distinct == len(values) else "mixed"
