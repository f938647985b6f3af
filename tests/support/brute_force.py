"""The rule sheet once more, written apart from `rules`: on names, by trying every pair and trio."""

from itertools import permutations

COLOURS = ("red", "green", "blue")
NAMES = [
    *(f"{kind}-{colour}-{n}" for kind in ("diamond", "thief", "fingerprints") for colour in COLOURS for n in "123"),
    *(f"police-{colour}" for colour in COLOURS),
    "lights-out",
]


def combinations_in(names):
    dark, thefts, arrests = "lights-out" in names, set(), set()
    for trio in permutations(set(names), 3):
        a, b, c = (name.split("-") for name in trio)
        if (a[0], b[0], c[0]) == ("diamond", "thief", "fingerprints"):
            # Three of 0, 1 and 2 are all alike or all different exactly when their sum divides by three.
            counts = sum(int(card[2]) for card in (a, b, c))
            colours = sum(COLOURS.index(card[1]) for card in (a, b, c))
            if counts % 3 == 0 and (dark or colours % 3 == 0):
                thefts.add(trio)
    for pair in permutations(set(names), 2):
        a, b = (name.split("-") for name in pair)
        if a[0] == "police" and b[0] == "thief" and (dark or a[1] == b[1]):
            arrests.add(pair)
    return thefts, arrests


def verdict_on(names):
    thefts, arrests = combinations_in([name for name in names if name])
    return "theft" if thefts else "arrest" if arrests else "false-alarm"
