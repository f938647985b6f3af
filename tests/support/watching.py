"""Shows rendered scenes to the real watcher, and keeps what it observed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

from redhanded.decks import open_deck
from tablesim.games import Film, random_film
from tests.support.stills import our_faces
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.observations import Observation, SeenCard
from vision.sources import Frame
from vision.types import Image
from vision.watch import TableWatcher, even_seats


@dataclass
class Watched:
    watcher: TableWatcher
    observations: list[Observation]

    @property
    def last(self) -> Observation:
        return self.observations[-1]

    @property
    def lifts(self) -> list[Observation]:
        """The observations that decided a lift."""
        return [observation for observation in self.observations if observation.lift]

    @property
    def cards(self) -> list[SeenCard]:
        """Every card that was ever reported, as it was last reported."""
        return list({card.id: card for observation in self.observations for card in observation.cards}.values())

    def at(self, t: float) -> Observation:
        return min(self.observations, key=lambda observation: abs(observation.t - t))


@cache
def models() -> tuple[CardFinder, DeckReader]:
    return CardFinder(), DeckReader(open_deck())


def new_watcher(players: int, **options) -> TableWatcher:
    return TableWatcher(*models(), even_seats(players), **options)


class FaultyWatcher(TableWatcher):
    """The real watcher, with a fault put into what it reports."""

    def __init__(self, fault):
        super().__init__(*models(), even_seats(2))
        self._fault = fault

    def see(self, frame):
        return self._fault(super().see(frame))


def sees_no_lift(seen):
    return replace(seen, lift=None)


def show(watcher: TableWatcher, frames: Iterable[tuple[float, Image]]) -> Watched:
    return Watched(watcher, [watcher.see(Frame(t, image)) for t, image in frames])


def watch(
    film: Film, *, start_s: float = 0.5, through: Callable[[float, Image], Image] = lambda _, image: image, **options
) -> Watched:
    """`through` spoils or changes each frame on its way to the watcher."""

    def picture(t):
        return through(t, film.frame_at(t))

    # A frame that the watcher passes over is never rendered.
    frames = ((t, partial(picture, t)) for t in film.camera.frame_times(film.script.seconds) if t >= start_s)
    return show(new_watcher(film.script.players, **options), frames)


def watch_seeded_game(seed, conditions, deck, start_s, end_s, **options):
    """A part of one of the benchmark's games, and its true grabs. The `deck` is its faces, shape and reader."""
    (faces, shape, reader), players = deck, 2 + seed % 5
    film = random_film(seed, set(conditions.split("+")), faces=faces, shape=shape, players=players, grabs=4)
    frames = ((t, partial(film.frame_at, t)) for t in film.camera.frame_times(end_s) if t >= start_s)
    return show(TableWatcher(models()[0], reader, even_seats(players), **options), frames), film.script.grabs


def lifts_and_grabs(seed, conditions, shape, start_s, end_s):
    ours = our_faces(shape), shape, models()[1]
    watched, grabs = watch_seeded_game(seed, conditions, ours, start_s, end_s, mid_round=True)
    return [seen.lift for seen in watched.lifts], [grab for grab in grabs if start_s < grab.t < end_s]


def names(cards: Iterable[SeenCard]) -> list[str]:
    return sorted(str(card.card) for card in cards)


def assert_calls_every_grab(watched: Watched, film: Film) -> None:
    """Each grab is noticed in time, with the right grabber and the right cards, and there is no other."""
    assert len(watched.lifts) == len(film.script.grabs)
    for observation, grab in zip(watched.lifts, film.script.grabs, strict=True):
        lift = observation.lift
        assert lift.seat == grab.seat
        assert abs(lift.t - grab.t) < 0.12
        assert observation.t - grab.t <= 0.6
        assert names(card for card in observation.cards if card.since_t <= lift.t) == list(grab.table)
