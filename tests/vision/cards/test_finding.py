import numpy as np
import pytest

from rules import FULL_DECK
from tablesim.stills import surfaces
from tests.support.stills import THEFT, laid_out, matched
from vision.cards import crop
from vision.cards.finder import CardFinder
from vision.cards.network import EMBEDDER, ModelError

FORTY = [[card.name for card in FULL_DECK[row * 10 : row * 10 + 10]] for row in range(4)]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        pytest.param([THEFT], {}, id="on wood"),
        pytest.param([THEFT], {"top": surfaces.pale}, id="white on white"),
        pytest.param([THEFT], {"top": surfaces.checked}, id="on a checked cloth"),
        pytest.param([THEFT], {"step": 1}, id="touching"),
        pytest.param(
            [THEFT],
            {"step": 0.75},
            id="overlapping by a quarter",
            marks=pytest.mark.xfail(
                strict=True, reason="a known failure: without the deck's help, an exactly aligned row scores too low"
            ),
        ),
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
