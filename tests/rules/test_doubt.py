import random
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import FACE_NAMED, FACES, deciding_doubts, judge_claim
from rules.doubt import WILD, Timing, UnseenCard, arrival_error_s, claim_doubts, timing, turns_within, unseen_cards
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


readings = st.lists(st.sampled_from([FACE_NAMED.get(name) for name in POOL]), min_size=1, max_size=3, unique=True)


@given(st.lists(st.sampled_from(POOL[:-1]), max_size=6))
def test_a_wild_card_matters_exactly_when_some_face_would_and_so_never_to_a_theft(table):
    matters = any(verdict_on([*table, face.name]) != verdict_on(table) for face in FACES)
    assert deciding_doubts([*([FACE_NAMED[name]] for name in table), WILD]) == ((len(table),) if matters else ())
    assert not (matters and verdict_on(table) == "theft")


@settings(max_examples=200)
@given(st.lists(st.tuples(readings, st.booleans()), max_size=5))
def test_a_claim_is_in_doubt_exactly_when_some_reading_changes_its_verdict(cards):
    options, shown = [own for own, _ in cards], [at for at, (_, picked) in enumerate(cards) if picked]

    def verdicts(choices):
        tables = product(*choices)
        return {judge_claim(filter(None, (t[at] for at in shown)), filter(None, t)).verdict for t in tables}

    to_check = claim_doubts(options, shown)
    assert bool(to_check) == (len(verdicts(options)) > 1)
    assert bool(to_check) == (len(verdicts(own if at in to_check else own[:1] for at, own in enumerate(options))) > 1)


def test_a_claim_of_twenty_doubtful_cards_is_not_searched():
    assert len(claim_doubts([FACES[:3]] * 20, range(20))) == 20


intervals = st.lists(st.integers(0, 20).map(lambda t: t / 100), min_size=2, max_size=2).map(sorted).map(tuple)


@given(intervals, intervals)
def test_an_order_is_sure_only_if_every_moment_of_both_spans_agrees(landed, touched):
    orders = {land < touch for land in landed for touch in touched}
    expected = {Timing.IN_TIME: {True}, Timing.LATE: {False}}.get(timing(landed, touched), orders)
    assert orders == expected
    assert timing(landed, (touched[0] + 1, touched[1] + 1)) is Timing.IN_TIME
    assert timing((landed[0] + 1, landed[1] + 1), touched) is Timing.LATE


def test_few_frames_widen_the_doubt_about_a_hand():
    assert [arrival_error_s(0.01, frame_s) for frame_s in (0.0, 0.1, 0.4)] == [0.01, 0.01, 0.2]
    assert arrival_error_s(0.3, 0.4) == 0.3


def test_a_turn_a_second_fits_in_a_gap_and_three_are_enough():
    assert [turns_within(seconds) for seconds in (0.2, 1.5, 2.5, 60)] == [1, 2, 3, 3]


@given(st.data(), st.lists(st.integers(1, 6), min_size=2, max_size=6), st.integers(1, 5))
def test_whatever_is_hidden_of_an_orderly_game_is_allowed_for(data, piles, turns):
    """Turn n lands at 2n seconds, and the touch comes a second after the last."""
    touch_t, seats = 2 * turns + 1, range(len(piles))
    hidden_since = data.draw(st.dictionaries(st.sampled_from(seats), st.integers(0, 2 * turns).map(lambda t: t + 0.5)))
    laid = [[2 * n for n in range(1, min(turns, pile) + 1)] for pile in piles]
    seen = [[t for t in laid[seat] if t < hidden_since.get(seat, touch_t)] for seat in seats]
    unseen = [card.seat for card in unseen_cards(seen, piles, hidden_since, touch_t)]
    for seat in seats:
        assert min(3, len(laid[seat]) - len(seen[seat])) <= unseen.count(seat) <= piles[seat] - len(seen[seat])
        assert seat in hidden_since or seat not in unseen


def test_a_cropped_seat_is_owed_the_cards_that_it_is_short_of_and_no_more():
    assert unseen_cards([[1], [1, 2]], [9, 9], {}, 9, cropped=[0, 1]) == (UnseenCard(0, expected=True),)
    assert unseen_cards([[1], [1, 2]], [1, 9], {}, 9, cropped=[0, 1]) == ()
    assert unseen_cards([[1], [1, 2]], [9, 9], {}, 9, cropped=[1]) == ()
    assert unseen_cards([[1, 2], [1, 2]], [9, 9], {}, 9, cropped=[0, 1]) == ()


def test_a_seat_that_shows_something_unread_may_have_one_more_card_though_it_is_not_short():
    assert unseen_cards([[1, 2], [1]], [9, 9], {}, 9, unread=[0]) == (UnseenCard(0),)
    assert unseen_cards([[1, 2], [1]], [2, 9], {}, 9, unread=[0]) == ()
    assert unseen_cards([[1], [1, 2]], [9, 9], {0: 1.5}, 9, unread=[0]) == (UnseenCard(0, expected=True),)


def test_a_card_is_expected_only_if_most_others_have_turned_theirs():
    piles, hidden_since = [9] * 4, {0: 1.5}
    assert unseen_cards([[1], [1, 2], [1, 2], [1]], piles, hidden_since, 2.4) == (UnseenCard(0, expected=True),)
    assert unseen_cards([[1], [1, 2], [1], [1]], piles, hidden_since, 2.4) == (UnseenCard(0),)


def test_a_slow_child_may_catch_up_under_cover_but_not_in_an_instant():
    landings, piles = [[1], [1, 2]], [9, 9]
    assert unseen_cards(landings, piles, {0: 2.3}, 3.0) == (UnseenCard(0, expected=True),)
    assert unseen_cards(landings, piles, {0: 2.7}, 3.0) == ()


def test_a_child_who_is_a_card_ahead_may_stay_ahead():
    assert unseen_cards([[1, 2], [1, 4]], [9, 9], {0: 3.0}, 4.5) == (UnseenCard(0),)
