import json
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from redhanded.decks import add_example, list_decks, open_deck
from rules.shapes import Shape
from tablesim.art import deck_faces
from tests.support.stills import laid_out, our_faces
from vision.cards import crop
from vision.cards.deck import MAX_EXAMPLES, VERSION, Deck, DeckError
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.cards.still import read_table
from vision.decks.contact import Problem, problems
from vision.decks.learn import learn_deck

SAMPLE = Path(__file__).parents[2] / "samples" / "two-faces-v1.deck"


def rewritten(path, manifest=None, extra=()):
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, manifest(old.read(name)) if manifest and name == "deck.json" else old.read(name))
        for name in extra:
            new.writestr(name, b"")
    return path


def test_a_deck_of_format_1_opens_whole_and_is_refitted_from_its_pictures():
    deck = Deck.load(SAMPLE)
    assert (deck.name, deck.colour_names, deck.refitted) == ("Bunica's deck", {"red": "roșu"}, True)
    assert (deck.shape, deck.aspect(deck.shape)) == (Shape.RECTANGLE, 1.5)
    reading = read_table(laid_out([["police-red", "thief-red-2"]])[0], CardFinder(), DeckReader(deck))
    assert {card.name for card in reading.cards} == set(deck.examples) == {"police-red", "thief-red-2"}


def test_a_deck_of_format_2_keeps_its_shape():
    deck = Deck.load(SAMPLE.with_name("two-octagons-v2.deck"))
    image, _ = laid_out([["police-red", "thief-red-2"]], our_faces(Shape.OCTAGON), spin_deg=70)
    assert deck.shape is Shape.OCTAGON
    assert {card.name for card in read_table(image, CardFinder(), DeckReader(deck)).cards} == set(deck.examples)


def test_an_open_deck_holds_its_pictures_packed_and_is_the_same_deck_unpacked():
    tracemalloc.start()
    deck = open_deck()
    held_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    unpacked = replace(deck, examples={label: list(images) for label, images in deck.examples.items()})
    assert held_bytes < sum(image.nbytes for images in unpacked.examples.values() for image in images) / 2
    assert (deck.fingerprint, deck.shape) == (unpacked.fingerprint, unpacked.shape)
    assert [deck.aspect(shape) for shape in Shape] == [unpacked.aspect(shape) for shape in Shape]


def test_the_built_in_deck_is_fitted_to_todays_art_and_model():
    deck = open_deck()
    assert not deck.refitted, "run: python -m models.recipes deck"
    for at, shape in enumerate([Shape.RECTANGLE, Shape.OCTAGON]):
        for label, face in deck_faces(2 * crop.EXAMPLE_LENGTH_PX, shape=shape).items():
            assert np.abs(deck.examples[label][at].astype(int) - crop.as_example(face)).mean() < 1, label
    assert problems(deck) == []


def test_an_added_example_is_saved_with_the_deck(tmp_path):
    add_example(Deck.load(rewritten(tmp_path / "mine")), "back", our_faces()["back"])
    again = open_deck(tmp_path / "mine")
    assert (set(again.examples), again.refitted) == ({"back", "police-red", "thief-red-2"}, False)
    assert (again.colour_names, list_decks()) == ({"red": "roșu"}, [])


def test_doubled_missing_and_misplaced_faces_are_named():
    faces = {label: face for label, face in our_faces().items() if label[0] in "dt"}
    faces["thief-red-1"], faces["thief-blue-1"] = faces["thief-blue-1"], faces["thief-red-1"]
    faces["diamond-green-2"] = faces["diamond-green-3"]
    missing, *found = problems(learn_deck({label: [face] for label, face in faces.items()}))
    assert (missing.kind, len(missing.labels)) == ("missing", 14)
    assert set(found) == {
        Problem("doubled", ("diamond-green-2", "diamond-green-3")),
        Problem("odd-count", ("diamond-green-2",)),
        Problem("odd-colour", ("thief-red-1",)),
        Problem("odd-colour", ("thief-blue-1",)),
    }


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"manifest": changed(version=VERSION + 1)}, "newer"),
        ({"manifest": changed(format="other")}, "not a deck"),
        ({"manifest": changed(swatches={"red": "url(x)"})}, "damaged"),
        ({"manifest": lambda _: "[" * 50_000}, "damaged"),
        ({"manifest": lambda _: "[]"}, "damaged"),
        ({"extra": ["examples/back/1.png"]}, "damaged"),
        ({"extra": [f"examples/back/{n}.png" for n in range(MAX_EXAMPLES)]}, "limit"),
    ],
)
def test_a_bad_deck_is_refused_by_name(tmp_path, change, cause):
    with pytest.raises(DeckError, match=rf"mine\.deck.*{cause}"):
        Deck.load(rewritten(tmp_path / "mine.deck", **change))


def test_an_unknown_deck_lists_those_there_are():
    with pytest.raises(DeckError, match=r'"grandma".*built-in'):
        open_deck("grandma")
