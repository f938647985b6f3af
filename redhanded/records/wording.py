"""A grab and its times in words, in each language."""

from collections.abc import Iterator

from redhanded.records.timings import Lead, lead, reaction_s
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from rules import Language

_WORDS: dict[Language, dict[str, str]] = {
    "en": {
        "someone": "someone",
        "grabbed": "{player} grabbed.",
        "reaction": "The diamond was touched {seconds} s after the combination was complete.",
        "lead": "{first} was {by_ms} ms ahead of {second}, give or take {error_ms} ms.",
        "dead heat": "{first} and {second} were {by_ms} ms apart, give or take {error_ms} ms: too close to tell.",
    },
    "ro": {
        "someone": "cineva",
        "grabbed": "{player} a luat diamantul.",
        "reaction": "Diamantul a fost atins la {seconds} s după ce combinația a fost completă.",
        "lead": "{first} a ajuns cu {by_ms} ms înainte de {second}, cu o marjă de {error_ms} ms.",
        "dead heat": "Între {first} și {second} au fost {by_ms} ms, cu o marjă de {error_ms} ms: prea strâns.",
    },
}


def grabber_in_words(call: Call, language: Language) -> str:
    words = _WORDS[language]
    return words["grabbed"].format(player=call.player or words["someone"].capitalize())


def times_in_words(call: Call, language: Language) -> Iterator[str]:
    """The reaction time and the race, as far as they are known."""
    if (seconds := reaction_s(call)) is not None:
        yield _WORDS[language]["reaction"].format(seconds=decimal(seconds, language))
    if isinstance(call.original, Grab) and (race := lead(call.original.arrivals)):
        yield lead_in_words(race, language)


def lead_in_words(race: Lead, language: Language) -> str:
    words = _WORDS[language]
    names = {"first": race.first or words["someone"], "second": race.second or words["someone"]}
    return words["lead" if race.clear else "dead heat"].format(**vars(race) | names)


def decimal(value: float, language: Language) -> str:
    return f"{value:.2f}".replace(".", "," if language == "ro" else ".")


def clock(t: float) -> str:
    """A time as a video player shows it, to a tenth of a second."""
    minutes, tenths = divmod(max(0, round(t * 10)), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
