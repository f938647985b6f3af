"""`redhanded play` and `redhanded demo`: referee a game, with the page or without."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redhanded.cli.flags import (
    AsJson,
    FlagError,
    Games,
    Headless,
    HttpPort,
    InLanguage,
    Lan,
    Mute,
    NoBrowser,
    NoClips,
    Port,
    Tongue,
    flag,
    parse_place,
    parse_players,
    value,
)
from redhanded.cli.output import emit, notice, say
from redhanded.cli.view_flags import Mirrored, PlayArea, TableCorners, parse_points

if TYPE_CHECKING:
    from redhanded.game_setup import GameSetup


def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="With --resume: which game.")] = None,
    source: Annotated[str | None, value("0|FILE|URL", "A camera, a video or a stream (default: camera 0).")] = None,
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
    port: Port = None,
    mute: Mute = False,
    games: Games = None,
    no_clips: NoClips = False,
    clip_budget: Annotated[float | None, value("MB", "The disk space for the clips of all games.")] = None,
    language: InLanguage = None,
    headless: Headless = False,
    as_json: AsJson = False,
    no_browser: NoBrowser = False,
    http_port: HttpPort = None,
    lan: Lan = False,
) -> None:
    """Referee a game from a camera, a video file or a stream."""
    if game is not None and not resume:
        raise FlagError(f'What is "{game[:60]}"? Give a video as --source FILE, or a saved game as --resume GAME.')
    if resume and (players or quick or show_me or coach or coach_delay is not None):
        raise FlagError("A resumed game keeps its own players and rules, so leave those flags out.")
    if show_me and headless:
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
        **_shared(port, mute, games, no_clips, language),
    )
    from redhanded.game_setup import GameSetup

    if resume:
        given = _resumed(game, games) | given
    # With nothing to say who plays or what is watched, the page asks first.
    chosen_source = source is not None and not source.isdecimal() and (as_json or "://" not in source)
    at_once = headless or resume or players is not None or chosen_source
    _Showing(headless, as_json, not no_browser, http_port, lan).run(GameSetup(**given), set(given), at_once=at_once)


def demo(
    port: Port = None,
    mute: Mute = False,
    games: Games = None,
    no_clips: NoClips = False,
    language: InLanguage = None,
    headless: Headless = False,
    as_json: AsJson = False,
    no_browser: NoBrowser = False,
    http_port: HttpPort = None,
    lan: Lan = False,
) -> None:
    """Watch a rendered game being refereed. It needs no camera or box."""
    from redhanded.demo import demo_setup
    from redhanded.game_setup import GameSetup

    given = _given(**_shared(port, mute, games, no_clips, language))
    _Showing(headless, as_json, not no_browser, http_port, lan).run(demo_setup(GameSetup(**given)), set(given))


@dataclass(frozen=True)
class _Showing:
    headless: bool
    as_json: bool
    browser: bool
    http_port: int | None
    lan: bool

    def run(self, setup: "GameSetup", given: set[str], *, at_once: bool = True) -> None:
        """`given` names the choices made by flags, which beat those that the page remembers."""
        from dataclasses import replace

        from redhanded.session import Session
        from redhanded.terminal.host import Host

        if self.headless and self.lan:
            raise FlagError("Phones join through the page, so --lan does not go with --headless.")
        setup = replace(setup, real_time=not self.headless, stop_at_end=self.headless)
        host = Host(self.as_json, emit, say, notice)
        with host.hosting(setup.language):
            if self.headless:
                host.run_to_the_end(Session(setup))
                return
            from redhanded.page import serve

            host.session = Session(setup) if at_once else None
            serve(
                setup,
                session=host.session,
                given=given,
                on_session=host.attach,
                announce=notice,
                http_port=self.http_port,
                lan=self.lan,
                browser=self.browser,
            )


def _given(**choices: Any) -> dict[str, Any]:
    return {name: choice for name, choice in choices.items() if choice is not None}


def _shared(
    port: str | None, mute: bool, games: Path | None, no_clips: bool, language: Tongue | None
) -> dict[str, Any]:
    from dataclasses import replace

    from redhanded.box import load_box_settings

    return {
        "port": port,
        "box": replace(load_box_settings(), mute=True) if mute else None,
        "games": games,
        "clips": False if no_clips else None,
        "language": language and language.value,
    }


def _resumed(game: str | None, games: Path | None) -> dict[str, Any]:
    """The folder of the game to carry on with, and the source that it was watching."""
    from redhanded.demo import SOURCE_NAME, open_demo
    from redhanded.paths import games_dir
    from redhanded.records.history import find_game, latest_unfinished
    from redhanded.records.log import read_log

    games = games or games_dir()
    folder = latest_unfinished(games) if game is None else find_game(game, games)
    source = read_log(folder).ledger.start.source
    return _given(resume=folder, source=open_demo if source == SOURCE_NAME else source or None)
