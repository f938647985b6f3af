"""`python -m models.recipes`: rebuild any shipped model from a seed. Each step goes on from its checkpoint."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from models.recipes.dataset import SIDE_PX, write_dataset
from rules.errors import UserError
from tablesim.art import SWATCHES, deck_faces
from vision.cards import network
from vision.cards.crop import EXAMPLE_SIZE_PX
from vision.cards.learn import learn_deck

SCENES, DETECTOR_EPOCHS, REFINER_STEPS, EMBEDDER_STEPS = 21_000, 8, 8000, 6000
FURTHER_EPOCHS = 6  # for a detector that has been trained already

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


class Model(StrEnum):
    DETECTOR = "detector"
    REFINER = "refiner"
    EMBEDDER = "embedder"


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
    start: Annotated[Path | None, typer.Option(help="An exported detector to go on from, in place of scratch.")] = None,
) -> None:
    """Train one model into WORK. Copy it into models/weights only if it scores better."""
    try:
        from models.recipes.detector import export_detector, train_detector
        from models.recipes.embedder import describe_strangers, train_embedder
        from models.recipes.refiner import train_refiner
    except ImportError as missing:
        raise UserError(f'Training needs {missing.name}: run pip install ".[train]" in the project.') from missing

    tables, out = work / "tables", work / f"{model}.onnx"
    work.mkdir(parents=True, exist_ok=True)
    if model is not Model.EMBEDDER and not (tables / "cards.yaml").exists():
        write_dataset(tables, round(SCENES * length), seed)
    match model:
        case Model.DETECTOR:
            epochs = FURTHER_EPOCHS if start else DETECTOR_EPOCHS
            export_detector(train_detector(tables, work, epochs=epochs, seed=seed, device=device, start=start), out)
        case Model.REFINER:
            steps = round(REFINER_STEPS * length)
            train_refiner(tables, network.DETECTOR, work, out, steps=steps, seed=seed, device=device)
        case Model.EMBEDDER:
            train_embedder(work, out, steps=round(EMBEDDER_STEPS * length), seed=seed, device=device)
            describe_strangers(out, work / network.STRANGERS.name, seed=seed)
    print(out)


@app.command()
def deck() -> None:
    """Fit the built-in deck again, after a change to its art or to the embedder."""
    examples = {label: [face] for label, face in deck_faces(2 * EXAMPLE_SIZE_PX[0]).items()}
    replace(learn_deck(examples, name="built-in"), swatches=SWATCHES).save(network.BUILT_IN_DECK)


if __name__ == "__main__":
    try:
        app(prog_name="python -m models.recipes")
    except UserError as error:
        raise SystemExit(str(error)) from None
