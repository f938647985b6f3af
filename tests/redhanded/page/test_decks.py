"""No saved deck is lost through the page."""

from dataclasses import replace

import pytest

from redhanded.decks import open_deck, save_deck
from redhanded.settings import load_settings
from tablesim.art import deck_faces
from tests.support.page import serving, serving_script
from tests.support.scripted_table import THEFT, Table
from vision.decks.learn import learn_deck


@pytest.fixture(scope="module")
def small_deck():
    faces = deck_faces(160)
    return learn_deck({label: [faces[label]] for label in (*THEFT, "back")}, name="Bunica’s deck")


def names(listed):
    return [deck["name"] for deck in listed]


def test_a_deck_is_replaced_only_when_asked_and_can_be_got_back(small_deck):
    old, other = save_deck(small_deck), save_deck(replace(small_deck, name="Other", colour_names={"red": "pink"}))
    with serving() as served:
        http = served.http
        http.post("/api/learn/begin", json={"deck": other})
        http.put("/api/learn/names", json={"name": "bunica’s deck", "colour_names": {"red": "pink"}})
        assert http.get("/api/learn").json()["replaces"] is True
        assert http.post("/api/learn/save").json()["code"] == "name-taken"
        assert open_deck(old).colour_names == {}
        http.post("/api/learn/save", json={"replace": True})
        assert open_deck(old).colour_names == {"red": "pink"}
        (replaced,) = http.get("/api/decks").json()["replaced"]
        http.post("/api/decks/restore", json={"replaced": replaced["id"]})
        assert open_deck(old).colour_names == {}
        assert names(http.get("/api/decks").json()["decks"]) == ["Bunica’s deck", "Other"]


def test_the_chosen_deck_follows_its_renaming_and_its_deleting(small_deck):
    saved = save_deck(small_deck)
    with serving() as served:
        served.http.patch("/api/settings", json={"deck": saved})
        served.http.patch(f"/api/decks/{saved}", json={"name": "Club 🦊"})
        assert open_deck(load_settings().deck).name == "Club 🦊"
        served.http.delete(f"/api/decks/{load_settings().deck}")
        assert load_settings().deck is None
        assert names(served.http.get("/api/decks").json()["replaced"]) == ["Club 🦊"]


def test_a_mended_face_is_checked_before_it_is_saved(small_deck):
    saved = save_deck(small_deck)
    with serving() as served:
        served.http.post("/api/learn/begin", json={"deck": saved})
        draft = served.controller.draft
        draft.examples, draft.learned = {**draft.examples, "thief-blue-1": draft.examples[THEFT[1]]}, None
        assert served.http.post("/api/learn/save").json()["code"] == "unchecked"
        assert "doubled" in [problem["kind"] for problem in served.http.get("/api/learn").json()["problems"]]
        assert "thief-blue-1" not in open_deck(saved).examples


def test_a_rematch_is_played_with_the_deck_that_was_chosen_meanwhile(small_deck):
    saved, table = save_deck(small_deck), Table().round(THEFT, 0)
    with serving_script(table) as served:
        served.film.play_to(table.t)
        served.tell("pile", player="Ana", count=0)
        served.http.patch("/api/settings", json={"deck": saved})
        served.http.post("/api/rematch")
        assert served.controller.session.deck.name == "Bunica’s deck"
