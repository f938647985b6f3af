"""`redhanded log`: list the saved games, tell one, or export them."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from redhanded.cli.flags import FlagError, Games, InLanguage
from redhanded.cli.output import emit, notice, say
from redhanded.locales import Language, Sentence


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
) -> None:
    """List the saved games, or tell what happened in GAME."""
    from redhanded.game_log.history import find_game
    from redhanded.paths import games_dir

    if (as_csv or semicolons) and (as_json or stats):
        raise FlagError("--csv lists the grabs, so it does not go with --json or --stats.")
    games = games or games_dir()
    found = None if game is None else find_game(game, games)
    if as_csv or semicolons:
        _print_csv(found, games, semicolons)
    elif found:
        _print_game(found, stats, as_json, language)
    else:
        _print_history(games, stats, as_json, language)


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


def _print_history(games_dir: Path, only_stats: bool, as_json: bool, language: Language) -> None:
    from dataclasses import asdict

    from redhanded.game_log.history import list_games
    from redhanded.game_log.listing import list_lines, stats_lines
    from redhanded.game_log.stats import Stats

    games = list_games(games_dir)
    if not games:
        notice(Sentence("There are no games in {games_dir} yet.", games_dir=games_dir))
    elif only_stats:
        for problem in filter(None, (game.problem for game in games)):
            notice(problem)
        stats = Stats.total(game.stats for game in games)
        emit(stats.to_json()) if as_json else say("\n".join(stats_lines(stats, language)))
    elif as_json:
        for game in games:
            emit(asdict(game) | {"stats": game.stats.to_json()})
    else:
        say("\n".join(list_lines(games, language)))


def _print_csv(game: Path | None, games_dir: Path, semicolons: bool) -> None:
    from redhanded.game_log.export import games_csv
    from redhanded.game_log.history import list_games
    from redhanded.game_log.log import read_log

    if game:
        folders, notices = [game], [read_log(game).notice]
    else:
        games = list_games(games_dir)[::-1]
        folders, notices = [games_dir / each.name for each in games if not each.problem], [g.problem for g in games]
    for sentence in filter(None, notices):
        notice(sentence)
    sys.stdout.buffer.write(games_csv(folders, semicolons=semicolons))
    sys.stdout.buffer.flush()
