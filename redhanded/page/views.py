"""Games, calls and decks as the page's scripts read them.

Cards appear only as part of a call, which is made after a grab. That is what keeps the page from spoiling a game.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from typing import Any, TypeVar
from urllib.parse import quote

from redhanded.game_log.stats import Stats
from redhanded.locales import LANGUAGES, Language, describe
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.referee.ledger import Ledger
from redhanded.referee.table import counted
from rules import FACES, Verdict, nearest_miss
from vision.cards.fitting import Examples

Json = dict[str, Any]
_Text = TypeVar("_Text")


def in_each_language(word: Callable[[Language], _Text]) -> dict[str, _Text]:
    return {language: word(language) for language in LANGUAGES}


def game_view(name: str, ledger: Ledger, calls: Iterable[Call], pictured: Callable[[Call, int], bool]) -> Json:
    """`pictured` says whether there is a picture of a call's card."""
    return {
        "name": name,
        "started": ledger.start.started,
        "players": ledger.start.players,
        "quick": ledger.start.quick,
        "piles": ledger.piles,
        "heaps": ledger.heaps,
        "provisional": ledger.provisional,
        "winners": ledger.winners,
        "undoable": ledger.undoable is not None,
        "calls": [_call_view(name, call, pictured) for call in calls],
    }


def _call_view(game: str, call: Call, pictured: Callable[[Call, int], bool]) -> Json:
    address = f"/api/games/{quote(game, safe='')}/grabs/{call.number}/cards"
    first = call.original
    return {
        "number": call.number,
        "player": call.player,
        "verdict": "void" if call.void else Verdict.UNSURE if call.unclaimed else call.verdict,
        "reason": in_each_language(call.reason),
        "proof": _proof(call),
        "takes": call.takes,
        "piles": call.piles,
        "corrected": call.corrected,
        "original": {"verdict": first.verdict, "player": first.player} if isinstance(first, Grab) else None,
        "questions": [asdict(question) for question in call.questions],
        "cards": [
            {
                "id": card.id,
                "card": card.card,
                "late": card.late,
                "picture": f"{address}/{card.id}" if pictured(call, card.id) else None,
            }
            for card in call.cards
        ],
    }


def _proof(call: Call) -> list[str]:
    """The cards that the reason speaks of. None while a question is open, or when the players overruled the cards."""
    if call.void or call.unclaimed or call.verdict is not call.judgement.verdict:
        return []
    if call.verdict.good:
        return [card.name for card in call.judgement.proof]
    if call.shown is not None:
        return [card.card for card in call.cards if card.card and card.id in call.shown][:4]
    return [card.name for card in nearest_miss(counted(call.cards))]


def stats_view(stats: Stats, most: int | None = None) -> list[Json]:
    """A list, since a script would reorder names that are numbers. Those who have played most come first."""
    players = sorted(stats.players.items(), key=lambda item: -item[1].games)[:most]
    return [
        {
            "name": name,
            "wins": own.wins,
            "good_grabs": own.good_grabs,
            "false_alarms": own.false_alarms,
            "missed_thefts": own.missed_thefts,
            "median_reaction_s": own.median_reaction_s,
        }
        for name, own in players
    ]


def deck_view(examples: Examples, colour_names: Mapping[str, str], swatches: Mapping[str, str], version: str) -> Json:
    """`version` must change whenever a picture does: browsers keep the pictures."""
    return {
        "pictured": list(examples),
        "swatches": swatches,
        "version": version,
        "captions": {
            card.name: {language: describe(card, language, colour_names) for language in LANGUAGES} for card in FACES
        },
    }
