"""The memory of the cards."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from rules.shapes import Shape
from tablesim.games import Camera, Director, Film, Layout, Look, SimulatedCamera, endless_game, theft_scene
from tablesim.games.layout import WIDTH_ROUND_A_LAPTOP
from tablesim.games.track import Track
from tests.support.watching import assert_calls_every_grab, models, names, new_watcher, show, watch
from vision.cards.belief import LABELS, Belief
from vision.cards.reader import DeckReader
from vision.cards.still import read_cards
from vision.scene import masks
from vision.scene.masks import Region
from vision.tracking.places import HiddenRooms
from vision.tracking.track import Visibility
from vision.watch import TableWatcher, even_seats
from vision.watch.footprint import Footprint
from vision.watch.settings import SpottingSettings
from vision.watch.spotter import CardSpotter

PAIR = ("diamond-red-1", "thief-green-2")


def test_each_card_has_its_seat_and_the_time_it_landed():
    director = Director(5, seed=2).turn(*PAIR, "police-blue", "lights-out", "fingerprints-blue-3")
    film = Film(director.turn("thief-red-3", None, "diamond-green-2", None, "thief-blue-1").script())
    watched = watch(film)
    seen = {card.card: card for card in watched.last.cards}
    assert len(watched.cards) == len(seen) == 8
    for landing in film.script.landings:
        assert seen[landing.card].seat == landing.seat
        assert seen[landing.card].since_t == pytest.approx(landing.t, abs=0.1)
        assert not any(card.card == landing.card for card in watched.at(landing.t - 0.05).cards)


def test_a_card_that_was_missed_before_any_had_been_measured_is_looked_for_again(monkeypatch):
    script = Director(2).turn(PAIR[0], None).wait(1).turn(None, PAIR[1]).wait(1).script()
    film = Film(replace(script, pile_sizes=(((0.0, 0),),) * 2), camera=Camera(fps=10))
    search = CardSpotter._search

    def blind_at_first(spotter, scene, region, alone):
        return search(spotter, scene, region, alone) if scene.t > script.landings[1].t - 0.2 else []

    monkeypatch.setattr(CardSpotter, "_search", blind_at_first)
    assert names(watch(film).last.cards) == sorted(PAIR)


@pytest.mark.parametrize(("seed", "quarter_turns", "first"), [(1, 0, 0), (0, -1, 0), (0, 2, 1), (3, 2, 2)])
def test_a_plane_that_the_first_card_has_misled_hides_no_other_card(seed, quarter_turns, first):
    """No pile shows, and the camera at the table's edge may lie on its side or hang upside down."""
    theft, director = (*PAIR, "fingerprints-blue-3"), Director(3, seed=seed, layout=Layout(width=WIDTH_ROUND_A_LAPTOP))
    for seat in np.roll(range(3), -first):
        director = director.turn(*(card if at == seat else None for at, card in enumerate(theft))).wait(0.3)
    script = replace(director.wait(0.7).script(), pile_sizes=(((0.0, 0),),) * 3)
    film = Film(script, camera=SimulatedCamera(edge_deg=40, fps=10))
    watched = watch(film, through=lambda _, image: np.rot90(image, quarter_turns).copy())
    assert names(watched.last.cards) == sorted(theft)


def test_a_card_under_a_hand_counts_and_one_that_lands_late_does_not():
    film = Film(Director(3).turn(*PAIR, "police-red").grab(0, hidden_by=1, late=(2, "thief-red-1")).script())
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert "thief-green-2" in names(card for card in watched.lifts[0].cards if card.hidden)
    assert "thief-red-1" in names(watched.last.cards)


@pytest.mark.parametrize("pushed_px", [20, 150])
def test_a_nudged_card_is_the_same_card(pushed_px):
    script = Director(2).turn(*PAIR).wait(2).script()
    path, other = script.card_paths
    pushed = path.track.then((2.5, path.track.last), (2.8, path.track.last.moved(0, -pushed_px)))
    film = Film(replace(script, card_paths=(replace(path, track=pushed), other)))
    watched = watch(film)
    before, after = ({card.card: card for card in seen.cards}[PAIR[0]] for seen in (watched.at(2.4), watched.last))
    assert len(watched.cards) == 2
    assert (after.id, after.seat, after.since_t) == (before.id, before.seat, before.since_t)
    assert min(y for _, y in before.corners) - min(y for _, y in after.corners) == pytest.approx(pushed_px, abs=5)


