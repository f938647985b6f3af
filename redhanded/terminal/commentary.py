"""A running game's events in plain words."""

from collections.abc import Iterable

from redhanded.records.wording import clock
from redhanded.referee.calls import Call
from redhanded.referee.events import End, Event, Grab, Hint, Paused, Recount, Resumed, Settle, Start, Sweep
from redhanded.referee.ledger import Bookkeeper, Ledger
from rules import FACE_NAMED, Language, explain

_WORDS: dict[Language, dict[str, str]] = {
    "en": {
        "start": "Playing: {players}.",
        "resume": "Carrying on.",
        "grab": "{player} grabbed.",
        "race": "Too close to tell who grabbed: {players}?",
        "someone": "Someone grabbed.",
        "takes": "{player} takes {count}",
        "has": "{player} has {count}",
        "piles": "Piles: {counts}.",
        "heaps": "Heaps: {counts}.",
        "provisional": "That depends on a question that is still open.",
        "corrected": "Grab {number} now stands like this.",
        "hint": "Coach:",
        "pause": "Paused.",
        "end": "{players} won!",
        "shared end": "{players} share the win!",
    },
    "ro": {
        "start": "Joacă: {players}.",
        "resume": "Continuăm.",
        "grab": "{player} a luat diamantul.",
        "race": "Prea strâns ca să știu cine a luat diamantul: {players}?",
        "someone": "Cineva a luat diamantul.",
        "takes": "{player} primește {count}",
        "has": "{player} are {count}",
        "piles": "Teancuri: {counts}.",
        "heaps": "Grămezi: {counts}.",
        "provisional": "Asta depinde de o întrebare rămasă fără răspuns.",
        "corrected": "Decizia {number} este acum aceasta.",
        "hint": "Antrenorul:",
        "pause": "Pauză.",
        "end": "{players} a câștigat!",
        "shared end": "{players} împart victoria!",
    },
}


class Commentary:
    """Built from a game's events so far, at least its start. Give it each further event in order."""

    def __init__(self, past: Iterable[Event], language: Language = "en") -> None:
        self._book, self._language, self._words = Bookkeeper(past), language, _WORDS[language]

    def line(self, event: Event) -> str | None:
        """None for an event that needs no words."""
        if not isinstance(event, Start):
            self._book.add(event)
        sentences = list(filter(None, self._sentences(event, self._book.ledger)))
        return f"{clock(event.t):>7}  {' '.join(sentences)}" if sentences else None

    def _sentences(self, event: Event, ledger: Ledger) -> Iterable[str]:
        words = self._words
        counts = [
            words["piles"].format(counts=self._each("has", ledger.piles)),
            words["heaps"].format(counts=self._each("has", ledger.heaps)) if ledger.heaps else "",
            words["provisional"] if ledger.provisional else "",
        ]
        match event:
            case Start():
                return [words["start"].format(players=", ".join(event.players))]
            case Resumed():
                return [words["resume"], *counts]
            case Grab() | Sweep():
                return self._call(ledger.call(event.number))
            case Settle():
                takes = {player: cards for player, cards in event.takes.items() if cards}
                return [self._each("takes", takes) + "." if takes else "", *counts]
            case Recount(grab=int(number)):
                return [words["corrected"].format(number=number), *self._call(ledger.call(number)), *counts]
            case Recount():
                return counts
            case Hint():
                cards = (FACE_NAMED[name] for name in event.cards)
                return [words["hint"], explain(cards, self._language, ledger.start.colour_names)]
            case Paused():
                return [words["pause" if event.paused else "resume"]]
            case End():
                won = words["end" if len(event.winners) == 1 else "shared end"].format(players=", ".join(event.winners))
                return [won, words["provisional"] if event.provisional else ""]
        return []

    def _call(self, call: Call) -> list[str]:
        if call.void or call.unclaimed:
            return [call.reason(self._language)]
        who = "grab" if call.player else "race" if len(call.candidates) > 1 else "someone"
        grabbed = self._words[who].format(player=call.player, players=" / ".join(call.candidates))
        return [grabbed, call.reason(self._language)]

    def _each(self, phrase: str, counts: dict[str, int]) -> str:
        return ", ".join(self._words[phrase].format(player=player, count=count) for player, count in counts.items())
