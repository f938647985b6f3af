"""Games as files for other programs: JSON Lines, and CSV for a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable
from pathlib import Path

from redhanded.game_log.log import read_log
from redhanded.game_log.timings import lead, overlooked, reaction_s
from redhanded.game_log.wording import by_player
from redhanded.referee.calls import Call
from redhanded.referee.codec import to_json
from redhanded.referee.events import Event, Grab
from redhanded.referee.ledger import Ledger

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
)
# A spreadsheet runs a cell that begins with one of these, also in their full-width forms.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")

Cell = str | int | float | None


def events_jsonl(events: Iterable[Event]) -> str:
    return "".join(json.dumps(to_json(event), ensure_ascii=False) + "\n" for event in events)


def games_csv(games: Iterable[Path], *, semicolons: bool = False) -> bytes:
    """A row for each grab, as corrected. The byte-order mark is what makes Excel read accents right.

    `semicolons` is for a spreadsheet whose language writes a decimal comma.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for game in games:
        ledger = read_log(game).ledger
        for call in ledger.calls:
            writer.writerow(_spelled(cell, semicolons) for cell in _row(game.name, ledger, call))
    return text.getvalue().encode("utf-8-sig", "replace")


def _row(name: str, ledger: Ledger, call: Call) -> tuple[Cell, ...]:
    grab = call.original if isinstance(call.original, Grab) else None
    race = lead(grab.arrivals) if grab else None
    return (
        name,
        ledger.start.started[:19].replace("T", " "),
        call.number,
        call.t,
        call.player,
        "void" if call.void else "unseen" if call.unclaimed else call.verdict,
        int(call.corrected),
        grab.player if grab else None,
        grab.verdict if grab else None,
        reaction_s(call),
        race.by_ms if race else None,
        race.error_ms if race else None,
        int(overlooked(call)),
        " ".join(call.table),
        by_player(call.takes),
        by_player(call.piles),
    )


def _spelled(cell: Cell, decimal_comma: bool) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r")) else cell
    if isinstance(cell, float):
        return f"{cell:.3f}".replace(".", "," if decimal_comma else ".")
    return "" if cell is None else str(cell)
