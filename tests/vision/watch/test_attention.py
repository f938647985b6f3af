"""What the card models are spared."""

from functools import partial

import numpy as np
import pytest

from tablesim.games import Camera, Director, Film, endless_game
from tests.support.watching import assert_calls_every_grab, names, new_watcher, watch
from vision.observations import DiamondState
from vision.sources import Frame
from vision.sources.pictures import encode_jpeg
from vision.watch.attention import Attention
from vision.watch.spotter import CardSpotter

PAIR = ("diamond-red-1", "thief-green-2")


@pytest.fixture
def searched(monkeypatch):
    """The time of each search, and its middle in the frame."""
    searches, search = [], CardSpotter._search

    def noted(spotter, scene, region, alone):
        searches.append((scene.t, scene.frame.reported(region.centre)[0]))
        return search(spotter, scene, region, alone)

    monkeypatch.setattr(CardSpotter, "_search", noted)
    return searches


def test_the_arm_that_grabs_and_the_diamond_that_is_put_back_are_not_searched(searched):
    film = Film(endless_game(14), camera=Camera(fps=30))
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert DiamondState.COVERED not in [watched.at(t).diamond for t, _ in searched]
    later = [middle for t, middle in searched if t > watched.lifts[0].t]
    assert later and np.linalg.norm(np.subtract(later, watched.last.diamond_at), axis=1).min() > 60


def call_with_a_search(monkeypatch, *, for_a_card):
    """A grab in large JPEGs at whose call one patch is due, and the times of the frames that were decoded whole."""
    film = Film(Director(2).turn(PAIR[0] if for_a_card else None, None).grab(1).script(), camera=Camera(height=1080))
    watcher, decoded = new_watcher(2), []

    def due(_, scene, diamond):
        return [(min(scene.things, key=lambda thing: -thing.centre[1]), False)] if diamond.lift else []

    def whole(t):
        decoded.append(t)
        return film.frame_at(t)

    monkeypatch.setattr(Attention, "due", due)
    monkeypatch.setattr("vision.scene.model.SceneModel.settle", lambda *_: None)
    for t in film.camera.frame_times(film.script.seconds)[15:]:
        if (seen := watcher.see(Frame(t, partial(whole, t), jpeg=encode_jpeg(film.frame_at(t), 80)))).lift:
            return seen, decoded
    pytest.fail("The lift was not called.")


def test_a_call_does_not_wait_for_a_whole_frame_to_be_decoded_where_only_an_arm_is(monkeypatch):
    call, decoded = call_with_a_search(monkeypatch, for_a_card=False)
    assert call.t not in decoded and not call.cards


def test_a_card_that_is_found_only_at_the_call_is_read_in_the_whole_frame(monkeypatch):
    call, decoded = call_with_a_search(monkeypatch, for_a_card=True)
    assert call.t in decoded and names(call.cards) == [PAIR[0]]
