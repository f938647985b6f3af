"""What the saved evidence and the report show: no faces, cards in their shape, and only what still stands."""

from dataclasses import replace

import numpy as np
import pytest

from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.recorder import Recorder
from redhanded.evidence.report import game_report
from redhanded.evidence.second_look_result import SecondLookResult
from redhanded.game_log.log import GameLog
from redhanded.referee.events import Grab
from redhanded.referee.inputs import Amend, SetCard
from rules.shapes import Shape
from tests.support.scripted_table import ARREST, THEFT, Table
from vision.sources import Frame
from vision.sources.pictures import encode_jpeg, load_picture

LOWER_HALF = ((0.0, 0.5), (1.0, 0.5), (1.0, 1.0), (0.0, 1.0))
FACE, CLOTH, CARD = (20, 80), (80, 20), (70, 80)  # Row and column.


def picture():
    image = np.full((96, 160, 3), (60, 120, 40), np.uint8)
    image[10:30, 70:90] = image[60:80, 70:90] = 255
    return image


def octagon(card):
    return replace(
        card, corners=Shape.RECTANGLE.polygon, outline=tuple((9 * x, 9 * y) for x, y in Shape.OCTAGON.polygon)
    )


def record(table, games, *, jpeg=False, seen_area=(), **options):
    """Returns the game's folder."""
    start, cut_out = table.referee.events[0], np.full((20, 20, 4), 200, np.uint8)
    with (
        GameLog.create(games, start) as log,
        Recorder(log.folder, start, live=False, best_view=lambda _: cut_out, warn=pytest.fail, **options) as recorder,
    ):
        for event in table.heard:
            log.append(event)
        for seen in table.observations:
            recorder.frame(Frame(seen.t, picture(), jpeg=encode_jpeg(picture()) if jpeg else None))
            recorder.observe(replace(seen, size_px=(160, 96), play_area=seen_area))
            for grab in (grab for grab in table.events(Grab) if grab.decided_t == seen.t):
                recorder.event(grab)
    return log.folder


def whites(game):
    """Whether the face, the cloth and the card are white, in the still and in each frame of the clip."""
    folder = GrabFolder(game, 1)
    images = [load_picture(folder.still), *(frame.image for frame in folder.frames())]
    assert len(images) > 10
    return {tuple(bool(image[place].min() > 200) for place in (FACE, CLOTH, CARD)) for image in images}


@pytest.mark.parametrize("jpeg", [False, True])
def test_what_is_outside_a_drawn_play_area_is_blank(tmp_path, jpeg):
    game = record(Table(play_area=LOWER_HALF).round(THEFT, grabber=0), tmp_path, jpeg=jpeg)
    assert whites(game) == {(False, False, True)}
    assert GrabFolder(game, 1).read().play_area == LOWER_HALF


def test_so_is_what_is_outside_the_area_that_the_watcher_found(tmp_path):
    game = record(Table().round(THEFT, grabber=0), tmp_path, seen_area=[(160 * x, 96 * y) for x, y in LOWER_HALF])
    assert whites(game) == {(False, False, True)}


@pytest.mark.parametrize(("area", "options"), [(LOWER_HALF, {"whole_picture": True}), ((), {})])
def test_the_whole_picture_is_kept_if_asked_for_or_if_it_is_all_table(tmp_path, area, options):
    assert whites(record(Table(play_area=area).round(THEFT, grabber=0), tmp_path, **options)) == {(True, False, True)}


def test_octagons_are_drawn_and_shown_as_octagons(tmp_path):
    table = Table().turn(*THEFT)
    table.cards = {key: octagon(card) for key, card in table.cards.items()}
    game = record(table.lift(0).sweep(), tmp_path)
    evidence, report = GrabFolder(game, 1).read(), game_report(game)
    assert {len(card.outline) for card in evidence.cards} == {8}
    assert any(len(mark.outline) == 8 for overlay in evidence.overlays for mark in overlay.cards)
    assert report.count('alt="" class="octagon"') == 3 and 'points="3,0 6,0 9,3 9,6 6,9 3,9 0,6 0,3"' in report


def test_a_replays_facts_follow_a_correction(tmp_path):
    table = Table().turn(*THEFT).lift(0, arrivals=[(0, 0.0), (1, 0.1)]).sweep()
    folder = GrabFolder(record(table, tmp_path), 1)
    assert folder.load(table.ledger.call(1))["lead"]["first"] == "Ana"
    facts = folder.load(table.tell(Amend(1, player="Bogdan")).tell(SetCard(1, 1, "lights-out")).ledger.call(1))
    assert (facts["lead"], facts["reaction_s"], facts["overlays"][0]["cards"][0]["card"]) == (None, None, "lights-out")


@pytest.mark.parametrize("accepted", [False, True])
def test_the_report_says_when_a_second_look_was_not_accepted(tmp_path, accepted):
    table, change = Table().round(THEFT, grabber=0), Amend(1, player="Bogdan", by="second-look")
    game = record(table.tell(change) if accepted else table, tmp_path)
    found = SecondLookResult(outcome="overturned", grab=1, t=0.2, words={"en": ("It was Bogdan.",)}, change=change)
    found.save(GrabFolder(game, 1))
    report = game_report(game)
    assert "It was Bogdan." in report
    assert ("not accepted" in report, "0:00.5" in report) == (not accepted, not accepted)


def test_the_report_says_which_run_each_grab_is_from(tmp_path):
    table = Table().round(THEFT, grabber=0)
    assert "resumed" not in game_report(record(table, tmp_path))
    table.observations = []
    report = game_report(record(table.resume("2026-03-01T19:05:00+02:00").round(ARREST, grabber=1), tmp_path))
    assert report.index("before the game was first stopped") < report.index("was resumed (2026-03-01 19:05)")
