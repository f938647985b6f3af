"""Games as files for other programs: JSON Lines, and CSV for a spreadsheet."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from redhanded.game_log.log import LogError, read_log
from redhanded.game_log.summary import GameSummary
from redhanded.game_log.timings import lead, overlooked, reaction_s
from redhanded.game_log.wording import by_player
from redhanded.referee.calls import Call
from redhanded.referee.codec import to_json
from redhanded.referee.events import Event, Grab

COLUMNS = (
    "game",
    "started",
    "grab",
    "t_s",
    "player",
    "verdict",
    "corrected",
    "called_player",
    "called_verdict",
    "reaction_s",
    "lead_ms",
    "lead_error_ms",
    "missed_theft",
    "table",
    "takes",
    "piles",
    "winners",
    "heaps",
    "state",
)
PLAYER_COLUMNS = (
    "game",
    "started",
    "player",
    "won",
    "state",
    "players",
    "quick",
    "refereed",
    "left",
    "heap",
    "good_grabs",
    "false_alarms",
    "median_reaction_s",
    "best_reaction_s",
)
# A spreadsheet runs a cell that begins with one of these, also in their full-width forms.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")

Cell = str | int | float | None
Row = Mapping[str, Cell]


def events_jsonl(events: Iterable[Event]) -> str:
    return "".join(json.dumps(to_json(event), ensure_ascii=False) + "\n" for event in events)


def games_csv(games: Iterable[Path], *, semicolons: bool = False, name_of: Callable[[str], str] = str) -> bytes:
    """A row for each grab, as corrected. A damaged game has one row, which says so."""
    return _csv(COLUMNS, (row for game in games for row in _grab_rows(game, name_of)), semicolons)


def players_csv(games: Iterable[GameSummary], *, semicolons: bool = False) -> bytes:
    """A row for each player in each game. A damaged game has one row, which says so."""
    return _csv(PLAYER_COLUMNS, (row for game in games for row in _player_rows(game)), semicolons)


def _csv(columns: Sequence[str], rows: Iterable[Row], semicolons: bool) -> bytes:
    """The byte-order mark is what makes Excel read accents right. `semicolons` comes with a decimal comma."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({column: _spelled(cell, semicolons) for column, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _about(game: GameSummary) -> dict[str, Cell]:
    return {"game": game.name, "started": game.started[:19].replace("T", " "), "state": game.state}


def _grab_rows(folder: Path, name_of: Callable[[str], str]) -> Iterator[Row]:
    try:
        ledger = read_log(folder).ledger
    except LogError as error:
        yield _about(GameSummary(folder.name, problem=str(error)))
        return
    game = GameSummary.of(folder.name, ledger)
    names = game.present_names(name_of)
    game = game.renamed(names)
    outcome = {"winners": ", ".join(game.winners), "heaps": by_player(game.heaps)}
    for call in ledger.calls:
        yield _about(game) | outcome | _grab_cells(call, names)


def _grab_cells(call: Call, names: Mapping[str, str]) -> dict[str, Cell]:
    grab = call.original if isinstance(call.original, Grab) else None
    race = lead(grab.arrivals) if grab else None
    return {
        "grab": call.number,
        "t_s": call.t,
        "player": names.get(call.player or "", call.player),
        "verdict": "void" if call.void else "unseen" if call.unclaimed else call.verdict,
        "corrected": int(call.corrected),
        "called_player": names.get(grab.player or "", grab.player) if grab else None,
        "called_verdict": grab.verdict if grab else None,
        "reaction_s": reaction_s(call),
        "lead_ms": race.by_ms if race else None,
        "lead_error_ms": race.error_ms if race else None,
        "missed_theft": int(overlooked(call)),
        "table": " ".join(call.table),
        "takes": by_player({names.get(name, name): cards for name, cards in call.takes.items()}),
        "piles": by_player({names.get(name, name): cards for name, cards in call.piles.items()}),
    }


def _player_rows(game: GameSummary) -> Iterator[Row]:
    if game.problem:
        yield _about(game)
    for name, own in game.stats.players.items():
        yield _about(game) | {
            "player": name,
            "won": int(game.counts and name in game.winners),
            "players": len(game.players),
            "quick": int(game.quick),
            "refereed": int(game.refereed),
            "left": int(name in game.left),
            "heap": game.heaps.get(name),
            "good_grabs": own.good_grabs if game.refereed else None,
            "false_alarms": own.false_alarms if game.refereed else None,
            "median_reaction_s": own.median_reaction_s,
            "best_reaction_s": own.best_reaction_s,
        }


def _spelled(cell: Cell, decimal_comma: bool) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r")) else cell
    if isinstance(cell, float):
        return f"{cell:.3f}".replace(".", "," if decimal_comma else ".")
    return "" if cell is None else str(cell)
