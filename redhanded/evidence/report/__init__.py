"""One HTML file, with its clips and pictures inside, to send to the other players.

It loads nothing from anywhere, and can be read without scripts, as in a mail preview.
"""

import base64
import hashlib
from collections.abc import Collection, Mapping
from importlib.resources import files
from pathlib import Path

from redhanded.evidence.finding import Finding
from redhanded.evidence.report.markup import Html, tag
from redhanded.evidence.report.section import GrabSection
from redhanded.evidence.report.words import WORDS
from redhanded.evidence.store import GrabFolder
from redhanded.records.log import read_log
from redhanded.records.plain_text import by_player
from redhanded.records.stats import Stats
from redhanded.records.wording import clock, decimal
from redhanded.referee.calls import Call
from redhanded.referee.ledger import Ledger
from rules import Language

# Mail takes about 25 MB. A grab comes to some 0.4 MB at the smaller width, and three times that at the larger.
_CLIP_WIDTH_PX, _FEW_CLIPS_WIDTH_PX, _FEW_CLIPS = 640, 1280, 6


def game_report(
    game: Path,
    language: Language = "en",
    *,
    grabs: Collection[int] | None = None,
    findings: Mapping[int, Finding] | None = None,
    video_name: str | None = None,
) -> str:
    """The report on a saved game, or on some of its `grabs`, with new `findings` or else the saved ones.

    With a `video_name` it is about a video that may show only part of a game, so it names no piles and no winner.
    """
    ledger, words = read_log(game).ledger, WORDS[language]
    calls = [call for call in ledger.calls if grabs is None or call.number in grabs]
    width_px = _FEW_CLIPS_WIDTH_PX if len(calls) <= _FEW_CLIPS else _CLIP_WIDTH_PX
    sections = []
    for call in calls:
        folder = GrabFolder(game, call.number)
        finding = (findings or {}).get(call.number) or _saved_finding(folder, call)
        sections.append(GrabSection(call, folder, finding, language, with_piles=video_name is None))
    title = video_name or ", ".join(ledger.start.players)
    index = [
        tag(
            "li",
            tag("a", section.title, " ", section.stamp, href=f"#grab-{section.call.number}"),
            tag("small", clock(section.touch_t)),
        )
        for section in sections
    ]
    body = (
        tag("header", tag("p", "Red-Handed"), tag("h1", title), None if video_name else _outcome(ledger, language)),
        tag("nav", tag("ol", *index)) if len(sections) > 1 else None,
        *(section.html(width_px) for section in sections),
        None if sections else tag("section", tag("p", words["no grabs"])),
        _statistics(Stats.of(ledger), language) if grabs is None and video_name is None else None,
    )
    return _document(title, language, tag("main", *body))


def _saved_finding(folder: GrabFolder, call: Call) -> Finding | None:
    """None also if it upheld a call that people have changed since."""
    finding = Finding.load(folder)
    if finding and finding.outcome == "upheld" and finding.verdict:
        return finding if (finding.verdict, finding.player) == (call.verdict, call.player) and not call.void else None
    return finding


def _document(title: str, language: Language, main: Html) -> str:
    style, script = (files(__name__).joinpath(name).read_text("utf-8") for name in ("report.css", "report.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"Red-Handed: {title}"),
        tag("style", Html(style)),
    )
    return "<!doctype html>\n" + tag("html", head, tag("body", main, tag("script", Html(script))), lang=language)


def _outcome(ledger: Ledger, language: Language) -> Html:
    words, start = WORDS[language], ledger.start
    result = words["won"].format(players=", ".join(ledger.winners)) if ledger.winners else words["unfinished"]
    counts = words["heaps" if start.quick else "piles"].format(counts=by_player(ledger.heaps or ledger.piles))
    return tag("p", " · ".join(filter(None, (start.started[:16].replace("T", " "), result, counts))))


def _statistics(stats: Stats, language: Language) -> Html:
    words = WORDS[language]

    def seconds(value: float | None) -> str:
        return "–" if value is None else f"{decimal(value, language)} s"

    rows = [tag("tr", *(tag("th", words[key]) for key in ("player", "good", "false", "usual", "best")))]
    for name, player in stats.players.items():
        counts = str(player.good_grabs), str(player.false_alarms)
        cells = *counts, seconds(player.median_reaction_s), seconds(player.best_reaction_s)
        rows.append(tag("tr", tag("th", name), *(tag("td", cell) for cell in cells)))
    missed = tag("p", words["missed"].format(count=stats.missed_thefts))
    return tag("section", tag("h2", words["statistics"]), tag("table", *rows), missed)
