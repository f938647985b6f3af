"""`redhanded check`: judge a table that is typed in."""

from typing import Annotated

import typer

from redhanded.cli.flags import InLanguage
from redhanded.cli.output import emit, say
from redhanded.locales import Sentence, explain
from rules import judge, parse_cards


def check(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARD...", help="Such as thief-red-2, police-blue, lights-out.")
    ],
    language: InLanguage = "en",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say whether these face-up cards hold a theft or an arrest, and why."""
    table = parse_cards(" ".join(cards))
    judgement = judge(table)
    reason = explain(table, language)
    thefts = [[card.name for card in theft] for theft in judgement.thefts]
    arrests = [[card.name for card in arrest] for arrest in judgement.arrests]
    if as_json:
        emit({"verdict": judgement.verdict, "thefts": thefts, "arrests": arrests, "reason": reason})
        return
    say(reason)
    for label, combinations in ((Sentence("theft"), thefts), (Sentence("arrest"), arrests)):
        for names in combinations:
            say(Sentence("  {label}: {cards}", label=label, cards=" ".join(names)))
