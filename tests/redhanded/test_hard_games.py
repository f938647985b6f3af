"""Seeded games that each hold one trap, through pixels, the real watcher and the referee."""

import pytest

from redhanded.bench.game_plan import GamePlan
from redhanded.bench.games import referee_film, seeded_game
from redhanded.bench.marking import mark
from tablesim.games import Film, SimulatedCamera, endless_game
from tests.support.watching import models

TRAPS = {
    "a pile stands out more than a clear diamond": ("edge", "built-in", 218),
    "the first hand brushes against other cover": ("edge", "built-in", 202),
    "a large diamond tips over": ("body-shadows+push+tip-over", "built-in-octagon", 521),
    "a fingertip looks like a small diamond": ("mirrored+resting-hands+small-diamond", "built-in", 531),
    "a hand lies by the diamond in the first frame": ("arm-at-start", "built-in", 10032),
    "the grabber brushes a resting hand": ("body-shadows", "built-in", 20029),
    "a shadow falls on a clear diamond": ("plain", "built-in-octagon", 20001),
    "a cup stands out as much as a clear diamond that is away": ("clear-diamond", "built-in-octagon", 20084),
}


@pytest.mark.parametrize(("conditions", "deck", "seed"), TRAPS.values(), ids=TRAPS)
def test_every_grab_is_called_right_or_asked_about(conditions, deck, seed):
    film, reader, _ = seeded_game(seed, conditions, GamePlan(decks=(deck,)))
    finder, _ = models()
    marks = mark(film.script, referee_film(film, finder, reader))
    assert (marks.right + marks.asked, marks.invented, marks.piles_wrong) == (marks.grabs, 0, 0)
    assert marks.right >= marks.asked


def test_a_card_that_was_laid_during_a_gap_where_an_old_one_lay_is_not_overlooked():
    film, reader, _ = seeded_game(52044, "gaps", GamePlan(decks=("built-in-octagon",)))
    marks = mark(film.script, referee_film(film, models()[0], reader), outages=film.camera.outages)
    assert (marks.sure_and_wrong, marks.piles_wrong, marks.right + marks.lost_in_gaps) == (0, 0, marks.grabs)


def test_a_card_that_lands_close_to_its_pile_is_read_without_the_table_between():
    film = Film(endless_game(8), camera=SimulatedCamera(fps=15))
    marks = mark(film.script, referee_film(film, *models()))
    assert marks.right == marks.grabs == 2
