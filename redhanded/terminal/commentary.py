"""A running game's events in plain words."""

from collections.abc import Iterable

from redhanded.game_log.wording import PROVISIONAL, clock, who_grabbed
from redhanded.locales import Language, Sentence, explain, joined, translate
from redhanded.referee.calls import Call
from redhanded.referee.events import (
    Correction,
    End,
    Event,
    Grab,
    Hint,
    Notice,
    Paused,
    Recount,
    Redone,
    Resumed,
    Settle,
    Start,
    Sweep,
    Undone,
)
from redhanded.referee.inputs import Finish, Join, Leave
from redhanded.referee.ledger import Bookkeeper, Ledger, Phase
from redhanded.referee.notices import notice_text
from redhanded.referee.step_words import describe_step
from redhanded.referee.steps import Step
from rules import FACE_NAMED


class Commentary:
    """Built from a game's events so far, at least its start. Give it each further event in order."""

    def __init__(self, past: Iterable[Event], language: Language = "en") -> None:
        self._book, self._language = Bookkeeper(past), language

    def line(self, event: Event) -> str | None:
        """None for an event that needs no words."""
        before = self._book.ledger
        if not isinstance(event, Start):
            self._book.add(event)
        said = self._sentences(event, before, self._book.ledger)
        sentences = [translate(text, self._language) for text in said if text]
        return f"{clock(event.t):>7}  {' '.join(sentences)}" if sentences else None

    def _sentences(self, event: Event, before: Ledger, ledger: Ledger) -> Iterable[str]:
        has = Sentence("{player} has {count}")
        counts = [
            Sentence("Piles: {counts}.", counts=_each(has, ledger.piles)),
            Sentence("Heaps: {counts}.", counts=_each(has, ledger.heaps)) if ledger.heaps else "",
            PROVISIONAL if ledger.provisional and ledger.questions else "",
        ]
        match event:
            case Start():
                return [Sentence("Playing: {players}.", players=", ".join(event.players))]
            case Resumed():
                return [Sentence("Carrying on."), *counts]
            case Grab() | Sweep():
                return self._call(ledger.call(event.number))
            case Settle():
                takes = {player: cards for player, cards in event.takes.items() if cards}
                taken = Sentence("{takes}.", takes=_each(Sentence("{player} takes {count}"), takes))
                return [taken if takes else "", *counts]
            case Recount(grab=int(number)):
                corrected = Sentence("Grab {number} now stands like this.", number=number)
                return [corrected, *self._call(ledger.call(number)), *counts]
            case Recount():
                return counts
            case Hint():
                cards = (FACE_NAMED[name] for name in event.cards)
                return [Sentence("Coach:"), explain(cards, self._language, ledger.start.colour_names)]
            case Notice(active=True):
                return [notice_text(event.code)]
            case Notice() if not ledger.notices and ledger.phase not in (Phase.OVER, Phase.PAUSED):
                return [Sentence("All is well again.")]
            case Correction(change=Join() | Leave() | Finish()):
                return [self._step(event, ledger)]
            case Undone():
                return [Sentence("Undone:"), self._step(before.undoable_in(event.grab), ledger)]
            case Redone():
                return [Sentence("Redone:"), self._step(before.redoable_in(event.grab), ledger)]
            case Paused():
                return [Sentence("Paused.") if event.paused else Sentence("Carrying on.")]
            case End():
                won = Sentence("{players} won!") if len(event.winners) == 1 else Sentence("{players} share the win!")
                return [won.fill(players=", ".join(event.winners)), PROVISIONAL if event.provisional else ""]
        return []

    def _step(self, step: Step | None, ledger: Ledger) -> str:
        return describe_step(step, ledger, self._language) if step else ""

    def _call(self, call: Call) -> list[str]:
        reason = call.reason(self._language)
        if call.void or call.unclaimed:
            return [reason]
        if call.player is None and len(call.candidates) > 1:
            return [Sentence("Too close to tell who grabbed: {players}?", players=" / ".join(call.candidates)), reason]
        return [who_grabbed(call), reason]


def _each(phrase: Sentence, counts: dict[str, int]) -> Sentence:
    return joined((phrase.fill(player=player, count=count) for player, count in counts.items()), ", ")
