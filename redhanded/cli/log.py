"""`redhanded log`: list the saved games, tell one, draw up the standings, or export them."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redhanded.cli.flags import FlagError, Games, InLanguage, flag, value
from redhanded.cli.output import emit, notice, say
from redhanded.locales import Language, Sentence

if TYPE_CHECKING:
    from redhanded.club.records import ClubRecords


def log(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help='A folder, a name or part of one, or "last".')
    ] = None,
    games: Games = None,
    stats: Annotated[bool, typer.Option("--stats", help="Only each player's statistics.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each grab, for a spreadsheet.")] = False,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="CSV for a spreadsheet that writes a decimal comma.")
    ] = False,
    language: InLanguage = "en",
    standings: Annotated[bool, flag("--standings", "The table of standings, with each player's rating.")] = False,
    period: Annotated[
        str | None, value("TERM|DAY|last", "Only the games of a term, or of an evening such as 2026-03-01.")
    ] = None,
    per_player: Annotated[bool, flag("--per-player", "CSV with a row for each player in each game.")] = False,
) -> None:
    """List the saved games, or tell what happened in GAME."""
    from redhanded.game_log.history import find_game
    from redhanded.paths import games_dir

    as_csv = as_csv or semicolons or per_player
    if as_csv and (as_json or stats):
        raise FlagError("--csv lists the grabs, so it does not go with --json or --stats.")
    if standings and (as_csv or stats):
        raise FlagError("--standings does not go with --csv or --stats.")
    if game is not None and (standings or period):
        raise FlagError("--standings and --period are about many games: to choose a term, use --period.")
    games = games or games_dir()
    if game is not None and as_csv:
        _print_game_csv(find_game(game, games), games, per_player, semicolons)
    elif game is not None:
        _print_game(find_game(game, games), stats, as_json, language)
    elif as_csv:
        _print_csv(_records(games, period, name_damaged=True), games, per_player, semicolons)
    elif not (records := _records(games, period, name_damaged=stats or standings)).games:
        notice(Sentence("There are no games in that period.") if period else _none_yet(games))
    elif standings:
        _print_standings(records, as_json, language)
    else:
        _print_history(records, stats, as_json, language)


def _none_yet(games_dir: Path) -> Sentence:
    return Sentence("There are no games in {games_dir} yet.", games_dir=games_dir)


def _records(games_dir: Path, period: str | None, *, name_damaged: bool) -> "ClubRecords":
    from dataclasses import replace

    from redhanded.club.records import ClubRecords

    records = ClubRecords.read(games_dir)
    for problem in filter(None, (records.problem, *(game.problem for game in records.games if name_damaged))):
        notice(problem)
    return replace(records, games=records.during(records.period(period or "")))


def _print_game(game: Path, only_stats: bool, as_json: bool, language: Language) -> None:
    from redhanded.game_log.listing import stats_lines, tell_game
    from redhanded.game_log.log import read_log
    from redhanded.game_log.stats import Stats
    from redhanded.referee.codec import to_json

    saved = read_log(game)
    if saved.notice:
        notice(saved.notice)
    stats = Stats.of(saved.ledger)
    if as_json:
        for record in [stats.to_json()] if only_stats else map(to_json, saved.events):
            emit(record)
    else:
        story = [] if only_stats else [*tell_game(saved.ledger, language), ""]
        say("\n".join([*story, *stats_lines(stats, language)]))


def _print_history(records: "ClubRecords", only_stats: bool, as_json: bool, language: Language) -> None:
    from dataclasses import asdict

    from redhanded.game_log.listing import list_lines, stats_lines

    if only_stats:
        stats = records.totals()
        emit(stats.to_json()) if as_json else say("\n".join(stats_lines(stats, language)))
    elif as_json:
        for game in records.games:
            emit(asdict(game) | {"stats": game.stats.to_json(), "state": game.state})
    else:
        say("\n".join(list_lines(records.games, language)))


def _print_standings(records: "ClubRecords", as_json: bool, language: Language) -> None:
    from redhanded.club.standings import standings_lines

    if not (table := records.standings()):
        notice(Sentence("No game counts yet: unfinished, provisional and demo games do not."))
    elif as_json:
        for standing in table:
            emit(standing.to_json())
    else:
        say("\n".join(standings_lines(table, language)))


def _print_game_csv(game: Path, games_dir: Path, per_player: bool, semicolons: bool) -> None:
    from redhanded.club.records import ClubRecords
    from redhanded.game_log.log import read_log
    from redhanded.game_log.summary import GameSummary

    saved = read_log(game)
    records = ClubRecords.of(games_dir, [GameSummary.of(game.name, saved.ledger)])
    for sentence in filter(None, (saved.notice, records.problem)):
        notice(sentence)
    _print_csv(records, game.parent, per_player, semicolons)


def _print_csv(records: "ClubRecords", parent: Path, per_player: bool, semicolons: bool) -> None:
    """Damaged games have been named on standard error, so they get no row."""
    from redhanded.game_log.export import games_csv, players_csv

    games = [game for game in reversed(records.games) if not game.problem]
    if per_player:
        content = players_csv(games, semicolons=semicolons)
    else:
        folders = [parent / game.name for game in games if game.refereed]
        content = games_csv(folders, semicolons=semicolons, name_of=records.roster.name_of)
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()
