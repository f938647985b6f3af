"""The flags that `play` and `demo` share, and the running of a game by them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from inspect import signature
from typing import TYPE_CHECKING, Any

from redhanded.cli.flags import (
    AsJson,
    FlagError,
    Games,
    Headless,
    HttpPort,
    InLanguageIfGiven,
    Lan,
    Mute,
    NoBrowser,
    NoClips,
    Port,
)
from redhanded.cli.output import emit, notice, say

if TYPE_CHECKING:
    from redhanded.game_setup import GameSetup


@dataclass(frozen=True)
class GameFlags:
    port: Port = None
    mute: Mute = False
    games: Games = None
    no_clips: NoClips = False
    language: InLanguageIfGiven = None
    headless: Headless = False
    as_json: AsJson = False
    no_browser: NoBrowser = False
    http_port: HttpPort = None
    lan: Lan = False

    def choices(self) -> dict[str, Any]:
        """As fields of a `GameSetup`, with None for what no flag has chosen."""
        from redhanded.box import load_box_settings

        return {
            "port": self.port,
            "box": replace(load_box_settings(), mute=True) if self.mute else None,
            "games": self.games,
            "clips": False if self.no_clips else None,
            "language": self.language,
        }

    def run(self, setup: "GameSetup", given: set[str], *, at_once: bool = True) -> None:
        """`given` names the choices made by flags, which beat those that the page remembers."""
        from redhanded.session import Session
        from redhanded.terminal.runner import TerminalRunner

        if self.headless and self.lan:
            raise FlagError("Phones join through the page, so --lan does not go with --headless.")
        setup = replace(setup, real_time=not self.headless, stop_at_end=self.headless)
        runner = TerminalRunner(self.as_json, emit, say, notice)
        with runner.listening(setup.language):
            if self.headless:
                runner.run_to_the_end(Session(setup))
                return
            from redhanded.page import serve

            runner.session = Session(setup) if at_once else None
            serve(
                setup,
                session=runner.session,
                given=given,
                on_session=runner.attach,
                announce=notice,
                http_port=self.http_port,
                lan=self.lan,
                browser=not self.no_browser,
            )


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the fields of `GameFlags` after the command's own flags, and the command gets them as one value."""
    shared = signature(GameFlags).parameters
    _, *own = signature(command).parameters.values()

    @wraps(command, assigned=("__name__", "__doc__"))
    def run(**flags: Any) -> None:
        command(GameFlags(**{name: flags.pop(name) for name in shared}), **flags)

    run.__signature__ = signature(command).replace(parameters=[*own, *shared.values()])  # type: ignore[attr-defined]
    return run
