"""The game itself: cards, verdicts and piles. Pure and immutable."""

from rules.card_words import card_phrase
from rules.cards import BACK, COUNTS, FACE_NAMED, FACES, FULL_DECK, LIGHTS_OUT, THEFT_KINDS, Card, Colour, Kind
from rules.doubt import deciding_doubts
from rules.game import MAX_PLAYERS, MIN_PLAYERS, Game, IllegalMoveError
from rules.names import UnknownCardError, parse_card, parse_cards
from rules.reasons import nearest_miss, reason
from rules.verdicts import Judgement, Verdict, judge, judge_claim

__all__ = [
    "BACK",
    "COUNTS",
    "FACES",
    "FACE_NAMED",
    "FULL_DECK",
    "LIGHTS_OUT",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "THEFT_KINDS",
    "Card",
    "Colour",
    "Game",
    "IllegalMoveError",
    "Judgement",
    "Kind",
    "UnknownCardError",
    "Verdict",
    "card_phrase",
    "deciding_doubts",
    "judge",
    "judge_claim",
    "nearest_miss",
    "parse_card",
    "parse_cards",
    "reason",
]
