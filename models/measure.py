"""`python -m models.measure`: how well the models read still pictures."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from models.trial_decks import DECKS, trial_deck
from rules import FACE_NAMED, FULL_DECK, Card, Verdict, judge
from tablesim.stills.optics import glossy
from tablesim.stills.scenes import StillScene, dealt_scene
from tablesim.stills.table import polygon
from tablesim.types import Faces
from vision.cards import crop
from vision.cards.finder import CardFinder
from vision.cards.still import Reading, draw_reading, read_table
from vision.sources.pictures import load_picture, save_picture
from vision.types import Image

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command()
def tables(
    count: Annotated[int, typer.Option(help="Tables of each deck.")] = 500,
    seed: int = 0,
    deck: Annotated[list[str] | None, typer.Option(help=f"Only these of {', '.join(DECKS)}.")] = None,
    learned: Annotated[Path | None, typer.Option(help="Keep the learned decks in this folder.")] = None,
    faults: Annotated[Path | None, typer.Option(help="Draw the misread tables into this folder.")] = None,
    glare: Annotated[bool, typer.Option(help="Mirror a lamp in a third of the cards.")] = False,
) -> None:
    """Read rendered tables of the built-in deck and of the unseen decks. Half are false alarms."""
    finder, total = CardFinder(), Counter[str]()
    for number, name in enumerate(DECKS):
        if deck and name not in deck:
            continue
        (faces, _, reader), tally = trial_deck(name, learned), Counter[str]()
        for index in range(count):
            scene = deal(rng := np.random.default_rng([seed, number, index]), faces, false_alarm=index % 2 == 0)
            polygons = [polygon(card.corners, card.shape) for card in scene.cards]
            image = glossy(rng, scene.image, polygons) if glare else scene.image
            reading = read_table(image, finder, reader)
            tally.update(marks := mark(scene, reading))
            if faults and (marks["cards right"] < marks["cards"] or marks["wrong and sure"]):
                save_picture(faults / f"{name}-{index}.jpg", draw_reading(image, reading))
        print(name, dict(tally), flush=True)
        total.update(tally)
    print("all", dict(total))


def deal(rng: np.random.Generator, faces: Faces, *, false_alarm: bool) -> StillScene:
    """A table as it is just before, or a little after, the card that first allows a grab."""
    while True:
        cards = [FULL_DECK[at] for at in rng.permutation(len(FULL_DECK))]
        first = next(count for count in range(1, len(cards)) if judge(cards[:count]).verdict.good)
        shown = cards[: first - 1 if false_alarm else first + rng.integers(4)]
        if len(shown) >= 4:
            scene = dealt_scene(rng, faces, [card.name for card in shown] + ["back"] * int(rng.integers(3)))
            if judge(_face_up(scene)).verdict.good != false_alarm:
                return scene


def mark(scene: StillScene, reading: Reading) -> dict[str, int]:
    right = sum(
        any(
            belief.card == card.label and crop.overlap(outline.polygon, polygon(card.corners, card.shape)) > 0.5
            for outline, belief in zip(reading.outlines, reading.beliefs, strict=True)
        )
        for card in scene.cards
        if card.label in FACE_NAMED
    )
    return {
        "tables": 1,
        "cards": len(_face_up(scene)),
        "cards right": right,
        "unsure": int(reading.verdict is Verdict.UNSURE),
        "wrong and sure": int(reading.verdict not in (Verdict.UNSURE, judge(_face_up(scene)).verdict)),
    }


def _face_up(scene: StillScene) -> Sequence[Card]:
    return [FACE_NAMED[card.label] for card in scene.cards if card.label in FACE_NAMED]


@app.command()
def shrink(
    photos: Path,
    out: Path,
    card_px: int = 60,
    blur_px: Annotated[float, typer.Option(min=0, help="The spread of a soft lens.")] = 0,
    exposure: Annotated[float, typer.Option(min=0, help="Under 1 dims the picture, and over 1 burns it out.")] = 1,
    noise: Annotated[float, typer.Option(min=0, help="In grey levels, of each colour.")] = 0,
    shake_px: Annotated[int, typer.Option(min=1, help="How far the camera moves across while it is open.")] = 1,
    glare: Annotated[bool, typer.Option(help="Mirror a lamp in a third of the cards.")] = False,
) -> None:
    """Copy labelled photos, shrunk until their cards are as small as a 720p webcam sees them, and perhaps as poorly."""
    finder, labels, rng = CardFinder(), (photos / "labels.json").read_text(encoding="utf-8"), np.random.default_rng(0)
    for name in json.loads(labels):
        image = load_picture(photos / name)
        scale = min(1, card_px / _card_px(image, finder))
        small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        small = glossy(rng, small, [outline.polygon for outline in finder.find(small)]) if glare else small
        soft = cv2.blur(cv2.GaussianBlur(small, (0, 0), blur_px) if blur_px else small, (shake_px, 1))
        save_picture(out / name, rng.normal(soft * float(exposure), noise).clip(0, 255).round().astype(np.uint8))
    (out / "labels.json").write_text(labels, encoding="utf-8")


@app.command()
def cut(photos: Path, out: Path, seed: int = 0) -> None:
    """Copy labelled photos, cropped through their outer cards. Each card keeps its middle in the picture."""
    finder, rng = CardFinder(), np.random.default_rng(seed)
    labels = json.loads((photos / "labels.json").read_text(encoding="utf-8"))
    for name, truth in labels.items():
        image = load_picture(photos / name)
        card_px = _card_px(image, finder)
        centres = np.array([card["centre"] for card in truth["cards"]]) * image.shape[1::-1]
        margins = card_px * rng.uniform(0.05, 0.5, (2, 2))
        left, top = (centres.min(0) - margins[0]).clip(0).astype(int)
        right, bottom = (centres.max(0) + margins[1]).astype(int)
        save_picture(out / name, part := image[top:bottom, left:right])
        for card, centre in zip(truth["cards"], centres, strict=True):
            card["centre"] = ((centre - (left, top)) / part.shape[1::-1]).tolist()
    (out / "labels.json").write_text(json.dumps(labels), encoding="utf-8")


def _card_px(image: Image, finder: CardFinder) -> float:
    return float(np.median([crop.sides(outline.corners)[0] for outline in finder.find(image)]))


if __name__ == "__main__":
    app(prog_name="python -m models.measure")
