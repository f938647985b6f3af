import json
import shutil

import cv2
import numpy as np
import pytest

from tablesim.unseen import UNSEEN_DECKS
from tests.support.command import json_of, refusal_of, run
from tests.support.stills import FALSE_ALARM, THEFT, blanked_by_glare, laid_out, our_faces
from vision.decks.guide import SHEETS
from vision.network import DETECTOR
from vision.sources.pictures import load_picture, save_picture


def photo(path, *arguments, **options):
    save_picture(path, laid_out(*arguments, **options)[0])
    return path


def test_a_deck_is_learned_from_four_photos_and_then_read(tmp_path):
    faces = UNSEEN_DECKS["storybook"]()
    for number, sheet in enumerate(SHEETS, start=8):
        photo(tmp_path / "photos" / f"IMG_{number}.jpg", sheet.rows, faces, card_px=115, tilt_deg=10)
    (learned,) = json_of("learn", tmp_path / "photos", "--out", "Bunica", "--colours", "rust, moss, sky")
    assert (learned["faces"], learned["problems"]) == (32, [])
    assert load_picture(learned["contact_sheet"]).std() > 20

    table = photo(tmp_path / "table.jpg", [THEFT], faces, card_px=70, turn_deg=160)
    (reading,) = json_of("read", table, "--deck", "bunica")
    assert reading["verdict"] == "theft"
    assert sorted(card["card"] for card in reading["cards"]) == sorted(THEFT)
    near_miss = photo(tmp_path / "miss.jpg", [FALSE_ALARM], faces)
    assert "rust" in run("read", near_miss, "--deck", "Bunica").stdout


def test_48_megapixels_read_as_the_plain_photo_does_in_their_own_pixels(tmp_path):
    plain = photo(tmp_path / "plain.jpg", [THEFT], size_px=(1000, 750))
    save_picture(tmp_path / "huge.jpg", cv2.resize(load_picture(plain), (8000, 6000)))
    small, huge = json_of("read", plain, tmp_path / "huge.jpg")
    assert (huge["width"], huge["height"], huge["verdict"]) == (8000, 6000, "theft")
    places = [{card["card"]: np.mean(card["corners"], 0) for card in each["cards"]} for each in (small, huge)]
    assert all(np.allclose(places[0][name], places[1][name] / 8, atol=2) for name in THEFT)


def test_a_card_under_glare_is_pointed_out_without_a_list_of_every_face(tmp_path):
    image, cards = laid_out([THEFT])
    save_picture(tmp_path / "glare.jpg", blanked_by_glare(image, cards[1]))
    (line,) = (line for line in run("read", tmp_path / "glare.jpg").stdout.splitlines() if "check this card" in line)
    assert line.startswith("  a card that cannot be read at ")


def test_one_bad_picture_does_not_stop_the_rest(tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    first, last = photo(tmp_path / "a" / "masă.jpg", [THEFT]), photo(tmp_path / "b" / "masă.jpg", [FALSE_ALARM])
    own_detector = shutil.copy(DETECTOR, tmp_path / "mine.onnx")
    done = run(
        "read", first, tmp_path / "notes.jpg", last, "--json", "--draw", tmp_path / "drawn", "--detector", own_detector
    )
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["theft", None, "false-alarm"]
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    drawn = [load_picture(tmp_path / "drawn" / name) for name in ("masă-read.jpg", "masă-read-2.jpg")]
    assert all(
        (abs(after.astype(int) - load_picture(before)) > 60).any()
        for before, after in zip((first, last), drawn, strict=True)
    )


def test_more_pictures_are_added_to_a_deck(tmp_path):
    for label in ("back", "lights-out"):
        save_picture(tmp_path / label / "1.png", our_faces()[label])
    json_of("learn", tmp_path / "back", "--out", tmp_path / "mine")
    (learned,) = json_of("learn", tmp_path / "lights-out", "--out", tmp_path / "mine", "--add")
    assert learned["faces"] == 2


def test_learning_never_overwrites_a_file_that_is_no_deck(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Ana")
    assert "is not a deck" in refusal_of("learn", tmp_path, "--out", tmp_path / "letter.txt")
    assert (tmp_path / "letter.txt").read_text() == "Dear Ana"


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "no pictures in"), (["--colours", "red,red,blue"], "three different")]
)
def test_learning_says_what_is_wrong(tmp_path, flags, cause):
    assert cause in refusal_of("learn", tmp_path, "--out", "mine", *flags)
