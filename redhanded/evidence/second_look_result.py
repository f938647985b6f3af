"""What a second look found, and why, in words for the players."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.evidence.revision import Replay, Revision
from redhanded.game_log.timings import lead
from redhanded.game_log.wording import lead_in_words
from redhanded.locales import ENGLISH, LANGUAGES, Language, Sentence, describe, translate
from redhanded.referee.calls import Call
from redhanded.referee.inputs import Amend, MissedGrab
from redhanded.referee.table import TableCard
from redhanded.storage.disk import write_whole
from redhanded.storage.versioned import read_versioned
from rules import FACE_NAMED, Verdict

VERSION = 1
# A card that landed within this of the touch is worth a sentence, whichever side it fell on.
_CLOSE_S = 0.75

Outcome = Literal["upheld", "overturned", "undecided"]

_HEADLINES = {
    "upheld": Sentence("I went over all {frames} frames again, and the call stands."),
    "overturned": Sentence("I went over all {frames} frames again, and the call changes."),
    "answered": Sentence("I went over all {frames} frames again, and now I can tell."),
    "undecided": Sentence("I went over all {frames} frames again, and I cannot be sure. You decide."),
    "found": Sentence("You are right: I missed a grab, and have now found it."),
}


@dataclass(frozen=True, kw_only=True)
class SecondLookResult:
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
    words: dict[str, tuple[str, ...]]
    change: Amend | MissedGrab | None = None

    def reasons(self, language: Language = "en") -> list[str]:
        """In English if the language was added after this was saved."""
        return list(self.words.get(language) or self.words.get(ENGLISH, ()))

    def agrees_with(self, call: Call) -> bool:
        """Whether the call stands as this found it: it was accepted, or asked for nothing and still fits."""
        if isinstance(self.change, Amend):
            return _gist(call.changed(self.change)) == _gist(call)
        if self.outcome == "undecided":
            return True
        if self.verdict is None:
            return call.void or call.unclaimed
        return not call.void and (self.verdict, self.player) == (call.verdict, call.player)

    def as_input(self) -> Amend | MissedGrab | None:
        return self.change

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        record: dict[str, Any] = _RESULT.dump_python(self, mode="json", exclude={"words", "version"})
        return record | {"reasons": self.reasons(language)}

    def save(self, folder: GrabFolder) -> None:
        with suppress(OSError):  # It is still worth showing, on a disk that takes nothing.
            write_whole(folder.looked, _RESULT.dump_json(self))

    @classmethod
    def load(cls, folder: GrabFolder) -> "SecondLookResult | None":
        """The latest result about this grab, if there is one that can be read."""
        try:
            return read_versioned(folder.looked, _RESULT, VERSION, EvidenceError)
        except EvidenceError:
            return None


_RESULT = TypeAdapter(SecondLookResult)


def no_grab_found(replay: Replay, grab: int | None = None) -> SecondLookResult:
    if replay.holes:
        said = Sentence("I saw nobody lift the diamond in these {frames} frames, but some of the picture is missing.")
    else:
        said = Sentence("I went over all {frames} frames again, and saw nobody lift the diamond.")
    said = said.fill(frames=len(replay.observations))
    words: dict[str, tuple[str, ...]] = {language: (translate(said, language),) for language in LANGUAGES}
    return SecondLookResult(outcome="undecided" if replay.holes else "upheld", grab=grab, words=words)


def result_of(call: Call, revision: Revision, frames: int) -> SecondLookResult:
    """Judge the revised call. Only what is sure can overturn: new doubt alone leaves the call as it was."""
    after = replace(
        call,
        cards=revision.cards,
        player=revision.player,
        blind=revision.blind,
        unseen=revision.unseen,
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

    differs = (call.blind, call.unseen) != (after.blind, after.unseen) or _facts(after) != _facts(call)
    new_cards = differs and (sure or call.unclaimed) and not after.void and not after.blind
    change = Amend(
        call.number,
        player=after.player if new_player and not after.void else None,
        verdict=after.verdict if new_verdict and call.ruled else None,
        void=after.void if after.void != call.void else None,
        cards=after.cards if new_cards else None,
        by="second-look",
        unseen=after.unseen if new_cards else (),
    )
    return SecondLookResult(
        outcome=outcome,
        grab=call.number,
        t=revision.touch_t,
        verdict=None if after.void else after.verdict,
        player=None if after.void else after.player,
        table=after.table,
        words={
            language: tuple(
                translate(text, language)
                for text in (_HEADLINES[headline].fill(frames=frames), *_reasons(call, after, revision, language))
            )
            for language in LANGUAGES
        },
        change=None if change == Amend(call.number, by="second-look") else change,
    )


def _gist(call: Call) -> object:
    return call.verdict, call.player, call.void, {(card.id, card.card, card.late) for card in call.cards}


def _facts(call: Call) -> list[tuple[int, str | None, bool, bool]]:
    """What a correction of the cards is worth making for: not their times, nor doubts that decide nothing."""
    deciding = {question.id for question in call.questions}
    return [(card.id, card.card, card.late, card.id in deciding) for card in call.cards]


def _reasons(before: Call, after: Call, revision: Revision, language: Language) -> Iterator[str]:
    touch_t = revision.touch_t
    if after.void:
        yield (
            Sentence("The diamond never left its place, so this was no grab.")
            if revision.void
            else after.reason(language)
        )
        return

    def named(card: TableCard) -> str:
        return (
            describe(FACE_NAMED[card.card], language, after.start.colour_names)
            if card.card
            else Sentence("no card of the game")
        )

    called, asked = {card.id: card for card in before.cards}, {question.id for question in before.questions}
    for card in after.cards:
        old = called.get(card.id)
        if old is None:
            yield Sentence("I had missed a card: {after}.", after=named(card))
        elif card.sure and card.card != old.card:
            yield Sentence("The card that I took for {before} is {after}.", before=named(old), after=named(card))
        elif card.sure and card.id in asked:
            yield Sentence("The doubtful card is {after}.", after=named(card))
        # "That card wasn't down yet!" deserves an answer whenever it was close.
        if card.card and card.doubt == "timing":
            yield Sentence("I cannot tell whether the card with {after} was down before the touch.", after=named(card))
        elif card.card and (abs(card.since_t - touch_t) < _CLOSE_S or (old and old.late != card.late)):
            timing = (
                Sentence("The card with {after} landed {seconds:.2f} s after the touch, so it does not count.")
                if card.late
                else Sentence("The card with {after} was down {seconds:.2f} s before the touch, so it counts.")
            )
            yield timing.fill(after=named(card), seconds=abs(card.since_t - touch_t))
    if revision.blind:
        yield Sentence("The clip does not show the table at the touch either.")
    if race := lead(revision.arrivals):
        yield lead_in_words(race)
    yield _who(after, revision)
    # Judged as somebody's grab, also if it is not known whose.
    yield replace(after, player=after.player or after.start.players[0]).reason(language)


def _who(after: Call, revision: Revision) -> Sentence:
    """It says how it knows, and never that it saw what was only pressed or told."""
    if after.player is None:
        return Sentence("I cannot tell who took the diamond.")
    lift, first = revision.lift, revision.arrivals[:1]
    if lift and lift.seat is not None and after.start.players[lift.seat] == after.player:
        return Sentence("{player} took the diamond.", player=after.player)
    if first and first[0].via != "camera" and first[0].player == after.player:
        return Sentence("{player} pressed first. I go by that, not by the picture.", player=after.player)
    return Sentence("I did not see who took the diamond, so the grab stays with {player}.", player=after.player)
