"""`redhanded review`: a second look at a saved game or at any video, and a report to send round."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redhanded.cli.flags import FlagError, Games, InLanguage, parse_place, parse_players
from redhanded.cli.output import emit, notice, say
from redhanded.cli.view_flags import Mirrored, PlayArea, TableCorners, WholePicture, parse_points
from redhanded.locales import Language, Sentence
from rules import parse_card
from rules.errors import why

if TYPE_CHECKING:
    from redhanded.evidence.review import Review


def review(
    what: Annotated[str, typer.Argument(metavar="GAME|VIDEO", help='A saved game, "last", or a video file.')],
    grab: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only this grab.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="The report (default: in this folder).")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Correct the saved game by what is found.")] = False,
    no_look: Annotated[bool, typer.Option("--no-second-look", help="Only list and report.")] = False,
    capture: Annotated[
        str | None, typer.Option(metavar="READ=TRUTH", help="Save a misread card of --grab for a bug report.")
    ] = None,
    deck: Annotated[str | None, typer.Option(metavar="NAME|PATH", help="The deck that was played with.")] = None,
    players: Annotated[str | None, typer.Option(metavar="A,B,C", help="In a video: clockwise from the bottom.")] = None,
    diamond: Annotated[str | None, typer.Option(metavar="X,Y", help="In a video: where the diamond stands.")] = None,
    mirrored: Mirrored = False,
    play_area: PlayArea = None,
    table_corners: TableCorners = None,
    whole_picture: WholePicture = False,
    games: Games = None,
    language: InLanguage = "en",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each grab.")] = False,
) -> None:
    """Go over the grabs of a saved game or a video again, and write one HTML report."""
    from redhanded.evidence.review import Review
    from redhanded.game_log.history import find_game
    from redhanded.paths import games_dir, safe_name
    from redhanded.referee.events import View

    if capture is not None and grab is None:
        raise FlagError("Say which grab the card belongs to, with --grab N.")
    is_video = _names_a_video(what)
    if is_video and accept:
        raise FlagError("--accept corrects a saved game, and a video is not one.")
    if not is_video and (players or diamond or mirrored or play_area or table_corners or whole_picture):
        raise FlagError("A saved game knows its players and its table, so leave those flags out.")
    game = None if is_video else find_game(what, games or games_dir())
    name = safe_name(game.name if game else Path(what).stem) + ("" if grab is None else f"-grab-{grab}")
    out = _checked_out(out, name, ".html" if capture is None else ".capture.json")
    with tempfile.TemporaryDirectory(prefix="redhanded-", ignore_cleanup_errors=True) as scratch:
        if game:
            job = Review.of_game(game, deck, notice)
        else:
            names = None if players is None else parse_players(players)
            view = View(
                diamond=None if diamond is None else parse_place(diamond),
                mirrored=mirrored,
                play_area=parse_points(play_area, "--play-area"),
                table_corners=parse_points(table_corners, "--table-corners"),
            )
            notice(Sentence("Refereeing {video} ...", video=what))
            job = Review.of_video(
                Path(what), Path(scratch), deck, names, view, language, notice, whole_picture=whole_picture
            )
        if capture is not None and grab is not None:
            content = job.capture(grab, *_misreading(capture))
        else:
            _Listing(job, language, as_json).run(grab, look=not no_look, accept=accept or is_video)
            content = job.report(language, grab).encode("utf-8", "replace")
    _write(out, content)
    notice(Sentence("Wrote {path}", path=out))


@dataclass(frozen=True)
class _Listing:
    job: "Review"
    language: Language
    as_json: bool

    def run(self, only: int | None, *, look: bool, accept: bool) -> None:
        numbers = self.job.numbers(only)
        if not numbers:
            notice(Sentence("Nobody was seen to grab the diamond."))
        for number in numbers:
            result = self.job.look(number, disputed=only is not None) if look else None
            if result and accept:
                self.job.accept(result)
            if self.as_json:
                emit(self.job.record(number, self.language))
            else:
                say("\n    ".join(self.job.lines(number, self.language)))
        if not accept and any(result.change for result in self.job.results.values()):
            notice(Sentence("The log is unchanged. To correct it by what was found, run this again with --accept."))


def _names_a_video(text: str) -> bool:
    suffix = Path(text).suffix.lower()
    # `os.path` answers False where `Path` raises, as for an overlong name. No game's folder has a dot in its name.
    return suffix != ".jsonl" and not os.path.isdir(text) and (bool(suffix) or os.path.isfile(text))  # noqa: PTH112, PTH113


def _misreading(text: str) -> tuple[str, str | None]:
    read, equals, truth = text.partition("=")
    if not equals:
        raise FlagError("--capture takes the card as read and as it is, such as thief-red-2=thief-green-2, or =none.")
    return parse_card(read).name, None if truth.strip().lower() == "none" else parse_card(truth).name


def _checked_out(out: Path | None, name: str, suffix: str) -> Path:
    """Checked before the work begins. Asking for the suffix keeps a slip from overwriting a video or a log."""
    if out is None or os.path.isdir(out):  # noqa: PTH112
        out = (out or Path()) / f"{name}{suffix}"
    if out.suffix.lower() not in (Path(f"x{suffix}").suffix, ".htm"):
        raise FlagError("End the name after --out in {suffix}, or give a folder.", suffix=suffix)
    return out


def _write(path: Path, content: bytes) -> None:
    from redhanded.evidence.grab_folder import EvidenceError
    from redhanded.storage.disk import write_whole

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    except OSError as error:
        raise EvidenceError(
            "{path} cannot be written ({cause}); name another place with --out.", path=path, cause=why(error)
        ) from None
