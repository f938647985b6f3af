"""No saved deck is lost: not to another name, another deck, a renaming or a slip of the finger."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from redhanded import decks
from redhanded.cli import app
from redhanded.decks import (
    deck_called,
    delete_deck,
    find_deck,
    list_decks,
    open_deck,
    rename_deck,
    replaced_decks,
    restore_deck,
    save_deck,
    saved_decks,
)
from redhanded.paths import decks_dir
from rules.errors import UserError
from tests.support.stills import our_faces
from vision.sources.pictures import save_picture

SAMPLE = Path(__file__).parents[1] / "samples" / "two-faces-v1.deck"


@pytest.fixture(scope="module")
def deck():
    """Makes a deck of a name, known by what it calls red."""
    sample = open_deck(SAMPLE)
    return lambda name, red="first": replace(sample, name=name, colour_names={"red": red})


def red_of(name):
    return open_deck(name).colour_names["red"]


def learn(*arguments):
    return CliRunner().invoke(app, ["learn", *map(str, arguments)])


@pytest.mark.parametrize(
    ("one", "other"), [("🦊", "🐻"), ("fox 🦊", "fox"), ("!!", "??"), ("दिन", "दीन"), ("C++", "C")]
)
def test_different_names_are_different_decks(deck, one, other):
    save_deck(deck(one, "first"))
    assert deck_called(other) is None
    save_deck(deck(other, "second"))
    assert (red_of(one), red_of(other)) == ("first", "second")
    assert {saved.name for saved in saved_decks()} == {one, other}


@pytest.mark.parametrize(("one", "other"), [("Fam", "fam"), ("My deck", " my-deck"), ("Zoé", "Zoe\u0301")])
def test_one_name_spelled_two_ways_is_one_deck_and_the_replaced_one_comes_back(deck, one, other):
    saved = save_deck(deck(one, "first"))
    assert deck_called(other).id == saved
    save_deck(deck(other, "second"))
    assert (list_decks(), red_of(one)) == ([saved], "second")

    restore_deck(replaced_decks()[0].id)
    assert red_of(other) == "first"
    restore_deck(replaced_decks()[0].id)
    assert (red_of(other), len(replaced_decks())) == ("second", 2)


@given(st.text(min_size=1, max_size=60))
def test_any_name_stays_inside_the_folder_and_finds_its_own_file(name):
    path = decks.saved_path(name)
    assert path.parent == decks_dir() and len(path.name.encode()) <= 255
    assert decks.saved_path(path.stem) == path


def test_decks_that_the_first_release_named_still_open(deck):
    for file, name, red in [("unnamed", "🦊", "fox"), ("Fam", "Fam", "upper"), ("x" * 60, "x" * 60, "long")]:
        deck(name, red).save(decks_dir() / f"{file}.deck")
    assert [red_of(name) for name in ("🦊", "unnamed", "FAM", "x" * 70)] == ["fox", "fox", "upper", "long"]
    with pytest.raises(UserError, match=r"you have: .*🦊"):
        find_deck("🐻")
    if not (decks_dir() / "fam.deck").exists():  # Where letter case makes two files, each opens by its own.
        deck("fam", "lower").save(decks_dir() / "fam.deck")
        assert (red_of("Fam"), red_of("fam")) == ("upper", "lower")


def test_a_renamed_deck_is_still_found_by_the_games_that_knew_it(deck):
    first_path = find_deck(save_deck(deck("Old")))
    rename_deck(rename_deck("old", "Middle"), "New 🦊")
    assert [saved.name for saved in saved_decks()] == ["New 🦊"]
    assert find_deck("Old") == find_deck(first_path) == find_deck("middle") == find_deck("new 🦊")
    save_deck(deck("Old", "second"))
    assert (red_of("Old"), red_of("New 🦊")) == ("second", "first")


@pytest.mark.parametrize(
    ("name", "cause"), [("two", "already"), ("Built-in", "already"), (" ", "Give the deck a name")]
)
def test_renaming_never_replaces_a_deck(deck, name, cause):
    save_deck(deck("One"))
    save_deck(deck("Two"))
    with pytest.raises(UserError, match=cause):
        rename_deck("One", name)
    assert rename_deck("One", "ONE") == "One"
    assert [saved.name for saved in saved_decks()] == ["ONE", "Two"]


def test_a_deleted_deck_comes_back(deck):
    delete_deck(save_deck(deck("Ours 🦊")))
    assert (list_decks(), [old.name for old in replaced_decks()]) == ([], ["Ours 🦊"])
    assert red_of(restore_deck(replaced_decks()[0].id)) == "first"
    with pytest.raises(UserError, match="no longer kept"):
        restore_deck("..")


def test_a_deck_is_not_replaced_when_no_copy_can_be_kept(deck):
    save_deck(deck("Ours"))
    (decks_dir() / "replaced-decks").touch()
    with pytest.raises(UserError, match="left as it is"):
        save_deck(deck("Ours", "second"))
    assert red_of("Ours") == "first"


def test_learn_says_that_it_replaced_a_deck_and_restores_it(tmp_path):
    save_picture(tmp_path / "back" / "1.png", our_faces()["back"])
    out = shutil.copy(SAMPLE, tmp_path / "ours.deck")
    assert "No earlier deck" in str(learn("--restore", "--out", out).exception)
    assert "--restore" in learn(tmp_path / "back", "--out", out).stderr
    assert set(open_deck(out).examples) == {"back"}
    assert learn("--restore", "--out", out).exit_code == 0
    assert out.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("length", [61, 300])
def test_learn_refuses_an_overlong_name_before_any_work(tmp_path, length):
    assert "at most 60" in str(learn(tmp_path, "--out", "x" * length).exception)
