"""The diamond stands on something that is not the cloth."""

from dataclasses import replace

import pytest

from rules.shapes import Shape
from tablesim.games import Appearance, Director, Film, SimulatedCamera
from tablesim.games.appearance import Coaster
from tablesim.games.layout import Layout
from tests.support.watching import lifts_and_grabs, watch

AMBER_ON_WHITE = Appearance("felt", (204, 208, 210), diamond_bgr=(90, 120, 190))
BLUE_ON_WOOD, CLEAR_ON_WOOD = Appearance(), Appearance(clear_diamond=True)
BLACK, GREY, WHITE = (20, 20, 0.6), (80, 80, 80), (240, 240, 240)
STANDS = {
    "a small switch": (AMBER_ON_WHITE, BLACK, 0.35),
    "a sticker that it hides": (BLUE_ON_WOOD, WHITE, 0.6),
    "a mark of nearly its own size": (AMBER_ON_WHITE, GREY, 0.85),
    "a narrow coaster": (BLUE_ON_WOOD, WHITE, 1.25),
    "a wide coaster": (BLUE_ON_WOOD, GREY, 2),
    "a wide black coaster": (AMBER_ON_WHITE, BLACK, 2),
    "a sticker that shows through it": (CLEAR_ON_WOOD, WHITE, 0.7),
}


@pytest.mark.parametrize(("look", "colour", "width"), STANDS.values(), ids=STANDS)
def test_each_lift_is_called_and_a_touch_is_not(look, colour, width):
    look = replace(look, coaster=Coaster(colour, width))
    director = Director(2, layout=Layout(diamond_cards=1)).wait(0.5).grab(1).sweep().wait(0.5).touch(1).grab(0)
    film = Film(director.wait(1).script(), look=look, camera=SimulatedCamera(fps=15))
    lifts = [seen.lift for seen in watch(film).lifts]
    assert [lift.t for lift in lifts] == pytest.approx([grab.t for grab in film.script.grabs], abs=0.35)
    assert [lift.seat for lift in lifts] == [1, 0]


@pytest.mark.parametrize(
    ("seed", "conditions", "end_s"),
    [(70455, "coaster+heads+lamp+push", 8), (76508, "edge+resting-hands+tip-over", 22)],
    ids=["pushed half off it", "tipped within its own place, with no stand"],
)
def test_a_diamond_that_has_only_been_moved_is_not_taken_for_its_stand(seed, conditions, end_s):
    lifts, grabs = lifts_and_grabs(seed, conditions, Shape.OCTAGON, 0, end_s)
    assert grabs and [lift.t for lift in lifts] == pytest.approx([grab.t for grab in grabs], abs=0.35)
