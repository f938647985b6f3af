import random
from bisect import bisect
from collections import Counter
from itertools import combinations, product
from math import ceil
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import FACE_NAMED, FACES, FULL_DECK, LIGHTS_OUT, THEFT_KINDS, Verdict, judge, judge_claim, parse_cards
from tests.support.brute_force import NAMES, combinations_in, verdict_on


def names(found):
    return {tuple(card.name for card in combination) for combination in found}


def test_the_deck_is_as_the_rule_sheet_says():
    assert sorted(FACE_NAMED) == sorted(NAMES)
    kinds = Counter(card.kind for card in FULL_DECK)
    assert kinds == {"diamond": 18, "thief": 18, "fingerprints": 18, "police": 3, "lights-out": 3}


@pytest.mark.parametrize(
    ("table", "verdict"),
    [
        ("diamond-red-1 thief-red-1 fingerprints-red-1", "theft"),
        ("diamond-red-1 thief-green-2 fingerprints-blue-3", "theft"),
        ("diamond-red-1 thief-red-2 fingerprints-green-3", "false-alarm"),
        ("diamond-red-1 thief-red-2 fingerprints-green-3 lights-out", "theft"),
        ("diamond-red-1 thief-red-1 fingerprints-red-3 lights-out", "false-alarm"),
        ("diamond-red-1 diamond-red-2 diamond-red-3", "false-alarm"),
        ("police-red thief-red-3", "arrest"),
        ("police-red thief-blue-3", "false-alarm"),
        ("police-red thief-blue-3 lights-out", "arrest"),
        ("police-red diamond-red-1 lights-out", "false-alarm"),
        ("", "false-alarm"),
    ],
)
def test_verdicts(table, verdict):
    assert judge(parse_cards(table)).verdict == verdict


def test_a_table_with_both_is_a_theft_with_the_arrest_listed():
    judgement = judge(parse_cards("diamond-red-1 thief-red-1 thief-red-1 fingerprints-red-1 police-red"))
    assert judgement.verdict is Verdict.THEFT
    assert (len(judgement.thefts), names(judgement.arrests)) == (1, {("police-red", "thief-red-1")})


@pytest.mark.parametrize(("size", "sets", "valid"), [(3, 4495, 351), (4, 31465, 6105)])
def test_every_small_table_agrees_with_brute_force_and_the_published_figures(size, sets, valid):
    tables = list(combinations(FACES, size))
    verdicts = [judge(table).verdict for table in tables]
    assert verdicts == [verdict_on([card.name for card in table]) for table in tables]
    assert (len(verdicts), sum(verdict.good for verdict in verdicts)) == (sets, valid)


@pytest.mark.parametrize(("special", "thefts"), [((), 81), ((LIGHTS_OUT,), 243)])
def test_thefts_among_the_729_trios(special, thefts):
    trios = list(product(*([card for card in FACES if card.kind is kind] for kind in THEFT_KINDS)))
    assert (len(trios), sum(judge(trio + special).verdict is Verdict.THEFT for trio in trios)) == (729, thefts)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(NAMES), max_size=14))
def test_large_tables_agree_with_brute_force(table):
    judgement = judge(FACE_NAMED[name] for name in table)
    assert (names(judgement.thefts), names(judgement.arrests)) == combinations_in(table)
    assert judge(judgement.proof).verdict is judgement.verdict


def test_the_first_valid_grab_comes_when_the_rule_sheet_says():
    shuffler = random.Random(1)
    decks = (shuffler.sample(FULL_DECK, 60) for _ in range(20_000))
    firsts = [bisect(range(31), False, key=lambda cards, deck=deck: judge(deck[:cards]).verdict.good) for deck in decks]
    for players in range(2, 7):
        face_up = [ceil(first / players) * players for first in firsts]
        assert 8 <= median(face_up) <= 12
        assert round(100 * sum(cards <= 18 for cards in face_up) / len(face_up)) >= 99
    assert max(firsts) <= 30


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ("diamond-red-1 thief-red-2 fingerprints-red-3", "theft"),
        ("police-red thief-red-2", "arrest"),
        ("diamond-red-1 thief-red-2 fingerprints-green-3", "false-alarm"),
        ("diamond-red-1 thief-red-2 fingerprints-red-3 fingerprints-green-3", "false-alarm"),
        ("police-blue thief-blue-1", "false-alarm"),
        ("", "false-alarm"),
    ],
)
def test_a_claim_is_judged_on_the_cards_shown(shown, verdict):
    table = parse_cards("diamond-red-1 thief-red-2 fingerprints-red-3 fingerprints-green-3 police-red")
    assert judge_claim(parse_cards(shown), table).verdict == verdict


def test_lights_out_helps_a_claim_whether_it_is_shown_or_not():
    table = parse_cards("police-red thief-blue-1 lights-out")
    assert judge_claim(table[:2], table).verdict is judge_claim(table, table).verdict is Verdict.ARREST
