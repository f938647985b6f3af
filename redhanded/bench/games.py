"""How well games are refereed: seeded `tablesim` games, rendered, through the real watcher and referee.

Nobody answers a question or corrects a call. The referee is told the number of players and whether the picture is
mirrored, but not where the diamond, the seats or the table are. The truth is used only to mark.
"""

import itertools
from collections.abc import Iterator, Mapping
from functools import partial
from random import Random

from models.trial_decks import trial_deck
from redhanded.bench.game_plan import PLAIN, GamePlan, conditions_of
from redhanded.bench.marking import Marks, mark, player_name
from redhanded.referee.events import Event, Start
from redhanded.referee.referee import Referee
from redhanded.watcher_factory import watcher_for
from tablesim.games import Film, random_film
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.sources import Frame
from vision.sources.feed import RawFrame
from vision.sources.freeze import FreezeDetector

_GRABS_A_SHORT_GAME = 4
_COLUMNS = ("grabs", "right", "asked", "sure_and_wrong", "unnoticed", "invented", "lost_in_gaps", "piles_wrong")
_ROW_NAME_WIDTH = 16


def measure_games(plan: GamePlan) -> Iterator[tuple[str, Marks]]:
    """Each row of the plan with its marks, as soon as it has been played. No two games have the same seed."""
    finder, seeds = CardFinder(), itertools.count(plan.seed)
    for row in plan.rows:
        marks = Marks()
        while marks.grabs * len(plan.rows) < plan.grabs:
            film, reader, title = seeded_game(next(seeds), row, plan)
            marks += mark(film.script, referee_film(film, finder, reader), title, film.camera.outages)
        yield row, marks


def seeded_game(seed: int, row: str, plan: GamePlan) -> tuple[Film, DeckReader, str]:
    """A film, the reader of its deck, and a title with the flags that play this one game again."""
    players, quick = 2 + seed % 5, plan.whole and seed % 3 != 0
    # Shuffled anew in each turn through them, or a row would meet the same decks in every run.
    turn, place = divmod(seed, len(plan.decks))
    name = Random(turn).sample(plan.decks, len(plan.decks))[place]
    faces, shape, reader = trial_deck(name, plan.learned)
    grabs = None if plan.whole else _GRABS_A_SHORT_GAME
    conditions = conditions_of(row, seed)
    film = random_film(seed, conditions, faces=faces, shape=shape, players=players, quick=quick, grabs=grabs)
    return film, reader, f"--conditions {'+'.join(sorted(conditions)) or PLAIN} --decks {name} --seed {seed}"


def referee_film(film: Film, finder: CardFinder, reader: DeckReader) -> list[Event]:
    """All that the referee announces when shown a film. A frame that the watcher does not look at is not rendered."""
    script = film.script
    players = tuple(map(player_name, range(script.players)))
    start = Start(players=players, quick=script.quick, mirrored=film.camera.mirrored)
    watcher, referee = watcher_for(start.view, script.players, finder, reader), Referee([start])
    for frame in live_frames(film):
        referee.observe(watcher.see(frame))
    referee.finish()
    return referee.events


def live_frames(film: Film) -> Iterator[Frame]:
    """The frames that a live source passes on. A camera sends the same bytes for as long as it shows one moment."""
    freeze = FreezeDetector()
    for t in film.camera.frame_times(film.script.seconds):
        raw = RawFrame(partial(film.frame_at, t), fingerprint=hash(film.camera.shown_t(t)))
        if not freeze.is_stale(raw, t):
            yield Frame(t, raw.image)


def table_heading() -> str:
    return "condition".ljust(_ROW_NAME_WIDTH) + "".join(f"  {column.replace('_', ' ')}" for column in _COLUMNS)


def table_row(row: str, marks: Marks) -> str:
    return row.ljust(_ROW_NAME_WIDTH) + "".join(f"{getattr(marks, name):{len(name) + 2}}" for name in _COLUMNS)


def targets(rows: Mapping[str, Marks]) -> dict[str, bool]:
    """Each target that these rows can be held to, in words and with its figure, and whether it is met."""
    total = sum(rows.values(), Marks())
    met = {
        f"sure and wrong: {total.sure_and_wrong} (at most 1)": total.sure_and_wrong <= 1,
        f"invented: {total.invented} (none)": not total.invented,
        f"unnoticed: {total.unnoticed} of {total.grabs} (at most 1%)": total.unnoticed <= 0.01 * total.grabs,
        f"asked: {total.asked} of {total.grabs} (at most 5%)": total.asked <= 0.05 * total.grabs,
    }
    if plain := rows.get(PLAIN):
        met[f"plain games right: {plain.right} of {plain.grabs} (at least 99%)"] = plain.right >= 0.99 * plain.grabs
    if gaps := rows.get("gaps"):
        wrong = gaps.sure_and_wrong + gaps.piles_wrong
        met[f"calls and piles sure and wrong in games with gaps: {wrong} (none)"] = not wrong
    if total.finished == total.games:
        figure = f"right winner with no correction: {total.winners_right} of {total.games} games (at least 95%)"
        met[figure] = total.winners_right >= 0.95 * total.games
    return met
