"""What a second look found, and why, in words for the players."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from redhanded.evidence.revision import Revision
from redhanded.evidence.store import EvidenceError, GrabFolder
from redhanded.records.disk import write_whole
from redhanded.records.timings import lead
from redhanded.records.versioned import read_versioned
from redhanded.records.wording import decimal, lead_in_words
from redhanded.referee.calls import Call
from redhanded.referee.inputs import Amend, MissedGrab
from redhanded.referee.table import TableCard
from rules import FACE_NAMED, Language, Verdict, describe

VERSION = 1
# A card that landed within this of the touch is worth a sentence, whichever side it fell on.
_CLOSE_S = 0.75

Outcome = Literal["upheld", "overturned", "undecided"]

_WORDS: dict[Language, dict[str, str]] = {
    "en": {
        "upheld": "I went over all {frames} frames again, and the call stands.",
        "overturned": "I went over all {frames} frames again, and the call changes.",
        "answered": "I went over all {frames} frames again, and now I can tell.",
        "undecided": "I went over all {frames} frames again, and I cannot be sure. You decide.",
        "found": "You are right: I missed a grab, and have now found it.",
        "none found": "I went over all {frames} frames again, and saw nobody lift the diamond.",
        "stayed": "The diamond never left its place, so this was no grab.",
        "reread": "The card that I took for {before} is {after}.",
        "confirmed": "The doubtful card is {after}.",
        "overlooked": "I had missed a card: {after}.",
        "in time": "The card with {after} was down {seconds} s before the touch, so it counts.",
        "late": "The card with {after} landed {seconds} s after the touch, so it does not count.",
        "no card": "no card of the game",
        "first": "{player} took the diamond.",
        "nobody": "I cannot tell who took the diamond.",
    },
    "ro": {
        "upheld": "Am revăzut toate cadrele ({frames}), iar decizia rămâne.",
        "overturned": "Am revăzut toate cadrele ({frames}), iar decizia se schimbă.",
        "answered": "Am revăzut toate cadrele ({frames}) și acum pot spune.",
        "undecided": "Am revăzut toate cadrele ({frames}) și tot nu sunt sigur. Voi hotărâți.",
        "found": "Aveți dreptate: nu am observat când a fost luat diamantul, dar acum am găsit momentul.",
        "none found": "Am revăzut toate cadrele ({frames}) și nu am văzut pe nimeni ridicând diamantul.",
        "stayed": "Diamantul nu a plecat de la locul lui, deci nu se pune.",
        "reread": "Cartea pe care am citit-o ca {before} arată {after}.",
        "confirmed": "Cartea nesigură arată {after}.",
        "overlooked": "Îmi scăpase o carte: {after}.",
        "in time": "Cartea cu {after} era pe masă cu {seconds} s înainte de atingere, deci se pune.",
        "late": "Cartea cu {after} a ajuns pe masă la {seconds} s după atingere, deci nu se pune.",
        "no card": "altceva decât o carte din joc",
        "first": "{player} a luat diamantul.",
        "nobody": "Nu pot spune cine a luat diamantul.",
    },
}


@dataclass(frozen=True, kw_only=True)
class Finding:
    """`verdict` is None where there was no grab. Nothing changes until `change` is told to the referee.

    An upheld call may have a change too, such as a missed card that matters only to the piles.
    """

    version: int = VERSION
    outcome: Outcome
    grab: int | None = None
    t: float | None = None
    verdict: Verdict | None = None
    player: str | None = None
    table: tuple[str, ...] = ()
    words: dict[Language, tuple[str, ...]]
    change: Amend | MissedGrab | None = None

    def reasons(self, language: Language = "en") -> list[str]:
        return list(self.words.get(language, ()))

    def as_input(self) -> Amend | MissedGrab | None:
        return self.change

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        record: dict[str, Any] = _FINDING.dump_python(self, mode="json", exclude={"words", "version"})
        return record | {"reasons": self.reasons(language)}

    def save(self, folder: GrabFolder) -> None:
        with suppress(OSError):  # It is still worth showing, on a disk that takes nothing.
            write_whole(folder.looked, _FINDING.dump_json(self))

    @classmethod
    def load(cls, folder: GrabFolder) -> "Finding | None":
        """The latest finding about this grab, if there is one that can be read."""
        try:
            return read_versioned(folder.looked, _FINDING, VERSION, EvidenceError)
        except EvidenceError:
            return None


_FINDING = TypeAdapter(Finding)


def no_grab_found(frames: int, grab: int | None = None) -> Finding:
    said = {language: words["none found"].format(frames=frames) for language, words in _WORDS.items()}
    return Finding(outcome="upheld", grab=grab, words={language: (said[language],) for language in said})


def finding_of(call: Call, revision: Revision, frames: int, *, trusted: bool) -> Finding:
    """Judge the revised call. Only what is sure can overturn: new doubt alone leaves the call as it was."""
    after = replace(
        call,
        cards=revision.cards,
        player=revision.player,
        blind=call.blind and not trusted,
        ruled=None,
        void=revision.void or (call.void and not revision.lift),
    )
    sure = after.verdict is not Verdict.UNSURE
    new_verdict, new_player = sure and after.verdict is not call.verdict, after.player not in (None, call.player)
    outcome: Outcome
    headline: str
    if call.unclaimed or after.void != call.void or (not after.void and (new_verdict or new_player)):
        was_open = (not new_verdict or call.verdict is Verdict.UNSURE) and (not new_player or call.player is None)
        outcome = "overturned"
        headline = "found" if call.unclaimed else "answered" if was_open and after.void == call.void else outcome
    else:
        headline = outcome = "upheld" if after.void or (sure and after.player) else "undecided"

    differs = call.blind != after.blind or _facts(after) != _facts(call)
    new_cards = differs and (sure or call.unclaimed) and not after.void
    change = Amend(
        call.number,
        player=after.player if new_player and not after.void else None,
        verdict=after.verdict if new_verdict and call.ruled else None,
        void=after.void if after.void != call.void else None,
        cards=after.cards if new_cards else None,
        by="second-look",
    )
    return Finding(
        outcome=outcome,
        grab=call.number,
        t=revision.touch_t,
        verdict=None if after.void else after.verdict,
        player=None if after.void else after.player,
        table=after.table,
        words={
            language: (
                _WORDS[language][headline].format(frames=frames),
                *_reasons(call, after, revision, language),
            )
            for language in _WORDS
        },
        change=None if change == Amend(call.number, by="second-look") else change,
    )


def _facts(call: Call) -> list[tuple[int, str | None, bool, bool]]:
    """What a correction of the cards is worth making for: not their times, nor doubts that decide nothing."""
    deciding = {question.id for question in call.questions}
    return [(card.id, card.card, card.late, card.id in deciding) for card in call.cards]


def _reasons(before: Call, after: Call, revision: Revision, language: Language) -> Iterator[str]:
    words, touch_t = _WORDS[language], revision.touch_t
    if after.void:
        yield words["stayed"] if revision.void else after.reason(language)
        return

    def named(card: TableCard) -> str:
        return describe(FACE_NAMED[card.card], language, after.start.colour_names) if card.card else words["no card"]

    called, asked = {card.id: card for card in before.cards}, {question.id for question in before.questions}
    for card in after.cards:
        old = called.get(card.id)
        if old is None:
            yield words["overlooked"].format(after=named(card))
        elif card.sure and card.card != old.card:
            yield words["reread"].format(before=named(old), after=named(card))
        elif card.sure and card.id in asked:
            yield words["confirmed"].format(after=named(card))
        # "That card wasn't down yet!" deserves an answer whenever it was close.
        if card.card and (abs(card.since_t - touch_t) < _CLOSE_S or (old and old.late != card.late)):
            seconds = decimal(abs(card.since_t - touch_t), language)
            yield words["late" if card.late else "in time"].format(after=named(card), seconds=seconds)
    if race := lead(revision.arrivals):
        yield lead_in_words(race, language)
    yield words["first"].format(player=after.player) if after.player else words["nobody"]
    # Judged as somebody's grab, also if it is not known whose.
    yield replace(after, player=after.player or after.start.players[0]).reason(language)
