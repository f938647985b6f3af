"""What a report says and shows of one grab. templates/grab.html.jinja lays it out."""

import base64
import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2

from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.h264 import SMALL, encode, write_mp4
from redhanded.evidence.metadata import Evidence
from redhanded.evidence.planes import Planes
from redhanded.evidence.second_look_result import SecondLookResult
from redhanded.game_log.timings import ALREADY_THERE_S, overlooked
from redhanded.game_log.wording import OVERLOOKED, SOMEONE, VERDICT_NAMES, by_player, run_in_words, times_in_words
from redhanded.locales import Language, Sentence, as_clause, capitalised, describe, translate
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.referee.table import TableCard
from rules import FACE_NAMED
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
    result: SecondLookResult | None
    language: Language
    width_px: int
    with_piles: bool
    with_run: bool

    @property
    def who(self) -> str:
        return "" if self.call.unclaimed else self.call.player or self._say(capitalised(SOMEONE))

    @property
    def touch_t(self) -> float:
        """A second look knows it better, above all for a grab that the referee did not see."""
        return self.result.t if self.result and self.result.t is not None and not self.declined else self.call.t

    @property
    def declined(self) -> bool:
        """Whether the second look proposed something that is not part of the call."""
        return self.result is not None and not self.result.agrees_with(self.call)

    @property
    def stamp(self) -> str:
        return "void" if self.call.void else "unseen" if self.call.unclaimed else self.call.verdict

    @property
    def stamp_name(self) -> str:
        no_verdict = {"void": Sentence("Does not count"), "unseen": Sentence("No grab seen")}
        return self._say(no_verdict.get(self.stamp) or VERDICT_NAMES[self.call.verdict])

    def evidence(self) -> Evidence | None:
        try:
            return self.folder.read()
        except UserError:
            return None

    def details(self) -> Iterator[str]:
        call, first = self.call, self.call.original
        if self.with_run:
            yield self._say(run_in_words(call))
        if isinstance(first, Grab) and (call.void or (first.verdict, first.player) != (call.verdict, call.player)):
            verdict, player = as_clause(VERDICT_NAMES[first.verdict]), first.player or SOMEONE
            yield self._say(Sentence("The referee first said: {verdict}, {player}.", verdict=verdict, player=player))
        yield from times_in_words(call, self.language)
        if overlooked(call):
            yield self._say(OVERLOOKED)
        takes = {player: cards for player, cards in call.takes.items() if cards}
        if self.with_piles and takes:
            yield self._say(Sentence("Cards taken: {counts}", counts=by_player(takes)))

    def second_look(self) -> list[str]:
        """Its reasons, but for those that the section gives anyway."""
        said = {self.call.reason(self.language), *self.details()}
        reasons = self.result.reasons(self.language) if self.result else []
        return [reason for reason in reasons if reason not in said]

    def standing(self, card: TableCard) -> str:
        """The class that a card is drawn with."""
        if card.late:
            return "late"
        proof = self.call.judgement.proof if self.call.verdict.good else ()
        return "proof" if card.card in {face.name for face in proof} else "plain"

    def readings(self, card: TableCard) -> list[str]:
        colour_names, no_card = self.call.start.colour_names, self._say(Sentence("not a game card"))
        return [describe(FACE_NAMED[name], self.language, colour_names) if name else no_card for name in card.plausible]

    def arrival(self, card: TableCard) -> str:
        seconds = abs(self.touch_t - card.since_t)
        if card.doubt == "timing":
            return self._say(Sentence("too close to the touch to tell"))
        if card.doubt == "gone":
            return self._say(Sentence("may have been gone"))
        if card.late:
            return self._say(Sentence("{seconds:.2f} s after: too late", seconds=seconds))
        if card.since_t <= ALREADY_THERE_S:
            return self._say(Sentence("already there"))
        return self._say(Sentence("{seconds:.2f} s before", seconds=seconds))

    def card_url(self, card: TableCard) -> str | None:
        return _file_url(self.folder.card(card.id), _CARD_WIDTH_PX)

    def still_url(self, evidence: Evidence) -> str | None:
        if self.touch_t != evidence.t:
            with suppress(UserError, StopIteration):
                touch = next(frame for frame in self.folder.frames() if frame.t >= self.touch_t)
                return _jpeg_url(touch.image, self.width_px)
        return _file_url(self.folder.still, self.width_px)

    def outlines(self) -> list[tuple[str, str]]:
        """Each card's standing, and its outline as the points of an SVG polygon."""
        cards = (card for card in self.call.cards if card.card)
        return [
            (self.standing(card), " ".join(f"{x:.0f},{y:.0f}" for x, y in card.outline or card.corners))
            for card in cards
        ]

    def clip_url(self, evidence: Evidence) -> str | None:
        try:
            return _data_url("video/mp4", _smaller_clip(self.folder, evidence.size_px, self.width_px))
        except (UserError, OSError):
            return None

    def timeline(self, evidence: Evidence) -> str:
        """The frames' times and what to draw on them, as the JSON that report.js reads."""
        origin_t = evidence.frame_times[0]
        standing = {card.id: self.standing(card) for card in self.call.cards}
        marks = [
            {
                "t": round(overlay.t - origin_t, 4),
                "shapes": [
                    (standing.get(card.id, "plain"), card.outline or card.corners)
                    for card in overlay.cards
                    if card.card
                ]
                + [("hand", hand.outline) for hand in overlay.hands],
            }
            for overlay in evidence.overlays
        ]
        times = [round(t - origin_t, 4) for t in evidence.frame_times]
        timeline = {"times": times, "touch": round(self.touch_t - origin_t, 4), "marks": marks}
        return json.dumps(timeline, separators=(",", ":"))

    def _say(self, sentence: Sentence) -> str:
        return translate(sentence, self.language)


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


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
    return _data_url("image/jpeg", encode_jpeg(image, _JPEG_QUALITY))


def _smaller_clip(folder: GrabFolder, size_px: tuple[int, int], long_side_px: int) -> bytes:
    size_px = _fitted(size_px, long_side_px)
    packets = encode((Planes.of_image(frame.t, frame.image, size_px) for frame in folder.frames()), quality=SMALL)
    with tempfile.TemporaryDirectory() as scratch:  # Moving the index to the front needs a real file.
        path = Path(scratch, "clip.mp4")
        write_mp4(path, packets)
        return path.read_bytes()
