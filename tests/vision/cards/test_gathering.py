import cv2
import numpy as np
import pytest

from tests.support.stills import laid_out, our_faces
from vision.cards.deck import DeckError
from vision.cards.finder import CardFinder
from vision.cards.gather import gather
from vision.cards.guide import SHEETS, LayoutError, read_sheet
from vision.sources.pictures import save_picture


def nearest_face(image):
    """By plain correlation, either way up, so that no model marks its own work."""

    def small(picture):
        return cv2.resize(picture, (16, 24), interpolation=cv2.INTER_AREA).ravel()

    turns = [small(image), small(cv2.rotate(image, cv2.ROTATE_180))]
    return max(our_faces(), key=lambda label: np.corrcoef(small(our_faces()[label]), turns)[0, 1:].max())


def assert_shows(examples, labels):
    assert {label: nearest_face(images[0]) for label, images in examples.items()} == {name: name for name in labels}


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.key)
@pytest.mark.parametrize(("tilt_deg", "turn_deg"), [(0, 0), (30, -15)])
def test_each_place_on_a_sheet_names_its_card(sheet, tilt_deg, turn_deg):
    image, cards = laid_out(sheet.rows, tilt_deg=tilt_deg, turn_deg=turn_deg)
    assert_shows(read_sheet(image, CardFinder(), sheet), [card.label for card in cards])


def test_a_sheet_with_a_card_missing_says_how_many_it_shows():
    first, second, third = SHEETS[0].rows
    with pytest.raises(LayoutError, match=r"has 9 cards.*shows 8"):
        read_sheet(laid_out([first, second, third[:2]])[0], CardFinder(), SHEETS[0])


def test_cards_in_other_rows_are_refused():
    in_one_row = [[label for row in SHEETS[0].rows for label in row]]
    with pytest.raises(LayoutError, match="do not lie in such rows"):
        read_sheet(laid_out(in_one_row, card_px=70)[0], CardFinder(), SHEETS[0])


def test_folders_as_people_name_them_with_what_their_systems_leave_there(tmp_path):
    spelled = {"Thief Red 2": "thief-red-2", "LIGHTS_OUT": "lights-out", "Back": "back"}
    for folder, label in spelled.items():
        save_picture(tmp_path / folder / "poză 1.JPG", our_faces()[label])
        for litter in (".DS_Store", "Thumbs.db", "._poză 1.JPG"):
            (tmp_path / folder / litter).write_bytes(b"litter")
            (tmp_path / litter).write_bytes(b"litter")
    save_picture(tmp_path / "Police_Blue.png", cv2.rotate(our_faces()["police-blue"], cv2.ROTATE_90_CLOCKWISE))
    notices = []
    assert_shows(gather([tmp_path], CardFinder(), notices.append), [*spelled.values(), "police-blue"])
    assert notices == []


def test_a_photo_of_one_card_on_a_table_is_cut_out_and_a_scan_is_kept_whole(tmp_path):
    save_picture(tmp_path / "thief-red-2" / "photo.jpg", laid_out([["thief-red-2"]], card_px=250, turn_deg=20)[0])
    save_picture(tmp_path / "police-red" / "scan.png", cv2.resize(our_faces()["police-red"], (600, 930)))
    assert_shows(gather([tmp_path], CardFinder(), print), ["thief-red-2", "police-red"])


def test_a_misspelt_folder_and_a_broken_picture_are_left_out_with_a_word_each(tmp_path):
    for folder in ("theif-red-1", "back"):
        save_picture(tmp_path / folder / "1.png", our_faces()["back"])
    (tmp_path / "back" / "2.png").write_text("not a picture")
    notices = []
    assert list(gather([tmp_path], CardFinder(), notices.append)) == ["back"]
    assert "did you mean thief-red-1" in notices[0]
    assert "2.png is not a picture" in notices[1]


def test_too_few_unnamed_photos_cannot_be_told_apart(tmp_path):
    save_picture(tmp_path / "IMG_1.jpg", laid_out(SHEETS[1].rows)[0])
    with pytest.raises(DeckError, match="4 sheets, not 1"):
        gather([tmp_path], CardFinder(), print)
    (tmp_path / "IMG_1.jpg").rename(tmp_path / "Thieves.jpg")
    assert len(gather([tmp_path], CardFinder(), print)) == 9
