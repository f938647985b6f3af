"""`redhanded bench`: measure the real pipeline on rendered games."""

import re
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redhanded.bench.errors import BenchError
from redhanded.cli.output import emit, notice, say
from rules.errors import why

if TYPE_CHECKING:
    from redhanded.bench.game_plan import GamePlan

MAX_SECONDS = 600
MAX_SOAK_MINUTES = 600


def bench(
    seconds: Annotated[float, typer.Option(metavar="S", help="How long each busy game lasts; a grab takes 6.")] = 12,
    only: Annotated[str | None, typer.Option(metavar="A,B", help="Run only these trials, such as video,live.")] = None,
    against: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also time the video with the version checked out here.")
    ] = None,
    soak: Annotated[
        float | None, typer.Option(metavar="MINUTES", help="Instead, follow memory over a game of this length.")
    ] = None,
    games: Annotated[bool, typer.Option("--games", help="Instead, mark the calls in hard, messy games.")] = False,
    second_look: Annotated[
        bool, typer.Option("--second-look", help="Instead, count the calls that a second look mends and breaks.")
    ] = False,
    grabs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="At least so many: 300 for --games, 60 for --second-look.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="The first game's seed, for those two.")] = 0,
    conditions: Annotated[
        str | None, typer.Option(metavar="A,B+C", help="The rows of --games, such as plain,edge+heads. Default: all.")
    ] = None,
    decks: Annotated[
        str | None, typer.Option(metavar="A,B", help="The decks of --games, such as built-in,comic.")
    ] = None,
    whole: Annotated[bool, typer.Option("--whole", help="With --games, play each game to its winner.")] = False,
    learned: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --games, keep learned decks here for the next run.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each figure as a line of JSON.")] = False,
) -> None:
    """Measure speed, latency and memory in a few minutes, or accuracy with --games."""
    if not 2 <= seconds <= MAX_SECONDS:
        raise BenchError(f"--seconds takes a number from 2 to {MAX_SECONDS}.")
    if soak is not None and not 0.1 <= soak <= MAX_SOAK_MINUTES:
        raise BenchError(f"--soak takes a number of minutes from 0.1 to {MAX_SOAK_MINUTES}.")
    if games + second_look + (soak is not None) > 1:
        raise BenchError("--games, --second-look and --soak are separate runs: choose one.")
    if (grabs or seed) and not (games or second_look):
        raise BenchError("--grabs and --seed go with --games or --second-look.")
    if (conditions or decks or whole or learned) and not games:
        raise BenchError("--conditions, --decks, --whole and --learned go with --games.")
    if (only or against) and (games or second_look or soak is not None):
        raise BenchError("--only and --against do not go with --games, --second-look or --soak.")
    if against and not (against / "redhanded" / "__main__.py").is_file():
        raise BenchError("{folder} does not hold a version of Red-Handed's source.", folder=against)
    try:
        if games:
            from redhanded.bench.game_plan import GRABS, ROWS, USUAL_DECKS, GamePlan

            rows, deck_names = _names(conditions) or ROWS, _names(decks) or USUAL_DECKS
            _mark_games(GamePlan(rows, deck_names, grabs or GRABS, seed, whole, learned), as_json)
        elif second_look:
            _tally_second_looks(grabs, seed, as_json)
        else:
            with tempfile.TemporaryDirectory(prefix="redhanded-bench-", ignore_cleanup_errors=True) as folder:
                _run_trials(Path(folder), seconds, soak, _names(only), against, as_json)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BenchError(f"The benchmark could not go on: {why(error)}.") from error


def _run_trials(
    folder: Path, seconds: float, soak_minutes: float | None, only: tuple[str, ...], against: Path | None, as_json: bool
) -> None:
    from redhanded.bench.soak import measure_soak
    from redhanded.bench.trials import Trial, machine, speed_trials

    tell = notice if as_json else say
    if soak_minutes is None:
        trials = speed_trials(folder, seconds, only, against)
    else:
        trials = [Trial(f"A game of {soak_minutes:g} minutes, at full speed", measure_soak(folder, soak_minutes))]
    tell(machine())
    for heading, figures in trials:
        tell(heading)
        for figure in figures:
            if as_json:
                emit(figure.to_json())
            else:
                say(str(figure))


def _mark_games(plan: "GamePlan", as_json: bool) -> None:
    from redhanded.bench.games import measure_games, table_heading, table_row, targets
    from redhanded.bench.marking import Marks

    tell, rows = notice if as_json else say, {}
    tell(table_heading())
    for row, marks in measure_games(plan):
        rows[row] = marks
        tell(table_row(row, marks))
    total, met = sum(rows.values(), Marks()), targets(rows)
    tell(table_row("all", total))
    if as_json:
        by_row = {row: asdict(marks) for row, marks in rows.items()}
        emit(asdict(total) | {"met": all(met.values()), "conditions": by_row})
    else:
        say("\n".join([*total.faults, *(f"{'ok' if ok else 'MISSED':<7}{target}" for target, ok in met.items())]))


def _names(listed: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"[^\s,]+", re.sub(r"\s*\+\s*", "+", (listed or "").lower()))))


def _tally_second_looks(grabs: int | None, seed: int, as_json: bool) -> None:
    from redhanded.bench.second_look import GRABS, measure_second_look

    tally = measure_second_look(grabs or GRABS, seed, lambda so_far: notice(f"{so_far.calls} calls so far"))
    if as_json:
        emit(asdict(tally) | {"met": tally.met})
    else:
        say("\n".join([*tally.changes, str(tally)]))
