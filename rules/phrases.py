"""The words of a verdict's reason, in each language."""

from typing import Literal

from rules.cards import Colour, Kind

Language = Literal["en", "ro"]

SENTENCES: dict[Language, dict[str, str]] = {
    "en": {
        "and": "and",
        "counted card": "{number} {colour} {noun}",
        "police card": "the {colour} police",
        "lights-out card": "lights out",
        "theft": "Theft! {cards}: {colours}, and {counts}.",
        "same colours": "the colours are all the same",
        "different colours": "the colours are all different",
        "dark": "the lights are out, so colours do not matter",
        "same counts": "the counts are all the same",
        "different counts": "the counts are all different",
        "arrest": "Arrest! {police} caught {thief}: {colours}.",
        "same colour": "they have the same colour",
        "false alarm": "False alarm! {why}",
        "nearest": "The nearest is {cards}, but {faults}.",
        "odd colour": "two are {pair} and one is {odd}",
        "odd count": "two cards show {pair} and one shows {odd}",
        "both faults": "{colours}; also, {counts}",
        "wrong police": "{police} cannot catch {thief}: their colours differ.",
        "missing": "A theft needs a diamond, a thief and fingerprints, but there {verb} {kinds}.",
        "there is": "is",
        "there are": "are",
        "not shown": "A theft needs a diamond, a thief and fingerprints, and those were not shown.",
        "too many": "Some of the cards shown are not part of a theft or an arrest.",
        "empty": "No card is face up.",
        "no diamond": "no diamond",
        "no thief": "no thief",
        "no fingerprints": "no fingerprints",
    },
    "ro": {
        "and": "și",
        "counted card": "{number} {noun} {colour}",
        "police card": "polițistul {colour}",
        "lights-out card": "lumina stinsă",
        "theft": "Furt! {cards}: {colours}, iar {counts}.",
        "same colours": "culorile sunt toate la fel",
        "different colours": "culorile sunt toate diferite",
        "dark": "lumina este stinsă, deci culorile nu contează",
        "same counts": "numerele sunt toate la fel",
        "different counts": "numerele sunt toate diferite",
        "arrest": "Arestare! {police} a prins {thief}: {colours}.",
        "same colour": "au aceeași culoare",
        "false alarm": "Alarmă falsă! {why}",
        "nearest": "Cel mai aproape sunt {cards}, dar {faults}.",
        "odd colour": "două cărți sunt {pair} și una este {odd}",
        "odd count": "două cărți arată {pair} și una arată {odd}",
        "both faults": "{colours}; în plus, {counts}",
        "wrong police": "{police} nu poate prinde {thief}: au culori diferite.",
        "missing": "Pentru un furt trebuie un diamant, un hoț și amprente, dar nu {verb} {kinds}.",
        "there is": "este",
        "there are": "este",
        "not shown": "Pentru un furt trebuie un diamant, un hoț și amprente, dar acestea nu au fost arătate.",
        "too many": "Unele dintre cărțile arătate nu fac parte dintr-un furt sau dintr-o arestare.",
        "empty": "Nicio carte nu este cu fața în sus.",
        "no diamond": "niciun diamant",
        "no thief": "niciun hoț",
        "no fingerprints": "nicio amprentă",
    },
}

Form = Literal["m", "f", "m plural", "f plural"]
"""Romanian adjectives agree with their noun in gender and number."""

COUNTED: dict[Language, dict[Kind, tuple[tuple[str, str, Form], ...]]] = {
    "en": {
        Kind.DIAMOND: (("one", "diamond", "m"), ("two", "diamonds", "m"), ("three", "diamonds", "m")),
        Kind.THIEF: (("one", "thief", "m"), ("two", "thieves", "m"), ("three", "thieves", "m")),
        Kind.FINGERPRINTS: (("one", "fingerprint", "m"), ("two", "fingerprints", "m"), ("three", "fingerprints", "m")),
    },
    "ro": {
        Kind.DIAMOND: (("un", "diamant", "m"), ("două", "diamante", "f plural"), ("trei", "diamante", "f plural")),
        Kind.THIEF: (("un", "hoț", "m"), ("doi", "hoți", "m plural"), ("trei", "hoți", "m plural")),
        Kind.FINGERPRINTS: (("o", "amprentă", "f"), ("două", "amprente", "f plural"), ("trei", "amprente", "f plural")),
    },
}
"""For counts 1 to 3: the number, the noun and the form that its colour takes."""

ROMANIAN_COLOURS: dict[Colour, dict[Form, str]] = {
    Colour.RED: {"m": "roșu", "f": "roșie", "m plural": "roșii", "f plural": "roșii"},
    Colour.GREEN: {"m": "verde", "f": "verde", "m plural": "verzi", "f plural": "verzi"},
    Colour.BLUE: {"m": "albastru", "f": "albastră", "m plural": "albaștri", "f plural": "albastre"},
}
