"""`redhanded play` and `redhanded demo`: referee a game, with the page or without."""

from pathlib import Path
from typing import Annotated, Any

import typer

from redhanded.cli.flags import FlagError, flag, parse_place, parse_players, value
from redhanded.cli.game_flags import GameFlags, with_game_flags
from redhanded.cli.view_flags import Mirrored, PlayArea, TableCorners, WholePicture, parse_points


@with_game_flags
def play(
    shared: GameFlags,
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="With --resume: which game.")] = None,
    source: Annotated[str | None, value("0|FILE|URL|none", "A camera, a video, a stream, or no camera.")] = None,
    deck: Annotated[str | None, value("NAME|PATH", "A learned deck (default: the printable one).")] = None,
    players: Annotated[str | None, value("A,B,C", "2 to 6 names, clockwise from the picture's bottom edge.")] = None,
    quick: Annotated[bool, flag("--quick", "Play the quick game.")] = False,
    diamond: Annotated[str | None, value("X,Y", "The diamond's place, in fractions of width and height.")] = None,
    mirrored: Mirrored = False,
    play_area: PlayArea = None,
    table_corners: TableCorners = None,
    show_me: Annotated[bool, flag("--show-me", "The grabber must pick out the cards, on the page.")] = False,
    coach: Annotated[bool, flag("--coach", "Point out each theft or arrest, for learners.")] = False,
    coach_delay: Annotated[float | None, value("SECONDS", "Coach, but only after this long.")] = None,
    resume: Annotated[bool, flag("--resume", "Carry on with GAME, or with the latest unfinished game.")] = False,
    detector: Annotated[Path | None, value("FILE.onnx", "Find cards with a model of your own.")] = None,
    clip_budget: Annotated[float | None, value("MB", "The disk space for the clips of all games.")] = None,
    whole_picture: WholePicture = False,
) -> None:
    """Referee a game from a camera, a video file or a stream."""
    if game is not None and not resume:
        raise FlagError(
            'What is "{text}"? Give a video as --source FILE, or a saved game as --resume GAME.', text=game[:60]
        )
    if resume and (players or quick or show_me or coach or coach_delay is not None):
        raise FlagError("A resumed game keeps its own players and rules, so leave those flags out.")
    if show_me and shared.headless:
        raise FlagError("Cards are shown on the page, so --show-me does not go with --headless.")
    given = _given(
        source=source,
        deck=deck,
        detector=detector,
        players=None if players is None else parse_players(players),
        diamond=None if diamond is None else parse_place(diamond),
        mirrored=mirrored or None,
        play_area=parse_points(play_area, "--play-area") or None,
        table_corners=parse_points(table_corners, "--table-corners") or None,
        quick=quick or None,
        show_me=show_me or None,
        coach_s=0.0 if coach and coach_delay is None else coach_delay,
        clip_budget_mb=clip_budget,
        whole_picture=whole_picture or None,
        **shared.choices(),
    )
    from redhanded.game_setup import GameSetup

    if resume:
        from redhanded.referee.events import PHONE_SOURCE

        given = _resumed(game, shared.games) | given
        if given.get("source") == PHONE_SOURCE:
            raise FlagError(
                "A phone was this game's camera: run `redhanded play`, let the phone join, and resume from History."
            )
    # With nothing to say who plays or what is watched, the page asks first.
    chosen_source = (
        source is not None and not source.isdecimal() and source != "none" and (shared.as_json or "://" not in source)
    )
    at_once = shared.headless or resume or players is not None or chosen_source
    shared.run(GameSetup(**given), set(given), at_once=at_once)


@with_game_flags
def demo(shared: GameFlags) -> None:
    """Watch a rendered game being refereed. It needs no camera or box."""
    from redhanded.demo import demo_setup
    from redhanded.game_setup import GameSetup

    given = _given(**shared.choices())
    shared.run(demo_setup(GameSetup(**given)), set(given))


def _given(**choices: Any) -> dict[str, Any]:
    return {name: choice for name, choice in choices.items() if choice is not None}


def _resumed(game: str | None, games: Path | None) -> dict[str, Any]:
    """The folder of the game to carry on with, and the source that it was watching."""
    from redhanded.demo import SOURCE_NAME, open_demo
    from redhanded.game_log.history import find_game, latest_unfinished
    from redhanded.game_log.log import read_log
    from redhanded.paths import games_dir

    games = games or games_dir()
    folder = latest_unfinished(games) if game is None else find_game(game, games)
    source = read_log(folder).ledger.start.source
    return _given(resume=folder, source=open_demo if source == SOURCE_NAME else source or None)