def test_both_copies_of_a_face_count():
    film = Film(Director(2).turn(*PAIR).turn(*PAIR).nudge(0).script())
    assert names(watch(film).cards) == sorted(PAIR * 2)


def test_a_hand_may_lie_on_a_card_for_seconds():
    script = Director(2).turn(*PAIR).grab(0, hidden_by=1).wait(4).script()
    cover = script.gestures[2]
    enters, rests, leaves, gone = cover.track.times
    resting = replace(cover, track=Track((enters, rests, leaves + 4, gone + 4), cover.track.poses))
    watched = watch(Film(replace(script, gestures=(*script.gestures[:2], resting, *script.gestures[3:]))))
    assert names(card for card in watched.at(leaves + 3.9).cards if card.hidden) == [PAIR[1]]
    assert names(watched.cards) == names(card for card in watched.last.cards if not card.hidden) == sorted(PAIR)


def test_the_sweep_clears_the_memory_and_the_same_faces_are_new_cards_in_the_next_round():
    film = Film(Director(2).turn(*PAIR).grab(0).sweep().turn(*PAIR).script())
    watched = watch(film)
    assert watched.at(film.script.grabs[0].cleared_t).cards == ()
    assert names(watched.cards) == sorted(PAIR * 2)
    views = [watched.watcher.best_view(card.id) for card in watched.cards]
    assert [view.shape[0] / view.shape[1] for view in views] == pytest.approx([1.55] * 4, abs=0.06)


def test_piles_a_phone_and_a_cup_are_no_cards():
    assert names(watch(Film(Director(2, clutter=2).turn(*PAIR).script())).cards) == sorted(PAIR)


def test_cards_that_lay_there_at_the_start_are_clutter_even_when_nudged():
    film = Film(Director(2).turn(*PAIR).wait(0.5).nudge(0).turn("police-red", None).script())
    assert names(watch(film, start_s=2.3).cards) == ["police-red"]


@pytest.mark.parametrize(("start_s", "thorough"), [(2.25, False), (2.9, True)], ids=["no hands", "hands in view"])
def test_a_watcher_can_start_in_mid_round(start_s, thorough):
    film = Film(theft_scene(), camera=Camera(fps=15))
    watched = watch(film, start_s=start_s, mid_round=True, thorough=thorough)
    assert_calls_every_grab(watched, film)
    assert watched.last.cards == ()


def test_forgetting_reads_the_table_afresh():
    film = Film(Director(2).turn(*PAIR).script())
    watcher = new_watcher(2)
    before = show(watcher, film.frames(0.5, 2.5)).last.cards
    watcher.forget_cards()
    after = show(watcher, film.frames(2.5)).last.cards
    assert names(before) == names(after) == sorted(PAIR)
    assert not {card.id for card in before} & {card.id for card in after}


class Counting:
    """Passes calls on to a model, and counts them."""

    def __init__(self, model):
        self._model, self.calls = model, 0

    def __getattr__(self, name):
        attribute = getattr(self._model, name)
        self.calls += callable(attribute)
        return attribute


def test_the_models_rest_while_nothing_changes():
    finder, reader = map(Counting, models())
    watcher = TableWatcher(finder, reader, even_seats(2))
    film = Film(Director(2).turn(*PAIR).wait(3).script())
    assert names(show(watcher, film.frames(0.5, 3.5)).last.cards) == sorted(PAIR)
    calls = (finder.calls, reader.calls)
    show(watcher, film.frames(3.5))
    assert (finder.calls, reader.calls) == calls
    assert max(calls) <= 10


def test_what_lands_in_one_piece_is_one_card_though_it_is_outlined_in_halves(monkeypatch):
    def halves(image, finder, reader, card_px=None, **options):
        found = read_cards(image, finder, reader, card_px, **options)
        if card_px is None:
            return found
        parts = []
        for card in found:
            a, b, c, d = card.outline.corners
            left, right = (a + d) / 2, (b + c) / 2
            for half in ([a, b, right, left], [left, right, c, d]):
                parts.append(reader.examine(image, replace(card.outline, corners=np.array(half))))
        return parts

    monkeypatch.setattr("vision.watch.spotter.read_cards", halves)
    assert names(watch(Film(Director(2).turn(*PAIR).script())).cards) == sorted(PAIR)


def test_a_card_at_the_very_edge_of_the_picture_is_found_by_its_own_outline(monkeypatch):
    monkeypatch.setattr("vision.watch.spotter.CardSpotter._finds_on", lambda *_: [])
    film = Film(Director(2).turn(PAIR[0], None).wait(1).script())
    ((_, corners),) = film.cards_at(2.5)
    bottom = round(corners[:, 1].max()) + 6
    assert names(watch(film, through=lambda _, image: image[:bottom]).last.cards) == [PAIR[0]]


