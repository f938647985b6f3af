"""Games, calls and decks as the page's scripts read them.

Cards appear only as part of a call, which is made after a grab. That is what keeps the page from spoiling a game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from statistics import median, mode
from typing import Any, TypeVar
from urllib.parse import quote

from redhanded.game_log.stats import Stats
from redhanded.locales import LANGUAGES, Language, describe, explain
from redhanded.page.ready_check import ReadyCheck
from redhanded.page.reasons import comparisons, missing_kinds
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.referee.ledger import Ledger
from redhanded.referee.step_words import describe_step
from redhanded.referee.steps import grab_of
from redhanded.referee.table import counted
from rules import FACES, LIGHTS_OUT, Card, Verdict, nearest_miss
from rules.shapes import Shape
from tablesim.art.palette import SWATCHES
from vision.cards import crop
from vision.cards.deck import Deck
from vision.cards.fitting import Examples
from vision.cards.still import Reading

Json = dict[str, Any]
_Text = TypeVar("_Text")
# The length over the width of a card that there is no picture of.
_USUAL_ASPECT = 1.5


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
        "uncounted": ledger.uncounted,
        "runs": ledger.run,
        **_steps_view(ledger, None),
        "calls": [_call_view(name, call, pictured) | _steps_view(ledger, call.number) for call in calls],
    }


def _steps_view(ledger: Ledger, grab: int | None) -> Json:
    """What an undo and a redo would do, in words, and to which grab: in the whole game, or in one grab."""
    steps = {"undo": ledger.undoable_in(grab), "redo": ledger.redoable_in(grab)}
    words = {name: step and in_each_language(partial(describe_step, step, ledger)) for name, step in steps.items()}
    return words | {f"{name}_grab": step and grab_of(step) for name, step in steps.items()}


def _call_view(game: str, call: Call, pictured: Callable[[Call, int], bool]) -> Json:
    address = f"/api/games/{quote(game, safe='')}/grabs/{call.number}/cards"
    first, proof = call.original, _proof(call)
    return {
        "number": call.number,
        "run": {"number": call.run, "started": call.run_started},
        "no_camera": call.start.no_camera,
        "players": call.start.players,
        "player": call.player,
        "verdict": "void" if call.void else Verdict.UNSURE if call.unclaimed else call.verdict,
        "reason": in_each_language(call.reason),
        "proof": [card.name for card in proof],
        "findings": findings_view(proof, counted(call.cards), call.verdict, shown=call.shown is not None)
        if _by_the_cards(call)
        else [],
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


def _by_the_cards(call: Call) -> bool:
    """Not while a question is open, nor when the players overruled the cards."""
    return bool(call.cards) and not call.void and not call.unclaimed and call.verdict is call.judgement.verdict


def _proof(call: Call) -> Sequence[Card]:
    """The cards that the reason speaks of."""
    if not _by_the_cards(call):
        return ()
    if call.verdict.good:
        return call.judgement.proof
    if call.shown is not None:
        return counted(card for card in call.cards if card.id in call.shown)[:4]
    return nearest_miss(counted(call.cards))


def findings_view(proof: Sequence[Card], table: Sequence[Card], verdict: Verdict, *, shown: bool = False) -> list[Json]:
    """The reason as lines to tick. With `shown`, `proof` is what the grabber picked out."""
    found = comparisons(proof, dark=LIGHTS_OUT in table, good=verdict.good)
    return [asdict(one) for one in found or missing_kinds(proof if shown else table)]


def photo_view(reading: Reading, size_px: Sequence[int], colour_names: Mapping[str, str]) -> Json:
    """What `redhanded read` says of a photo."""
    verdict, table = reading.verdict, reading.cards
    sure = verdict is not Verdict.UNSURE
    proof = (reading.judgement.proof if verdict.good else nearest_miss(table)) if sure else ()
    return {
        "verdict": verdict,
        "reason": in_each_language(lambda language: explain(table, language, colour_names)) if sure else None,
        "proof": [card.name for card in proof],
        "findings": findings_view(proof, table, verdict) if sure else [],
        "size_px": size_px,
        "cards": [
            {
                "card": belief.card,
                "plausible": belief.plausible,
                "unreadable": belief.unreadable,
                "check": at in reading.to_check,
                "corners": outline.corners.round().tolist(),
            }
            for at, (outline, belief) in enumerate(zip(reading.outlines, reading.beliefs, strict=True))
        ],
    }


def check_view(check: ReadyCheck) -> Json:
    """The one place where cards are sent before a grab: no game is being played."""
    return {
        "step": check.step,
        "turn": check.turn,
        "obstacle": check.obstacle,
        "seats": check.view.seats,
        "size_px": check.size_px,
        "cards": [
            {
                "card": card.card,
                "sure": card.sure,
                "seat": card.seat,
                "corners": [(round(x), round(y)) for x, y in card.corners],
            }
            for card in check.cards
        ],
    }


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


def saved_deck_view(deck: Deck) -> Json:
    return deck_view(deck.examples, deck.colour_names, deck.swatches, deck.fingerprint)


def deck_view(examples: Examples, colour_names: Mapping[str, str], swatches: Mapping[str, str], version: str) -> Json:
    """`version` must change whenever a picture does: browsers keep the pictures."""
    pictures = [images[0] for images in examples.values()]
    shape = mode(map(crop.shape_of, pictures)) if pictures else Shape.RECTANGLE
    return {
        "pictured": list(examples),
        "shape": shape,
        "polygon": shape.polygon,
        "aspect": median(picture.shape[0] / picture.shape[1] for picture in pictures) if pictures else _USUAL_ASPECT,
        "swatches": {**SWATCHES, **swatches},
        "version": version,
        "captions": {
            card.name: {language: describe(card, language, colour_names) for language in LANGUAGES} for card in FACES
        },
    }
