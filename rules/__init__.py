"""The game itself: cards, verdicts and piles. Pure and immutable."""

from locales import Language
from rules.card_words import describe
from rules.cards import BACK, COUNTS, FACE_NAMED, FACES, FULL_DECK, LIGHTS_OUT, THEFT_KINDS, Card, Colour, Kind
from rules.doubt import deciding_doubts
from rules.game import MAX_PLAYERS, MIN_PLAYERS, Game, IllegalMoveError
from rules.names import UnknownCardError, parse_card, parse_cards
from rules.reasons import explain, nearest_miss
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
    "Language",
    "UnknownCardError",
    "Verdict",
    "deciding_doubts",
    "describe",
    "explain",
    "judge",
    "judge_claim",
    "nearest_miss",
    "parse_card",
    "parse_cards",
]
