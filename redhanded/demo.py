"""The demo: a rendered game, shown to the referee as pictures and nothing else."""

from collections.abc import Iterator
from dataclasses import replace

from redhanded.game_setup import GameSetup
from tablesim.games import Film, demo_game
from vision.sources import Frame, Source

SOURCE_NAME = "the demo"
PLAYERS = ("Ana", "Bogdan", "Cristi", "Dana", "Elena", "Florin")


class FilmSource(Source):
    """A rendered game as a source of frames."""

    def __init__(self, film: Film, name: str = "a rendered game") -> None:
        super().__init__(name)
        self._film = film

    def _frames(self) -> Iterator[Frame]:
        return (Frame(t, image) for t, image in self._film)


def open_demo() -> Source:
    return FilmSource(demo_game(), SOURCE_NAME)


def demo_setup(setup: GameSetup) -> GameSetup:
    """The demo's film and players, with the other choices of `setup`."""
    return replace(setup, source=open_demo, players=PLAYERS[: demo_game().script.players], seats=())
