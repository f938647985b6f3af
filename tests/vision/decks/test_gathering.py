import cv2
import numpy as np
import pytest

from rules.shapes import Shape
from tablesim.stills import surfaces
from tablesim.unseen import UNSEEN_DECKS
from tests.support.stills import laid_out, our_faces
from vision.cards import crop
from vision.cards.deck import DeckError
from vision.cards.finder import CardFinder
from vision.decks.gather import gather
from vision.decks.guide import SHEETS, LayoutError, read_sheet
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


def test_a_dark_deck_on_a_pale_table_is_learned():
    image, cards = laid_out(SHEETS[1].rows, UNSEEN_DECKS["neon"](), card_px=130, top=surfaces.pale)
    assert list(read_sheet(image, CardFinder(), SHEETS[1])) == [card.label for card in cards]


def nearest_octagon(card):
    """By plain correlation, at each of the eight ways round."""

    def small(picture, turn_deg=0):
        turning = cv2.getRotationMatrix2D((35.5, 35.5), turn_deg, 1)
        turned = crop.blanked(cv2.warpAffine(crop.as_input(picture), turning, (72, 72)), Shape.OCTAGON)
        return cv2.resize(turned, (24, 24), interpolation=cv2.INTER_AREA)[4:-4, 4:-4].ravel()

    assert crop.shape_of(card) is Shape.OCTAGON
    faces, turns = our_faces(Shape.OCTAGON), [small(card, 45 * step) for step in range(8)]
    return max(faces, key=lambda label: np.corrcoef(small(faces[label]), turns)[0, 1:].max())


@pytest.mark.parametrize("sheet", SHEETS[2:], ids=lambda sheet: sheet.key)
def test_octagons_may_lie_on_a_sheet_at_any_angle(sheet):
    image, cards = laid_out(sheet.rows, our_faces(Shape.OCTAGON), card_px=140, tilt_deg=25, turn_deg=12, spin_deg=53)
    examples = read_sheet(image, CardFinder(), sheet)
    assert {label: nearest_octagon(card) for label, (card,) in examples.items()} == {c.label: c.label for c in cards}


@pytest.mark.parametrize("turn_deg", [90, -90])
def test_a_sheet_photographed_on_its_side_is_refused(turn_deg):
    image, _ = laid_out(SHEETS[1].rows, our_faces(Shape.OCTAGON), card_px=140, turn_deg=turn_deg)
    with pytest.raises(LayoutError, match="on its side"):
        read_sheet(image, CardFinder(), SHEETS[1])


def test_an_octagon_is_cut_out_of_a_small_snapshot_and_a_transparent_scan_keeps_its_shape(tmp_path):
    faces = our_faces(Shape.OCTAGON)
    snapshot, _ = laid_out([["thief-red-2"]], faces, card_px=240, turn_deg=20, size_px=(400, 400))
    save_picture(tmp_path / "thief-red-2.jpg", snapshot)
    save_picture(tmp_path / "police-red.png", np.pad(faces["police-red"], ((30, 50), (10, 0), (0, 0))))
    examples = gather([tmp_path], CardFinder(), print)
    assert [nearest_octagon(*examples[label]) for label in ("thief-red-2", "police-red")] == [
        "thief-red-2",
        "police-red",
    ]


@pytest.mark.parametrize("size_px", [(400, 400), (1280, 720), (900, 600)])
@pytest.mark.parametrize("top", [surfaces.wood, surfaces.checked, surfaces.pale])
def test_a_bare_table_is_never_learned_as_a_face(tmp_path, top, size_px):
    save_picture(tmp_path / "back.jpg", laid_out([[]], top=top, size_px=size_px)[0])
    notices = []
    assert gather([tmp_path], CardFinder(), notices.append) == {}
    assert "back.jpg, as no whole card can be found" in str(notices[0])


def test_a_sheet_with_a_card_missing_says_how_many_it_shows():
    first, second, third = SHEETS[0].rows
    with pytest.raises(LayoutError, match=r"has 9 cards.*shows 8"):
        read_sheet(laid_out([first, second, third[:2]])[0], CardFinder(), SHEETS[0])


@pytest.mark.parametrize("share", [0.65, 0.8])
def test_a_sheet_whose_last_row_is_cut_off_is_refused_and_one_that_just_fits_is_not(share):
    image, cards = laid_out(SHEETS[0].rows, card_px=110)
    top, bottom = np.quantile(cards[-1].corners[:, 1], (0, 1))
    with pytest.raises(LayoutError, match="cut off by the edge"):
        read_sheet(image[: round(top + share * (bottom - top))], CardFinder(), SHEETS[0])
    assert len(read_sheet(image[: round(bottom) + 4], CardFinder(), SHEETS[0])) == 9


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
