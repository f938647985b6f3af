from statistics import mode

import cv2
import numpy as np
import pytest

from rules import FULL_DECK
from rules.shapes import Shape
from tablesim.stills import surfaces
from tablesim.stills.scenes import close_rows_scene
from tests.support.stills import THEFT, laid_out, matched, our_faces, squared
from vision.cards import crop
from vision.cards.finder import CardFinder
from vision.network import DETECTOR, EMBEDDER, ModelError

FORTY = [[card.name for card in FULL_DECK[row * 10 : row * 10 + 10]] for row in range(4)]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        pytest.param([THEFT], {}, id="on wood"),
        pytest.param([THEFT], {"top": surfaces.pale}, id="white on white"),
        pytest.param([THEFT], {"top": surfaces.checked}, id="on a checked cloth"),
        pytest.param([THEFT], {"step": 1}, id="touching"),
        pytest.param([THEFT], {"step": 0.75}, id="overlapping by a quarter"),
        pytest.param([THEFT, THEFT], {"tilt_deg": 45, "turn_deg": 25}, id="camera tilted by 45 degrees"),
        pytest.param([THEFT], {"card_px": 40, "size_px": (1920, 1080)}, id="40 px wide"),
        pytest.param([THEFT[:1]], {"card_px": 520, "size_px": (640, 920)}, id="filling the picture"),
        pytest.param(FORTY, {"card_px": 70}, id="forty at once"),
    ],
)
def test_every_card_is_outlined_once(rows, options):
    image, cards = laid_out(rows, **options)
    outlines = CardFinder().find(image)
    assert None not in matched(cards, outlines)
    assert len(outlines) == len(cards)


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        pytest.param([THEFT, THEFT], {}, id="at any angle"),
        pytest.param([THEFT], {"step": 0.8, "spin_deg": 0}, id="overlapping"),
        pytest.param([THEFT, THEFT], {"tilt_deg": 60}, id="from the table's edge"),
        pytest.param([THEFT], {"card_px": 40}, id="40 px wide"),
        pytest.param([THEFT[:1]], {"card_px": 560, "size_px": (640, 640)}, id="filling the picture"),
    ],
)
def test_squares_octagons_and_discs_are_outlined_in_their_own_shape(shape, rows, options):
    faces = our_faces(shape) if shape is Shape.OCTAGON else squared(our_faces(), shape)
    image, cards = laid_out(rows, faces, **{"spin_deg": 17} | options)
    outlines = CardFinder().find(image)
    assert None not in matched(cards, outlines)
    assert len(outlines) == len(cards)
    assert mode(outline.shape for outline in outlines) is shape


@pytest.mark.parametrize(("blur_px", "noise"), [(1.6, 3), (0.6, 10)])
def test_most_white_cards_side_by_side_are_outlined_in_a_dim_picture_that_is_soft_or_noisy(blur_px, noise):
    rng, finder, found = np.random.default_rng(0), CardFinder(), []
    for seed in range(30):
        scene = close_rows_scene(np.random.default_rng([99, seed]), 256)
        blotches = cv2.resize(rng.normal(0, noise, (128, 128, 3)), (256, 256))
        image = rng.normal(0.6 * cv2.GaussianBlur(scene.image, (0, 0), blur_px) + blotches, noise).clip(0, 255)
        cards = [card for card in scene.cards if card.clear > 0.9]
        found += [at is not None for at in matched(cards, finder.find(image.astype(np.uint8), card_px=60))]
    assert np.mean(found) > 0.85


def test_a_mat_with_cards_on_it_is_no_card():
    mat, cards = laid_out([THEFT, THEFT], card_px=60, top=surfaces.plain, size_px=(700, 440))
    image = cv2.copyMakeBorder(mat, 0, 140, 0, 290, cv2.BORDER_CONSTANT, value=(200, 205, 210))
    outlines = CardFinder().find(image)
    assert None not in matched(cards, outlines)
    assert len(outlines) == len(cards)


def test_one_pass_at_a_known_size_finds_what_all_passes_find():
    image, cards = laid_out([THEFT, THEFT], step=0.9, turn_deg=20)
    assert None not in matched(cards, CardFinder().find(image, card_px=110))


@pytest.mark.parametrize("top", [surfaces.wood, surfaces.tiled, surfaces.checked, surfaces.rough])
def test_a_bare_table_holds_no_cards(top):
    assert CardFinder().find(laid_out([[]], top=top)[0]) == []


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2)])
def test_a_sliver_of_a_picture_holds_no_cards(shape):
    assert CardFinder().find(np.full((*shape, 3), 128, np.uint8)) == []


def test_a_known_place_is_rechecked_without_the_detector():
    image, (card,) = laid_out([THEFT[:1]])
    found, gone = CardFinder().refine(image, [card.corners + 8, card.corners + 250])
    assert crop.overlap(found.corners, card.corners) > 0.88
    assert gone.score < 0.5 < found.score


def test_a_detector_of_the_wrong_kind_is_refused(tmp_path):
    (tmp_path / "notes.onnx").write_text("not a model")
    for path, cause in [
        (tmp_path / "absent.onnx", "cannot be opened"),
        (tmp_path / "notes.onnx", "not an ONNX model"),
        (EMBEDDER, "oriented-box"),
    ]:
        with pytest.raises(ModelError, match=cause):
            CardFinder(path)


def test_an_end_to_end_export_is_refused_with_the_way_to_export_it(tmp_path):
    key, value = b"end2end", b"True"
    entry = bytes([0x0A, len(key), *key, 0x12, len(value), *value])  # protobuf merges an appended metadata entry
    (tmp_path / "yolo26.onnx").write_bytes(DETECTOR.read_bytes() + bytes([0x72, len(entry)]) + entry)
    with pytest.raises(ModelError, match="end2end=False"):
        CardFinder(tmp_path / "yolo26.onnx")