def test_a_card_that_was_searched_for_with_a_hand_on_it_is_searched_for_again_without(monkeypatch):
    film = Film(Director(2).turn(PAIR[0], None).wait(2).script(), camera=Camera(fps=15))
    ((_, corners),) = film.cards_at(2.5)
    left_t, search = film.script.landings[0].t + 0.6, CardSpotter._search
    x, y = np.int32(corners.mean(0))

    def with_a_hand(t, image):
        return cv2.circle(image, (x, y - 85), 45, (120, 150, 200), -1) if left_t - 0.7 < t < left_t else image

    monkeypatch.setattr(
        CardSpotter, "_search", lambda me, scene, *rest, **more: search(me, scene, *rest, **more) * (scene.t > left_t)
    )
    assert names(watch(film, through=with_a_hand).at(left_t + 0.3).cards) == [PAIR[0]]


def test_a_card_that_was_read_surely_under_a_fingertip_is_read_again(monkeypatch):
    film, sightings = Film(Director(2).turn("diamond-red-3", None).wait(1).script()), CardSpotter.sightings
    two = Belief.weighing(np.array([float(label == "diamond-red-2") for label in LABELS]))
    misread = []

    def at_first_with_a_symbol_hidden(spotter, scene, finds, *rest):
        if finds and not (scene.first or misread):
            outline = replace(finds[0].candidate.outline, clear=0.86)
            finds = [replace(finds[0], candidate=replace(finds[0].candidate, belief=two, outline=outline))]
        seen = sightings(spotter, scene, finds, *rest)
        misread.extend(each for each in seen if each.belief is two)
        return seen

    monkeypatch.setattr(CardSpotter, "sightings", at_first_with_a_symbol_hidden)
    assert names(watch(film).last.cards) == ["diamond-red-3"] and misread


def test_from_the_edge_a_card_can_hide_in_no_more_room_than_it_takes_at_its_seat(monkeypatch):
    looks, longest = [], HiddenRooms.longest
    monkeypatch.setattr(HiddenRooms, "longest", lambda *all_of_them: looks.append(all_of_them) or [])
    director = Director(6, layout=Layout(Shape.OCTAGON)).turn(*PAIR * 3)
    film = Film(director.turn(*PAIR * 3).wait(1).script(), camera=Camera(fps=15, edge_deg=45))
    watch(film)
    rooms, t, seen_t, inside, tracks, seating, _ = looks[-1]
    cards = [track for track in tracks if track.face_up]
    assert len(cards) == 12
    for card, shift_px in product(cards, range(4)):
        outline = Region.inside(np.array(card.sighting.outline) + shift_px, seen_t.shape)
        unseen = masks.union([outline], seen_t.shape)
        others = [track for track in tracks if track is not card]
        assert card.seat in [room.seat for room in longest(rooms, t, t - unseen, inside, others, seating)]


def test_a_frames_time_may_be_a_whole_number():
    film = Film(Director(2).turn(*PAIR).wait(2).script())
    assert names(show(new_watcher(2), ((t, film.frame_at(t)) for t in range(4))).last.cards) == sorted(PAIR)


def test_cards_whose_paper_has_the_colour_of_the_table_are_found_timed_and_cleared():
    film = Film(
        Director(2).turn(*PAIR).grab(0, late=(1, "police-red")).sweep().script(), look=Look("felt", (224, 243, 251))
    )
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert (len(watched.cards), watched.last.cards) == (3, ())


def test_an_arm_in_the_first_frame_leaves_no_trace():
    film = Film(Director(2).feint(0).wait(0.8).turn(*PAIR).grab(1).script())
    watched = watch(film, start_s=film.script.feints[0])
    assert watched.at(3).hands == ()
    assert_calls_every_grab(watched, film)


def test_a_hand_that_lies_on_the_diamond_from_the_first_frame_is_not_taken_for_it():
    film = Film(Director(2).touch(0).wait(1.5).grab(1).script(), camera=Camera(fps=15))
    resting_t = film.script.feints[0] + 0.1
    times = [t for t in film.camera.frame_times(film.script.seconds) if t > 0.8]
    watched = show(new_watcher(2), ((t, film.frame_at(max(t, resting_t)) ^ at % 2) for at, t in enumerate(times)))
    assert [seen.lift.seat for seen in watched.lifts] == [1]


