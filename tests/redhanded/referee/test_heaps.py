"""Once people slide the cards about, the table no longer tells what lay there at the touch."""

from dataclasses import replace

import pytest

from redhanded.referee.events import Settle
from tests.support.scripted_table import NEAR_MISS, Table


def place(table, name, x):
    card = table.cards[table.id_of(name)]
    table.cards[card.id] = replace(card, corners=((x, 0), (x + 60, 0), (x + 60, 90), (x, 90)))
    return table


@pytest.mark.parametrize(("slid_px", "late"), [(20, 1), (200, 0)], ids=["nudged", "heaped"])
def test_a_card_that_half_shows_in_a_heap_is_no_further_card(slid_px, late):
    table = place(Table().turn(*NEAR_MISS), NEAR_MISS[0], 0).frame().lift(0).wait(2)
    place(table, NEAR_MISS[0], slid_px).frame().lay(1, "fingerprints-green-2")
    assert len(table.frame().sweep().last(Settle).late) == late


@pytest.mark.parametrize(("slid_px", "provisional"), [(20, False), (200, True)], ids=["nudged", "heaped"])
def test_a_hidden_place_has_not_proved_empty_if_it_shows_only_after_cards_were_slid(slid_px, provisional):
    table = place(Table().cover(2).wait(1).turn(*NEAR_MISS[:2]), NEAR_MISS[0], 0).frame().lift(0).wait(2)
    place(table, NEAR_MISS[0], slid_px).cover().wait(1)
    assert table.sweep().last(Settle).provisional == provisional


@pytest.mark.parametrize("read_as", [NEAR_MISS[0], ("police-red", NEAR_MISS[0])], ids=["sure", "misread"])
def test_a_card_that_is_slid_on_to_another_is_no_late_twin_though_it_seems_to_have_lain_there(read_as):
    table = Table().turn(*NEAR_MISS).lift(0)
    lifted_t = table.t
    del table.wait(2).cards[table.id_of(NEAR_MISS[1])]
    table.hide(NEAR_MISS[0]).lay(0, read_as, since_t=lifted_t + 0.3)
    assert table.frame().sweep().last(Settle).late == ()
