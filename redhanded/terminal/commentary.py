"""A running game's events in plain words."""

from collections.abc import Iterable

from redhanded.game_log.wording import PROVISIONAL, clock, who_grabbed
from redhanded.locales import Language, Sentence, explain, joined, translate
from redhanded.referee.calls import Call
from redhanded.referee.events import End, Event, Grab, Hint, Paused, Recount, Resumed, Settle, Start, Sweep
from redhanded.referee.ledger import Bookkeeper, Ledger
from rules import FACE_NAMED


class Commentary:
    """Built from a game's events so far, at least its start. Give it each further event in order."""

    def __init__(self, past: Iterable[Event], language: Language = "en") -> None:
        self._book, self._language = Bookkeeper(past), language

    def line(self, event: Event) -> str | None:
        """None for an event that needs no words."""
        if not isinstance(event, Start):
            self._book.add(event)
        sentences = [translate(text, self._language) for text in self._sentences(event, self._book.ledger) if text]
        return f"{clock(event.t):>7}  {' '.join(sentences)}" if sentences else None

    def _sentences(self, event: Event, ledger: Ledger) -> Iterable[str]:
        has = Sentence("{player} has {count}")
        counts = [
            Sentence("Piles: {counts}.", counts=_each(has, ledger.piles)),
            Sentence("Heaps: {counts}.", counts=_each(has, ledger.heaps)) if ledger.heaps else "",
            PROVISIONAL if ledger.provisional else "",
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
            case Paused():
                return [Sentence("Paused.") if event.paused else Sentence("Carrying on.")]
            case End():
                won = Sentence("{players} won!") if len(event.winners) == 1 else Sentence("{players} share the win!")
                return [won.fill(players=", ".join(event.winners)), PROVISIONAL if event.provisional else ""]
        return []

    def _call(self, call: Call) -> list[str]:
        reason = call.reason(self._language)
        if call.void or call.unclaimed:
            return [reason]
        if call.player is None and len(call.candidates) > 1:
            return [Sentence("Too close to tell who grabbed: {players}?", players=" / ".join(call.candidates)), reason]
        return [who_grabbed(call), reason]


def _each(phrase: Sentence, counts: dict[str, int]) -> Sentence:
    return joined((phrase.fill(player=player, count=count) for player, count in counts.items()), ", ")
