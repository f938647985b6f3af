"""Who has done best: totals, and a rating that is fair between tables of two and tables of six."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from openskill.models import PlackettLuce, PlackettLuceRating

from redhanded.club.names import is_anonymous, name_key
from redhanded.game_log.listing import columns, seconds_cell
from redhanded.game_log.stats import PlayerStats
from redhanded.game_log.summary import GameSummary
from redhanded.locales import Language, Sentence, translate

# In Plackett-Luce, with all losers tied, equal players gain nothing on average at any size of table. OpenSkill's
# Bradley-Terry model takes the ties for evidence, and so squeezes together those who play at large tables.
_MODEL = PlackettLuce()
FIRST_RATING = 1000

_HEADINGS = (
    Sentence("Place"),
    Sentence("Player"),
    Sentence("Rating"),
    Sentence("Games"),
    Sentence("Wins"),
    Sentence("Good grabs"),
    Sentence("False alarms"),
    Sentence("Usual reaction"),
)


@dataclass(frozen=True)
class Outing:
    """One player's game, and their rating after it."""

    game: GameSummary
    stats: PlayerStats
    rating: int


@dataclass(frozen=True)
class Standing:
    place: int
    name: str
    rating: int
    stats: PlayerStats
    outings: list[Outing]
    """Oldest first."""

    def to_json(self) -> dict[str, Any]:
        measures = ("games", "wins", "good_grabs", "false_alarms", "median_reaction_s")
        totals = {measure: getattr(self.stats, measure) for measure in measures}
        return {"place": self.place, "name": self.name, "rating": self.rating, **totals}


def standings(games: Iterable[GameSummary]) -> list[Standing]:
    """Best first, from those of the games that count. Equal ratings share a place.

    Removed players are rated, so that nobody else's rating changes, but they are not listed.
    """
    skills: defaultdict[str, PlackettLuceRating] = defaultdict(_MODEL.rating)
    outings: defaultdict[str, list[Outing]] = defaultdict(list)
    for game in sorted((game for game in games if game.counts), key=_playing_order):
        # Being fetched early is no defeat.
        rated = [name for name in game.stats.players if name not in game.left]
        ranks = [float(name not in game.winners) for name in rated]
        if len(set(ranks)) > 1:
            teams = _MODEL.rate([[skills[name]] for name in rated], ranks=ranks)
            skills.update((name, team[0]) for name, team in zip(rated, teams, strict=True))
        for name, stats in game.stats.players.items():
            outings[name].append(Outing(game, stats, round(FIRST_RATING * skills[name].mu / _MODEL.mu)))
    ratings = {name: played[-1].rating for name, played in outings.items() if not is_anonymous(name)}
    return [
        Standing(
            place=1 + sum(other > ratings[name] for other in ratings.values()),
            name=name,
            rating=ratings[name],
            stats=PlayerStats.total(outing.stats for outing in outings[name]),
            outings=outings[name],
        )
        for name in sorted(ratings, key=lambda name: (-ratings[name], name_key(name)))
    ]


def standings_lines(table: Iterable[Standing], language: Language = "en") -> Iterator[str]:
    rows = [[translate(heading, language) for heading in _HEADINGS]]
    for standing in table:
        own = standing.stats
        cells = (standing.place, standing.name, standing.rating, own.games, own.wins, own.good_grabs, own.false_alarms)
        rows.append([*map(str, cells), seconds_cell(own.median_reaction_s, language)])
    return columns(rows)


def _playing_order(game: GameSummary) -> tuple[datetime, str]:
    try:
        return datetime.fromisoformat(game.started).replace(tzinfo=None), game.name
    except ValueError:
        return datetime.min, game.name
