"""A step in words, so that people know what an undo or a redo is about to do."""

from collections.abc import Iterator

from redhanded.locales import Language, Sentence, describe, joined, plural, translate
from redhanded.referee.events import Grab, Settle
from redhanded.referee.inputs import Amend, Change, Claim, Finish, Join, Leave, SetCard, SetPile
from redhanded.referee.ledger import Ledger
from redhanded.referee.steps import Step, grab_of
from rules import FACE_NAMED, Verdict

_VERDICTS = {
    Verdict.THEFT: Sentence("It was a theft."),
    Verdict.ARREST: Sentence("It was an arrest."),
    Verdict.FALSE_ALARM: Sentence("It was a false alarm."),
}


def describe_step(step: Step, ledger: Ledger, language: Language = "en") -> str:
    """What was said, such as "Grab 3: Ana grabbed."."""
    if isinstance(step, Grab):
        said = Sentence("The referee missed this grab.")
    elif isinstance(step, Settle):
        said = Sentence("The cards were collected.")
    else:
        said = joined(_change_in_words(step.change, ledger, language))
    number = grab_of(step)
    if number is not None and number <= len(ledger.calls):
        said = Sentence("Grab {number}: {change}", number=number, change=said)
    return translate(said, language)


def _change_in_words(change: Change, ledger: Ledger, language: Language) -> Iterator[str]:
    match change:
        case Amend():
            yield from _amendment_in_words(change)
        case SetCard(card=str(name)):
            card = describe(FACE_NAMED[name], language, ledger.start.colour_names)
            if change.late is None:
                yield Sentence("One card shows {card}.", card=card)
            elif change.late:
                yield Sentence("The card with {card} landed too late.", card=card)
            else:
                yield Sentence("The card with {card} was down in time.", card=card)
        case SetCard():
            yield Sentence("One card is not a game card.")
        case Claim():
            yield Sentence("The grabber showed the cards.") if change.ids else Sentence("The grabber gave up.")
        case SetPile(heap=True):
            yield Sentence("The heap of {player} was counted: {count}.", player=change.player, count=change.count)
        case SetPile():
            yield Sentence("The pile of {player} was counted: {count}.", player=change.player, count=change.count)
        case Join():
            yield Sentence("{player} joined the game.", player=change.player)
        case Leave():
            yield Sentence("{player} left the game.", player=change.player)
        case Finish():
            yield Sentence("The game was finished early.")


def _amendment_in_words(change: Amend) -> Iterator[str]:
    if change.player:
        yield Sentence("{player} grabbed.", player=change.player)
    if change.verdict:
        yield _VERDICTS[change.verdict]
    if change.void is not None:
        yield Sentence("This grab does not count.") if change.void else Sentence("This grab counts.")
    if change.cards is not None:
        yield Sentence("The cards were read again.")
    if change.turns:
        yield plural("Each player turned {count} card.", "Each player turned {count} cards.", change.turns)
