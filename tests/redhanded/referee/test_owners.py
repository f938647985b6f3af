"""A card that the camera puts down to the wrong player still leaves the right pile."""

from random import Random

import pytest

from redhanded.referee.events import Grab, Settle
from redhanded.referee.inputs import SetPile
from rules import FULL_DECK
from tests.support.scripted_table import THEFT, Table


def seats(table):
    return sorted(card.seat for card in table.last(Grab).cards)


def two_at_once(table, third=THEFT[2]):
    """The first player seems to turn two cards, and the third none."""
    table.lay(0, third)
    return table.turn(*THEFT[:2])


def test_of_two_cards_that_land_together_one_is_that_of_the_player_who_has_none():
    table, plain = two_at_once(Table()).lift(0).sweep(), Table().round(THEFT, 0)
    assert (table.piles, table.last(Settle).provisional) == (plain.piles, False)


def test_a_player_who_turns_twice_keeps_both_cards():
    assert seats(Table().turn(*THEFT[:2]).wait(1).turn(THEFT[2]).lift(0)) == [0, 0, 1]


@pytest.mark.parametrize("hide", [Table.cover, Table.crop])
def test_a_player_whose_card_may_be_hidden_is_given_no_other(hide):
    table = two_at_once(hide(Table(), 2).wait(0.5)).lift(0)
    assert (seats(table), [card.seat for card in table.last(Grab).unseen]) == ([0, 0, 1], [2, 2])


def test_a_player_with_an_empty_pile_is_given_none():
    assert seats(two_at_once(Table(quick=True).tell(SetPile("Cristi", 0))).lift(0)) == [0, 0, 1]


def test_what_may_be_no_card_is_no_sign_of_a_mistake():
    assert seats(two_at_once(Table(), (THEFT[2], None)).lift(0)) == [0, 0, 1]


@pytest.mark.parametrize("seed", range(30))
def test_after_whole_turns_everyone_has_laid_as_many_wherever_the_cards_lie(seed):
    rng = Random(seed)
    players, turns = rng.randint(2, 6), rng.randint(1, 4)
    table, faces = Table(players), rng.sample(sorted({card.name for card in FULL_DECK}), players * turns)
    for _ in range(turns):
        for seat in range(players):
            table.lay((seat + rng.choice([0, 0, 0, -1, 1])) % players, faces.pop())
        table.wait(1.2)
    assert seats(table.lift(0)) == sorted([*range(players)] * turns)