def test_the_last_card_of_a_pile_is_seen_beside_the_place_that_the_pile_has_left():
    script = Director(6).turn(*PAIR * 2, "police-red", "lights-out").script()
    last_cards = tuple(((0.0, 1), (sizes[1][0], 0)) for sizes in script.pile_sizes)
    watched = watch(Film(replace(script, pile_sizes=last_cards)))
    assert names(watched.cards) == sorted(landing.card for landing in script.landings)
    assert watched.last.hands == ()


def test_a_card_whose_place_only_seems_empty_is_found_again(monkeypatch):
    check, misjudged = Footprint.check, []

    def empty_once(footprint, scene):
        if scene.t > 2.5 and not misjudged:
            misjudged.append(footprint)
            return Visibility.EMPTY
        return check(footprint, scene)

    monkeypatch.setattr(Footprint, "check", empty_once)
    watched = watch(Film(Director(2).turn(*PAIR).wait(3).script()))
    assert misjudged
    assert names(watched.last.cards) == names(watched.cards) == sorted(PAIR)


def test_a_card_that_joins_the_table_before_it_was_searched_is_still_found(monkeypatch):
    monkeypatch.setattr("vision.watch.attention.Attention.due", lambda *_: [])
    assert names(watch(Film(Director(2).turn(*PAIR).wait(1.5).script())).last.cards) == sorted(PAIR)


def test_a_card_that_is_outlined_a_third_short_may_have_more_symbols_than_were_read(monkeypatch):
    monkeypatch.setattr("vision.watch.spotter.CardSpotter._area", lambda *_: 0.65)
    cards = watch(Film(Director(2).turn("thief-green-2", "police-red").wait(0.5).script())).last.cards
    assert sorted(card.plausible for card in cards) == [("police-red",), ("thief-green-2", "thief-green-3")]


def test_a_card_is_read_whole_when_the_change_that_is_searched_is_beside_it():
    film = Film(Director(2).turn("thief-green-3").wait(0.5).script())
    watched = watch(film)
    scene, (card,) = watched.watcher._scenes._scene, watched.last.cards
    spotter = CardSpotter(*models(), SpottingSettings(margin=0.8), thorough=False)
    corners = scene.frame.to_map(np.array(card.corners))
    lengthwise = corners[0] - corners[3]
    beside = (Region.inside(corners + shift * lengthwise, scene.shape) for shift in (0.7, 0.8, 0.9, -0.7, -0.8, -0.9))
    finds = [find for region in beside for find in spotter.cards_at(scene, region)]
    assert {find.candidate.belief.plausible for find in finds} == {("thief-green-3",)}
    assert all(find.corners.mean(0) == pytest.approx(corners.mean(0), abs=1) for find in finds)


def test_the_upright_edge_of_a_body_behind_the_table_is_not_searched_for_a_card(monkeypatch):
    script = endless_game(3, layout=Layout(width=WIDTH_ROUND_A_LAPTOP))
    film, search, behind = Film(script, camera=SimulatedCamera(edge_deg=50)), CardSpotter._search, []

    def noting(spotter, scene, region, alone):
        behind.append(not scene.in_play_area(region.centre.tolist()))
        return search(spotter, scene, region, alone)

    monkeypatch.setattr(CardSpotter, "_search", noting)
    assert_calls_every_grab(watch(film, start_s=0), film)
    assert behind and not any(behind)


def test_the_pile_beside_a_new_card_is_not_read_again_with_it(monkeypatch):
    film, examine, read = Film(endless_game(3), camera=SimulatedCamera(edge_deg=50)), DeckReader.examine, []
    search = CardSpotter._search

    def noting(spotter, *place, **how):
        with monkeypatch.context() as patch:
            patch.setattr(DeckReader, "examine", lambda *seen: read.append(examine(*seen)) or read[-1])
            return search(spotter, *place, **how)

    monkeypatch.setattr(CardSpotter, "_search", noting)
    assert_calls_every_grab(watch(film, start_s=0), film)
    assert read and "back" not in [each.belief.card for each in read]


@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_left_when_a_heap_has_been_taken_away(seed):
    director = Director(4, seed).turn(*PAIR, "police-green", "lights-out").grab(seed).heap().sweep(by=seed)
    film = Film(director.wait(1).script(), look=Look("checks", (150, 130, 96)), camera=Camera(fps=15, height=540))
    assert watch(film).at(max(path.gone_t for path in film.script.card_paths) + 1).cards == ()
