"""The standings, and each player's progress."""

from dataclasses import asdict

from fastapi import APIRouter

from redhanded.club.periods import evening_of
from redhanded.club.standings import FIRST_RATING
from redhanded.locales import translate
from redhanded.page.errors import NotFoundError
from redhanded.page.routes.club_access import TheRecords
from redhanded.page.routes.common import TheController
from redhanded.page.routes.history import game_row
from redhanded.page.views import Json

router = APIRouter()

RECENT_GAMES = 10


@router.get("/standings")
def standings(records: TheRecords, controller: TheController, period: str = "") -> Json:
    chosen = records.period(period)
    games = records.during(chosen)
    counted = sum(game.counts for game in games)
    return {
        "period": chosen.name,
        "terms": [asdict(term) for term in records.roster.terms],
        "evenings": records.evenings,
        "players": [standing.to_json() for standing in records.standings(chosen)],
        "games": counted,
        "left_out": len(games) - counted,
        "damaged": sum(game.problem is not None for game in records.games),
        "first_rating": FIRST_RATING,
        "problem": records.problem and translate(records.problem, controller.language),
    }


@router.get("/player")
def player(name: str, records: TheRecords, controller: TheController, period: str = "") -> Json:
    if not records.roster.knows(name):
        raise NotFoundError("player")
    name, chosen = records.roster.name_of(name), records.period(period)
    standing = next((standing for standing in records.standings(chosen) if standing.name == name), None)
    games = [game for game in records.during(chosen) if name in game.players and not game.demo]
    return {
        "name": name,
        "period": chosen.name,
        "terms": [asdict(term) for term in records.roster.terms],
        "evenings": records.evenings,
        "standing": standing and standing.to_json(),
        "first_rating": FIRST_RATING,
        "outings": [
            {
                "day": evening_of(outing.game.started),
                "rating": outing.rating,
                "reaction_s": outing.stats.median_reaction_s,
            }
            for outing in (standing.outings if standing else ())
        ],
        "games": [game_row(game, controller) for game in games[:RECENT_GAMES]],
    }
