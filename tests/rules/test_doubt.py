import random
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import FACE_NAMED, FACES, deciding_doubts
from tests.support.brute_force import verdict_on

# Few faces, so that combinations are common.
POOL = [
    *("diamond-red-1", "diamond-blue-1", "thief-red-1", "thief-green-1", "thief-red-2"),
    *("fingerprints-red-1", "fingerprints-blue-1", "police-red", "police-green", "lights-out", None),
]


def doubts(*cards):
    readings = [(card,) if isinstance(card, str) else card for card in cards]
    return deciding_doubts([[FACE_NAMED.get(name) for name in names] for names in readings])


def test_doubt_about_a_bystander_does_not_matter():
    assert doubts("police-red", "thief-red-1", ("diamond-red-1", "diamond-blue-1")) == ()


def test_doubt_about_the_thiefs_count_does_not_matter_to_an_arrest():
    assert doubts("police-red", ("thief-red-1", "thief-red-2")) == ()


def test_the_card_that_decides_is_named():
    assert doubts(("diamond-red-1", "diamond-red-2"), "police-red", ("thief-red-1", "thief-blue-1")) == (2,)


def test_two_cards_that_only_matter_together_are_both_named():
    assert doubts(("police-red", "police-green"), "diamond-red-1", ("thief-blue-1", "thief-green-1")) == (0, 2)


def test_one_card_cannot_be_both_the_police_and_the_thief():
    assert doubts(("police-red", "thief-red-1"), "diamond-red-1") == ()


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(POOL), min_size=1, max_size=3, unique=True), max_size=6))
def test_there_is_a_card_to_check_exactly_when_some_reading_changes_the_verdict(cards):
    to_check = doubts(*cards)
    assert bool(to_check) == (len({verdict_on(table) for table in product(*cards)}) > 1)
    only_those = [readings if at in to_check else readings[:1] for at, readings in enumerate(cards)]
    assert bool(to_check) == (len({verdict_on(table) for table in product(*only_those)}) > 1)


def test_forty_doubtful_cards_are_not_searched_one_reading_at_a_time():
    shuffler = random.Random(1)
    tables = [[shuffler.sample(FACES, choices) for _ in range(40)] for choices in (2, 3, 4, 6) for _ in range(3)]
    assert any([deciding_doubts(table) for table in tables])  # noqa: C419 (every table must be tried)
