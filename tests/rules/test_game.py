import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import FULL_DECK, Game, IllegalMoveError, Verdict, judge, parse_cards


def game(piles, face_up, heaps=None):
    return Game(tuple(piles), tuple(face_up), tuple(heaps or [0] * len(piles)), quick=heaps is not None)


@pytest.mark.parametrize(("players", "each"), [(2, 30), (3, 20), (4, 15), (5, 12), (6, 10)])
def test_the_deal(players, each):
    assert Game.deal(players).piles == (each,) * players


@pytest.mark.parametrize("players", [0, 1, 7])
def test_the_game_is_for_two_to_six(players):
    with pytest.raises(IllegalMoveError, match="2 to 6"):
        Game.deal(players)


def test_a_good_grab_is_dealt_clockwise_from_the_grabbers_left():
    assert game([13] * 4, [2] * 4).takes(2, Verdict.THEFT) == (3, 2, 0, 3)


def test_a_false_alarm_takes_every_card():
    assert game([18] * 3, [2] * 3).collect(1, Verdict.FALSE_ALARM).piles == (18, 24, 18)


def test_an_empty_pile_turns_nothing_and_has_not_won_while_its_cards_are_face_up():
    last_card_down = game([1, 59], [0, 0]).turn(0)
    assert last_card_down.winners() == ()
    with pytest.raises(IllegalMoveError):
        last_card_down.turn(0)


@pytest.mark.parametrize(
    ("grabber", "verdict", "winners"),
    [
        (0, Verdict.THEFT, (0,)),
        (2, Verdict.FALSE_ALARM, (0, 1)),
        (2, Verdict.ARREST, ()),
        (0, Verdict.FALSE_ALARM, (1,)),
    ],
)
def test_an_empty_pile_wins_when_the_table_is_cleared_without_giving_it_a_card(grabber, verdict, winners):
    assert game([0, 0, 57], [1, 1, 1]).collect(grabber, verdict).winners() == winners


def test_a_short_share_out_passes_an_empty_pile_by():
    assert game([20, 20, 18, 0], [1, 0, 0, 1]).collect(0, Verdict.ARREST).winners() == (3,)


def test_the_quick_game_gives_cards_to_heaps():
    after = game([18] * 3, [2] * 3, heaps=[0] * 3).collect(0, Verdict.THEFT)
    assert (after.piles, after.heaps) == ((18, 18, 18), (0, 3, 3))


def test_the_quick_game_waits_for_a_last_good_grab_and_shares_equal_heaps():
    played_out = game([0] * 3, [1] * 3, heaps=[15, 27, 15])
    assert played_out.winners(parse_cards("police-red thief-red-1 diamond-red-1")) == ()
    assert played_out.winners(parse_cards("police-red thief-blue-1 diamond-red-1")) == (0, 2)


def test_no_cards_move_on_an_unsure_verdict():
    with pytest.raises(IllegalMoveError):
        game([29, 29], [1, 1]).collect(0, Verdict.UNSURE)


@given(st.integers(2, 6), st.booleans(), st.integers(0, 10**6))
def test_a_whole_game_always_holds_sixty_cards_and_ends(players, quick, seed):
    chance = random.Random(seed)
    deck = chance.sample(FULL_DECK, 60)
    piles, table, state = [deck[seat::players] for seat in range(players)], [], Game.deal(players, quick=quick)
    for _ in range(5000):
        for seat in filter(piles.__getitem__, range(players)):
            table.append(piles[seat].pop(0))
            state = state.turn(seat)
        verdict = judge(table).verdict
        if not state.winners(table) and chance.random() < (0.8 if verdict.good else 0.03):
            grabber = chance.choice([0] * players + list(range(players)))  # One sharper player keeps the game short.
            for seat, cards in enumerate(state.takes(grabber, verdict)):
                given_cards, table = table[:cards], table[cards:]
                piles[seat] += [] if quick else given_cards
            state = state.collect(grabber, verdict)
        assert sum(state.piles) + sum(state.face_up) + sum(state.heaps) == 60
        assert (state.piles, sum(state.face_up)) == (tuple(map(len, piles)), len(table))
        if state.winners(table):
            return
    pytest.fail("The game never ended.")


counts = st.lists(st.integers(1, 30), min_size=3, max_size=5).map(tuple)


@given(counts, st.integers(0, 2), st.booleans())
def test_leaving_loses_no_card_and_changes_no_lead_by_more_than_one(piles, seat, quick):
    game = Game(piles, (0,) * len(piles), piles if quick else (0,) * len(piles), quick)
    after = game.leave(seat)
    gains = [now - then for now, then in zip(after.piles, piles[:seat] + piles[seat + 1 :], strict=True)]
    assert (sum(after.piles), sum(after.heaps)) == (sum(piles), sum(game.heaps))
    assert max(gains) - min(gains) <= 1


@given(counts, st.integers(0, 3))
def test_a_newcomer_gets_the_average_and_makes_nobody_a_winner(piles, seat):
    nothing = (0,) * len(piles)
    after = Game(piles, nothing, nothing).join(seat)
    assert after.piles[seat] == min(sum(piles) // len(after.piles), sum(piles) - len(piles))
    assert sum(after.piles) == sum(piles) and all(after.piles[:seat] + after.piles[seat + 1 :])


def test_in_the_quick_game_a_newcomer_gets_an_average_heap_too():
    assert Game((1, 1), (0, 0), (40, 18), quick=True).join(2).heaps == (30, 9, 19)


def test_nobody_joins_or_leaves_in_the_middle_of_a_round():
    with pytest.raises(IllegalMoveError, match="between rounds"):
        Game.deal(3).turn(0).leave(1)
