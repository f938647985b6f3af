import numpy as np
import pytest

from models.measure import shrink
from tests.support.stills import THEFT, laid_out
from vision.sources.pictures import load_picture, save_picture


def test_photos_are_shrunk_to_a_webcams_cards_and_dimmed_if_that_is_asked_for(tmp_path):
    save_picture(tmp_path / "photos" / "table.png", laid_out([THEFT], card_px=120)[0])
    (tmp_path / "photos" / "labels.json").write_text('{"table.png": {}}')
    shrink(tmp_path / "photos", tmp_path / "small")
    shrink(tmp_path / "photos", tmp_path / "dim", exposure=0.5, noise=4)
    small, dim = (load_picture(tmp_path / name / "table.png") for name in ("small", "dim"))
    assert small.shape[1] == pytest.approx(640, rel=0.03)
    assert np.std(dim - 0.5 * small) == pytest.approx(4, rel=0.1)
    assert (tmp_path / "dim" / "labels.json").read_text() == '{"table.png": {}}'
