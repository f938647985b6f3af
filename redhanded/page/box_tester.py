"""The box between games, opened so that someone can try it."""

from collections.abc import Callable

from redhanded.box import BoxInput, open_box
from redhanded.game_setup import GameSetup


class BoxTester:
    """An open box, and the last thing that was done to it."""

    def __init__(self, setup: GameSetup, on_change: Callable[[], None], on_input: Callable[[BoxInput], None]) -> None:
        self.last_input: BoxInput | None = None
        self._on_change = on_change
        self._on_input = on_input
        self.box = open_box(setup.port, setup.box, self._hear, lambda _: on_change())

    def _hear(self, heard: BoxInput) -> None:
        self.last_input = heard
        self._on_input(heard)
        self._on_change()
