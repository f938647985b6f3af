"""The part of a report that is about one grab."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2

from redhanded.evidence.facts import Evidence
from redhanded.evidence.finding import Finding
from redhanded.evidence.h264 import SMALL, encode, write_mp4
from redhanded.evidence.report.markup import Html, data_url, tag
from redhanded.evidence.report.words import WORDS
from redhanded.evidence.store import GrabFolder
from redhanded.records.plain_text import by_player
from redhanded.records.timings import ALREADY_THERE_S, overlooked
from redhanded.records.wording import clock, decimal, times_in_words
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.referee.table import TableCard
from rules import FACE_NAMED, Language, describe
from rules.errors import UserError
from vision.sources.pictures import encode_jpeg, load_picture
from vision.types import Image

_CARD_WIDTH_PX = 112
_JPEG_QUALITY = 78


@dataclass(frozen=True)
class GrabSection:
    """Whatever evidence is missing or damaged is left out: the call itself comes from the log."""

    call: Call
    folder: GrabFolder
    finding: Finding | None
    language: Language
    with_piles: bool

    @property
    def title(self) -> str:
        who = "" if self.call.unclaimed else self.call.player or self._words["someone"]
        return f"{self.call.number}. {who}"

    @property
    def touch_t(self) -> float:
        """A second look knows it better, above all for a grab that the referee did not see."""
        return self.finding.t if self.finding and self.finding.t is not None else self.call.t

    @property
    def stamp(self) -> Html:
        kind = "void" if self.call.void else "unseen" if self.call.unclaimed else self.call.verdict
        return tag("b", self._words[kind], class_=f"stamp {kind}")

    def html(self, width_px: int) -> Html:
        pictures = None
        with suppress(UserError):
            evidence = self.folder.read()
            pictures = tag("div", self._still(evidence, width_px), self._clip(evidence, width_px), class_="pictures")
        cards = sorted(self.call.cards, key=lambda card: card.since_t)
        return tag(
            "section",
            tag("h2", self.title, " ", self.stamp, " ", tag("small", clock(self.touch_t))),
            tag("p", self.call.reason(self.language), class_="reason"),
            *(tag("p", sentence) for sentence in self._facts()),
            self._second_look(),
            pictures,
            tag("ul", *(self._card(card) for card in cards if card.card), class_="cards"),
            id=f"grab-{self.call.number}",
        )

    @property
    def _words(self) -> dict[str, str]:
        return WORDS[self.language]

    def _facts(self) -> Iterator[str]:
        call, first, words = self.call, self.call.original, self._words
        if isinstance(first, Grab) and (call.void or (first.verdict, first.player) != (call.verdict, call.player)):
            verdict, player = words[first.verdict].lower(), first.player or words["someone"].lower()
            yield words["first call"].format(verdict=verdict, player=player)
        yield from times_in_words(call, self.language)
        if overlooked(call):
            yield words["overlooked"]
        takes = {player: cards for player, cards in call.takes.items() if cards}
        if self.with_piles and takes:
            yield words["takes"].format(counts=by_player(takes))

    def _second_look(self) -> Html | None:
        if self.finding is None:
            return None
        said = {self.call.reason(self.language), *self._facts()}
        reasons = " ".join(reason for reason in self.finding.reasons(self.language) if reason not in said)
        return tag("aside", tag("h3", self._words["look"]), tag("p", reasons), class_=self.finding.outcome)

    def _standing(self, card: TableCard) -> str:
        """The class that a card is drawn with."""
        if card.late:
            return "late"
        proof = self.call.judgement.proof if self.call.verdict.good else ()
        return "proof" if card.card in {face.name for face in proof} else "plain"

    def _card(self, card: TableCard) -> Html:
        colour_names = self.call.start.colour_names
        names = [
            describe(FACE_NAMED[name], self.language, colour_names) if name else self._words["no card"]
            for name in card.plausible
        ]
        seconds = decimal(abs(self.touch_t - card.since_t), self.language)
        when = "after" if card.late else "already" if card.since_t <= ALREADY_THERE_S else "before"
        view = _file_url(self.folder.card(card.id), _CARD_WIDTH_PX)
        return tag(
            "li",
            tag("img", src=view, alt="") if view else None,
            tag("b", " / ".join(names)),
            tag("small", self._words[when].format(seconds=seconds)),
            class_=self._standing(card),
        )

    def _still(self, evidence: Evidence, width_px: int) -> Html | None:
        url = _file_url(self.folder.still, width_px)
        if self.touch_t != evidence.t:
            with suppress(UserError, StopIteration):
                url = _jpeg_url(
                    next(frame for frame in self.folder.frames() if frame.t >= self.touch_t).image, width_px
                )
        if url is None:
            return None
        outlines = (
            tag("polygon", points=" ".join(f"{x:.0f},{y:.0f}" for x, y in card.corners), class_=self._standing(card))
            for card in self.call.cards
            if card.card
        )
        picture = tag(
            "div", tag("img", src=url, alt=self._words["still"]), _canvas(evidence, *outlines), class_="picture"
        )
        return self._figure("still", picture)

    def _clip(self, evidence: Evidence, width_px: int) -> Html:
        words = self._words
        try:
            url = data_url("video/mp4", _smaller_clip(self.folder, evidence.size_px, width_px))
        except (UserError, OSError):
            return tag("p", words["no clip"])
        origin_t = evidence.frame_times[0]
        standing = {card.id: self._standing(card) for card in self.call.cards}
        marks = [
            {
                "t": round(overlay.t - origin_t, 4),
                "shapes": [(standing.get(card.id, "plain"), card.corners) for card in overlay.cards if card.card]
                + [("hand", hand.outline) for hand in overlay.hands],
            }
            for overlay in evidence.overlays
        ]
        times = [round(t - origin_t, 4) for t in evidence.frame_times]
        timeline = {"times": times, "touch": round(self.touch_t - origin_t, 4), "marks": marks}
        video = tag("video", src=url, controls=True, muted=True, playsinline=True, preload="metadata")
        return self._figure(
            "clip",
            tag("div", video, _canvas(evidence), class_="picture"),
            *(tag("button", words[key], name=key, hidden=True) for key in ("play", "back", "forward", "to touch")),
            tag("input", type="range", name="frame", max=len(times) - 1, aria_label=words["clip"], hidden=True),
            tag("label", tag("input", type="checkbox", name="slow"), words["slow"], hidden=True),
            tag("output"),
            timeline=json.dumps(timeline, separators=(",", ":")),
        )

    def _figure(self, kind: str, picture: Html, *controls: Html, timeline: str | None = None) -> Html:
        switch = tag("label", tag("input", type="checkbox", name="outlines", checked=True), self._words["overlays"])
        caption = tag("figcaption", tag("b", self._words[kind]), switch, *controls)
        return tag("figure", picture, caption, data_timeline=timeline)


def _canvas(evidence: Evidence, *shapes: Html) -> Html:
    return tag("svg", *shapes, viewBox="0 0 {} {}".format(*evidence.size_px), aria_hidden="true")


def _fitted(size_px: tuple[int, int], long_side_px: int) -> tuple[int, int]:
    scale = min(1.0, long_side_px / max(*size_px, 1))
    return max(2, round(size_px[0] * scale)), max(2, round(size_px[1] * scale))


def _file_url(path: Path, width_px: int) -> str | None:
    try:
        return _jpeg_url(load_picture(path), width_px)
    except UserError:
        return None


def _jpeg_url(image: Image, width_px: int) -> str:
    if image.shape[1] > width_px:
        height_px = max(1, round(image.shape[0] * width_px / image.shape[1]))
        image = cv2.resize(image, (width_px, height_px), interpolation=cv2.INTER_AREA)
    return data_url("image/jpeg", encode_jpeg(image, _JPEG_QUALITY))


def _smaller_clip(folder: GrabFolder, size_px: tuple[int, int], long_side_px: int) -> bytes:
    packets = encode(folder.frames(), _fitted(size_px, long_side_px), SMALL)
    with tempfile.TemporaryDirectory() as scratch:  # Moving the index to the front needs a real file.
        path = Path(scratch, "clip.mp4")
        write_mp4(path, packets)
        return path.read_bytes()
