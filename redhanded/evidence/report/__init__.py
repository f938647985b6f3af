"""One HTML file, with its clips and pictures inside, to send to the other players.

It loads nothing from anywhere, and can be read without scripts, as in a mail preview.
"""

import base64
import hashlib
from collections.abc import Collection, Mapping
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.report.section import GrabSection
from redhanded.evidence.second_look_result import SecondLookResult
from redhanded.game_log.log import read_log
from redhanded.game_log.stats import Stats
from redhanded.game_log.wording import by_player, clock
from redhanded.locales import Language, Sentence, translate
from redhanded.referee.calls import Call

# Mail takes about 25 MB. A grab comes to some 0.4 MB at the smaller width, and three times that at the larger.
_CLIP_WIDTH_PX, _FEW_CLIPS_WIDTH_PX, _FEW_CLIPS = 640, 1280, 6

_TEMPLATES = Environment(
    loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters.update(clock=clock, by_player=by_player)


def game_report(
    game: Path,
    language: Language = "en",
    *,
    grabs: Collection[int] | None = None,
    results: Mapping[int, SecondLookResult] | None = None,
    video_name: str | None = None,
) -> str:
    """The report on a saved game, or on some of its `grabs`, with new `results` or else the saved ones.

    With a `video_name` it is about a video that may show only part of a game, so it names no piles and no winner.
    """
    ledger = read_log(game).ledger
    calls = [call for call in ledger.calls if grabs is None or call.number in grabs]
    width_px = _FEW_CLIPS_WIDTH_PX if len(calls) <= _FEW_CLIPS else _CLIP_WIDTH_PX
    sections = []
    for call in calls:
        folder = GrabFolder(game, call.number)
        result = (results or {}).get(call.number) or _saved_result(folder, call)
        sections.append(
            GrabSection(
                call, folder, result, language, width_px, with_piles=video_name is None, with_run=ledger.run > 1
            )
        )
    style, script = ((files(__name__) / "templates" / name).read_text("utf-8") for name in ("report.css", "report.js"))
    return _TEMPLATES.get_template("report.html.jinja").render(
        _=lambda text, **values: translate(Sentence(text, **values), language),
        language=language,
        title=video_name or ", ".join(ledger.everyone),
        ledger=None if video_name else ledger,
        grabs=sections,
        stats=Stats.of(ledger) if grabs is None and video_name is None else None,
        style=style,
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _saved_result(folder: GrabFolder, call: Call) -> SecondLookResult | None:
    """None also if it upheld a call that people have changed since."""
    result = SecondLookResult.load(folder)
    return None if result and result.change is None and not result.agrees_with(call) else result
