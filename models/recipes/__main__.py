"""`python -m models.recipes`: rebuild any shipped model from a seed. Each step goes on from its checkpoint."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from models.recipes.dataset import SIDE_PX, TRAPS, write_dataset
from rules.errors import UserError
from rules.shapes import Shape
from tablesim.art import SWATCHES, deck_faces
from tablesim.stills import photos
from vision import network
from vision.cards.crop import EXAMPLE_LENGTH_PX
from vision.decks.learn import learn_deck

SCENES, TRAP_SCENES, CHANGE_SCENES = 24_000, 9000, 32_000
DETECTOR_STEPS, REFINER_STEPS, EMBEDDER_STEPS, COVER_STEPS = 38_400, 32_000, 24_500, 176_000

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


class Model(StrEnum):
    DETECTOR = "detector"
    REFINER = "refiner"
    EMBEDDER = "embedder"
    COVER = "cover"


@app.command()
def dataset(folder: Path, scenes: int = SCENES, side_px: int = SIDE_PX, seed: int = 0) -> None:
    """Write generated tables in Ultralytics' oriented-box format."""
    print(write_dataset(folder, scenes, seed, side_px))


@app.command()
def train(
    model: Model,
    seed: int = 0,
    device: Annotated[str, typer.Option(help="cpu, cuda or mps.")] = "cpu",
    work: Annotated[Path, typer.Option(help="For scenes, checkpoints and the result.")] = Path("build/training"),
    length: Annotated[float, typer.Option(help="The share of the full recipe to run.")] = 1,
    start: Annotated[Path | None, typer.Option(help="An exported detector or cover network to go on from.")] = None,
) -> None:
    """Train one model into WORK. Copy it into models/weights only if it scores better."""
    try:
        from models.recipes.cover import train_cover, write_changes
        from models.recipes.detector import train_detector
        from models.recipes.embedder import describe_strangers, train_embedder
        from models.recipes.refiner import train_refiner
    except ImportError as missing:
        raise UserError(f'Training needs {missing.name}: run pip install ".[train]" in the project.') from missing

    if model is not Model.EMBEDDER and not photos.installed():
        raise UserError(f"The scenes need the photographs in Debian's packages {', '.join(photos.PACKAGES)}.")
    tables, out = work / "tables", work / f"{model}.onnx"
    work.mkdir(parents=True, exist_ok=True)
    if model in (Model.DETECTOR, Model.REFINER) and not (tables / "cards.yaml").exists():
        write_dataset(tables, round(SCENES * length), seed)
    match model:
        case Model.DETECTOR:
            steps = round(DETECTOR_STEPS * length)
            train_detector(tables, work, out, steps=steps, seed=seed, device=device, start=start)
        case Model.REFINER:
            steps = round(REFINER_STEPS * length)
            proposer = fresh if (fresh := work / network.DETECTOR.name).exists() else network.DETECTOR
            if not ((traps := work / "traps") / "cards.yaml").exists():
                write_dataset(traps, round(TRAP_SCENES * length), seed + 1, mixture=TRAPS)
            train_refiner([tables, traps], proposer, work, out, steps=steps, seed=seed, device=device)
        case Model.EMBEDDER:
            train_embedder(work, out, steps=round(EMBEDDER_STEPS * length), seed=seed, device=device)
            describe_strangers(out, work / network.STRANGERS.name, seed=seed)
        case Model.COVER:
            if not (changes := work / "changes.npy").exists():
                write_changes(changes, round(CHANGE_SCENES * length), seed)
            steps = round(COVER_STEPS * length)
            train_cover(changes, work, out, steps=steps, seed=seed, device=device, start=start)
    print(out)


@app.command()
def deck() -> None:
    """Fit the built-in deck again, after a change to its art or to the embedder."""
    printings = [deck_faces(2 * EXAMPLE_LENGTH_PX, shape=shape) for shape in (Shape.RECTANGLE, Shape.OCTAGON)]
    examples = {label: [faces[label] for faces in printings] for label in printings[0]}
    replace(learn_deck(examples, name="built-in"), swatches=SWATCHES).save(network.BUILT_IN_DECK)


if __name__ == "__main__":
    try:
        app(prog_name="python -m models.recipes")
    except UserError as error:
        raise SystemExit(str(error)) from None
