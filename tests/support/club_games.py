"""A club's term, drawn up as plain facts and then acted out in front of the referee."""

import random
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from redhanded.club.folders import folder_name
from redhanded.game_log.file_format import LOG_NAME, encode_line
from redhanded.referee.events import Start
from redhanded.referee.inputs import SetPile
from redhanded.referee.referee import Referee
from tests.support.scripted_table import NEAR_MISS, THEFT, Table

CHILDREN = ("Ana", "Bogdan", "Cristi", "Dana", "Elena", "Florin", "Ioana", "Luca", "Maria", "Radu", "Ștefan", "Zoe")
FIRST_EVENING = datetime.fromisoformat("2025-09-15T17:00:00+03:00")
GAMES_AN_EVENING = 16
# They make no theft with the others.
SPARE_CARDS = ("diamond-green-1", "diamond-blue-2", "diamond-red-3")
# Commit 7b1b72a stored the first games of `planned_game` there.
RELEASED_GAMES = Path(__file__).parents[1] / "samples" / "term-v1"


@dataclass
class PlannedGrab:
    player: str
    good: bool
    reaction_s: float


@dataclass
class PlannedGame:
    started: str
    players: tuple[str, ...]
    grabs: list[PlannedGrab]
    winner: str | None
    source: str = "0"


def planned_game(number):
    """Every fourth game spells Ștefan without his comma."""
    dice = random.Random(number)
    players = dice.sample(CHILDREN, 2 + number % 5)
    players = tuple("Stefan" if name == "Ștefan" and number % 4 == 1 else name for name in players)
    grabs = [PlannedGrab(dice.choice(players), dice.random() < 0.7, dice.randrange(4, 12) / 10) for _ in range(2)]
    week, turn = divmod(number, GAMES_AN_EVENING)
    started = FIRST_EVENING + timedelta(weeks=week, minutes=5 * turn)
    return PlannedGame(started.isoformat(), players, grabs, dice.choice([min(players), *players]))


def played(game):
    """The table after that game. The winner is whoever counts their pile and finds it empty."""
    table = Table()
    table.referee = Referee([Start(players=game.players, started=game.started, source=game.source)])
    table.wait(0.5)
    for grab in game.grabs:
        cards = THEFT if grab.good else NEAR_MISS
        # Each seat turns as many cards as any other.
        turns = -(-len(cards) // len(game.players))
        for at in range(turns * len(game.players)):
            table.lay(at % len(game.players), cards[at] if at < len(cards) else SPARE_CARDS[at - len(cards)])
        table.wait(grab.reaction_s + 0.1).lift(game.players.index(grab.player)).sweep()
    return table.tell(SetPile(game.winner, 0)) if game.winner else table


def stored(games_dir, game):
    """As the referee would store it, without waiting for the disk after each event."""
    folder = games_dir / folder_name(f"{datetime.fromisoformat(game.started):%Y-%m-%d-%H%M%S}", game.players)
    folder.mkdir(parents=True)
    (folder / LOG_NAME).write_bytes(b"".join(map(encode_line, played(game).referee.events)))
    return folder


def won(games_dir, winner, *losers, number=0, **changes):
    """A stored game in which the winner made the only grab."""
    game = replace(
        planned_game(number), players=(winner, *losers), grabs=[PlannedGrab(winner, True, 0.5)], winner=winner
    )
    return stored(games_dir, replace(game, **changes))


def with_evidence(game):
    grab = game / "grabs" / "001"
    grab.mkdir(parents=True)
    for name in ("clip.mp4", "still.jpg", "evidence.json"):
        (grab / name).write_text(f"the {name} of {game.name}", encoding="utf-8")
    return game


def files_in(folder):
    """Without caches and locks."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock" and path.name not in ("summary.json", "index.json")
    }
