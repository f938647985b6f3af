import numpy as np
import onnxruntime
import PIL.Image
import pytest

from models.measure import deal, mark
from models.recipes.dataset import MIN_CLEAR, SIDE_PX, read_scenes, write_dataset
from models.trial_decks import DECKS, trial_deck
from tablesim.stills.changes import change_scene
from tests.support.stills import THEFT, laid_out
from vision.cards import crop
from vision.cards.detector import Detector
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.cards.still import read_table
from vision.decks.learn import learn_deck
from vision.network import COVER, DETECTOR, WEIGHTS, Network
from vision.scene.change import evidence
from vision.scene.tones import tones_of


@pytest.fixture
def ultralytics(monkeypatch):
    monkeypatch.setattr(PIL.Image, "open", PIL.Image.open)  # Ultralytics replaces it for the whole process.
    return pytest.importorskip("ultralytics", reason="the train extra is not installed")


def test_a_data_set_is_in_ultralytics_format_and_follows_from_its_seed(tmp_path):
    for name in ("first", "again"):
        assert "0: card" in write_dataset(tmp_path / name, 6, seed=3).read_text()
    labels = sorted((tmp_path / "first" / "labels" / "train").iterdir())
    for scene, twin, path in zip(
        *(read_scenes(tmp_path / name, "train") for name in ("first", "again")), labels, strict=True
    ):
        assert np.array_equal(scene.image, twin.image)
        boxes = [[0, *(card.corners / SIDE_PX).clip(0, 1).ravel()] for card in scene.cards if card.clear >= MIN_CLEAR]
        assert np.allclose([list(map(float, line.split())) for line in path.read_text().splitlines()], boxes, atol=1e-4)
    assert any(path.read_text() for path in labels)


def test_our_decoding_gives_the_boxes_that_ultralytics_gives(ultralytics):
    image, _ = laid_out([THEFT, THEFT], card_px=36, turn_deg=30, size_px=(448, 448))
    (result,) = ultralytics.YOLO(str(DETECTOR), task="obb").predict(image, imgsz=448, conf=0.4, iou=0.55, verbose=False)
    ours = Detector().boxes(image, 1, 0.4)
    assert len(ours) == len(result.obb) == 10
    for (corners, score), theirs, their_score in zip(ours, result.obb.xyxyxyxy.numpy(), result.obb.conf, strict=True):
        assert crop.overlap(corners + 0.5, theirs) > 0.995  # we count from a pixel's middle, they from its edge
        assert score == pytest.approx(float(their_score), abs=1e-3)


def test_the_shipped_detector_unfolds_into_one_that_answers_alike_and_can_be_trained(ultralytics):
    import torch

    from models.recipes.detector import CardYolo
    from models.recipes.unfolding import unfold

    image, _ = laid_out([THEFT, THEFT], card_px=36, turn_deg=30, size_px=(448, 448))
    planes = torch.from_numpy(image[None, ..., ::-1].copy()).permute(0, 3, 1, 2) / 255
    model = CardYolo()
    unfold(DETECTOR, model, planes)
    (shipped,) = onnxruntime.InferenceSession(DETECTOR).run(None, {"images": planes.numpy()})
    with torch.no_grad():
        assert np.allclose(model(planes)[:, :5], shipped[:, :5], atol=0.02)
        assert np.allclose(model.train()(planes)[:, 4], shipped[:, 4], atol=0.05)


def test_the_shipped_cover_network_unfolds_into_one_that_answers_alike(ultralytics):
    import torch

    from models.recipes.cover import CoverNet
    from models.recipes.unfolding import unfold

    scenes = [change_scene(np.random.default_rng(seed), 64) for seed in range(4)]
    planes = np.stack([evidence(tones_of(scene.now), tones_of(scene.before)) for scene in scenes])
    model = CoverNet()
    unfold(COVER, model, torch.from_numpy(planes))
    shipped = np.concatenate([Network(COVER)(each[None]) for each in planes])
    with torch.no_grad():
        assert np.allclose(model(torch.from_numpy(planes)), shipped, atol=0.01)


@pytest.mark.parametrize("name", ["poster", "neon", "bandits"])
def test_an_unseen_deck_is_read_after_one_picture_a_face(name):
    faces, finder = DECKS[name](), CardFinder()
    reader = DeckReader(learn_deck({label: [face] for label, face in faces.items()}))
    scenes = [deal(np.random.default_rng(seed), faces, false_alarm=seed % 2 == 0) for seed in range(8)]
    marks = [mark(scene, read_table(scene.image, finder, reader)) for scene in scenes]
    assert sum(each["cards"] - each["cards right"] for each in marks) <= 1
    assert not any(each["wrong and sure"] for each in marks)


@pytest.mark.parametrize(("name", "table"), [("skyline", 110), ("harbour", 58)])
def test_busy_cards_that_the_refiner_doubts_and_dark_cards_in_shade_are_left_for_the_deck_to_judge(name, table):
    faces, _, reader = trial_deck(name)
    scene = deal(np.random.default_rng([23000, list(DECKS).index(name), table]), faces, false_alarm=True)
    marks = mark(scene, read_table(scene.image, CardFinder(), reader))
    assert marks["cards right"] == marks["cards"]


def test_the_shipped_weights_stay_small():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 25e6


def test_the_cover_recipe_trains_and_exports_a_network_that_takes_any_size(tmp_path):
    pytest.importorskip("torch", reason="the train extra is not installed")
    from models.recipes.cover import train_cover, write_changes

    write_changes(tmp_path / "changes.npy", 4, seed=0)
    train_cover(tmp_path / "changes.npy", tmp_path, tmp_path / "cover.onnx", steps=2, seed=0, device="cpu")
    assert Network(tmp_path / "cover.onnx")(np.zeros((1, 8, 32, 48), np.float32)).shape == (1, 2, 16, 24)
