"""A grab and its times in words."""

from collections.abc import Iterator, Mapping

from redhanded.game_log.timings import Lead, race_of, reaction_s
from redhanded.locales import Language, Sentence, capitalised, translate
from redhanded.referee.calls import Call
from rules import Verdict

SOMEONE = Sentence("someone")
OVERLOOKED = Sentence("Everyone missed it at first, and turned more cards.")
PROVISIONAL = Sentence("That depends on a question that is still open.")
VERDICT_NAMES = {
    Verdict.THEFT: Sentence("Theft"),
    Verdict.ARREST: Sentence("Arrest"),
    Verdict.FALSE_ALARM: Sentence("False alarm"),
    Verdict.UNSURE: Sentence("Unsure"),
}


def who_grabbed(call: Call) -> Sentence:
    return Sentence("{player} grabbed.", player=call.player or capitalised(SOMEONE))


def run_in_words(call: Call) -> Sentence:
    """For a game that was resumed, whose times begin again each time."""
    started = call.run_started[:16].replace("T", " ")
    if call.run == 1:
        return Sentence("This was before the game was first stopped.")
    return Sentence("This was after the game was resumed ({started}), and its time counts from then.", started=started)


def times_in_words(call: Call, language: Language) -> Iterator[str]:
    """The reaction time and the race, as far as they are known."""
    if (seconds := reaction_s(call)) is not None:
        reaction = Sentence("The diamond was touched {seconds:.2f} s after the combination was complete.")
        yield translate(reaction.fill(seconds=seconds), language)
    if race := race_of(call):
        yield translate(lead_in_words(race), language)


def lead_in_words(race: Lead) -> Sentence:
    if race.clear:
        sentence = Sentence("{first} was {by_ms} ms ahead of {second}, give or take {error_ms} ms.")
    else:
        sentence = Sentence(
            "{first} and {second} were {by_ms} ms apart, give or take {error_ms} ms: too close to tell."
        )
    return sentence.fill(**vars(race) | {"first": race.first or SOMEONE, "second": race.second or SOMEONE})


def by_player(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{player} {count}" for player, count in counts.items())


def clock(t: float) -> str:
    """A time as a video player shows it, to a tenth of a second."""
    minutes, tenths = divmod(max(0, round(t * 10)), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
