"""Both games, to their ends."""

import pytest

from redhanded.referee.events import End, Grab, Settle, Sweep
from redhanded.referee.inputs import Amend, MissedGrab, SetCard, SetPile, Undo
from redhanded.referee.ledger import Phase
from tablesim.games import random_game
from tests.support.scripted_table import ARREST, NAMES, NEAR_MISS, THEFT, Table


def near_the_end(piles, heaps=()):
    table = Table(len(piles), quick=bool(heaps))
    for name, count in zip(NAMES, piles, strict=False):
        table.tell(SetPile(name, count))
    for name, count in zip(NAMES, heaps, strict=False):
        table.tell(SetPile(name, count, heap=True))
    return table


def test_a_player_whose_pile_is_empty_turns_nothing_and_wins_by_a_good_grab():
    table = near_the_end([1, 29, 30]).turn(*NEAR_MISS).turn(None, THEFT[2], "lights-out").lift(0)
    assert not table.events(End)
    assert (table.sweep().last(End).winners, table.piles) == (("Ana",), [0, 30, 30])
    assert len(table.round(ARREST, grabber=1).events(Grab)) == 1


def test_two_empty_piles_both_win_by_someone_elses_false_alarm():
    assert near_the_end([1, 1, 58]).round(NEAR_MISS, grabber=2).last(End).winners == ("Ana", "Bogdan")


def test_a_card_put_down_to_an_empty_pile_was_a_neighbours():
    table = near_the_end([1, 29, 30]).turn(*NEAR_MISS).turn(THEFT[2]).lift(2).sweep()
    assert table.piles == [2, 29, 29]


def test_a_correction_takes_a_win_away_and_an_undo_gives_it_back():
    table = near_the_end([1, 29, 30]).round(THEFT, grabber=0).tell(Amend(1, player="Bogdan"))
    assert (table.frame().ledger.phase, table.ledger.winners) == (Phase.PLAYING, ())
    assert [end.winners for end in table.tell(Undo()).events(End)] == [("Ana",), ("Ana",)]


def test_a_correction_can_end_the_game_at_an_earlier_grab():
    table = near_the_end([1, 29, 30]).round(THEFT, grabber=1).round(ARREST, grabber=1).tell(Amend(1, player="Ana"))
    assert (table.last(End).winners, table.piles) == (("Ana",), [0, 30, 30])


def test_a_win_that_hangs_on_a_question_does_not_stop_the_refereeing():
    table = near_the_end([1, 29, 30]).round((*THEFT[:2], (THEFT[2], NEAR_MISS[2])), grabber=0)
    assert table.last(End).provisional
    table.round(ARREST, grabber=1).tell(SetCard(1, 3, NEAR_MISS[2]))
    assert (table.ledger.winners, table.piles) == ((), [3, 27, 30])


def test_the_answer_makes_such_a_win_final():
    table = near_the_end([1, 29, 30]).round((*THEFT[:2], (THEFT[2], NEAR_MISS[2])), grabber=0)
    assert [end.provisional for end in table.tell(SetCard(1, 3, THEFT[2])).events(End)] == [True, False]


def test_the_quick_game_settles_to_heaps():
    settle = Table(quick=True).round(THEFT, grabber=0).last(Settle)
    assert (list(settle.piles.values()), list(settle.heaps.values())) == ([19, 19, 19], [0, 2, 1])


@pytest.mark.parametrize(
    "then", [lambda table: table.wait(3), lambda table: table.finish(), lambda table: table.clear().wait(2)]
)
def test_the_quick_game_ends_on_last_cards_that_allow_no_grab(then):
    table = then(near_the_end([1, 1, 1], heaps=[15, 27, 15]).turn(*NEAR_MISS))
    assert (table.last(End).winners, table.heaps, table.events(Sweep)) == (("Ana", "Cristi"), [15, 27, 15], [])


def test_the_quick_game_waits_for_the_grab_that_its_last_cards_allow():
    table = near_the_end([1, 1, 1], heaps=[18, 21, 18]).turn(*THEFT).wait(30)
    assert not table.events(End)
    assert table.lift(2).sweep().last(End).winners == ("Cristi",)


def test_tidying_up_after_the_quick_game_is_no_grab():
    table = near_the_end([1, 1, 1], heaps=[18, 19, 20]).turn(*NEAR_MISS).wait(3).lift(0).sweep().wait(3)
    assert (table.ledger.calls, table.ledger.winners) == ((), ("Ana",))


def test_a_heap_counted_after_the_quick_game_changes_its_winner():
    table = near_the_end([1, 1, 1], heaps=[18, 19, 20]).turn(*NEAR_MISS).wait(3).clear()
    assert table.tell(SetPile("Cristi", 17, heap=True)).last(End).winners == ("Cristi",)


def test_a_last_theft_that_the_referee_misread_can_still_be_told():
    table = near_the_end([1, 1, 1], heaps=[18, 19, 20]).turn(*NEAR_MISS).wait(3)
    table.tell(MissedGrab("Bogdan")).tell(SetCard(None, 3, THEFT[2])).sweep()
    assert (table.heaps, table.last(End).winners) == ([19, 19, 22], ("Ana", "Bogdan"))


def test_a_quick_game_that_lost_count_ends_when_the_pile_is_corrected():
    table = near_the_end([1, 2, 1], heaps=[18, 19, 20]).turn(*NEAR_MISS).wait(5)
    assert not table.events(End)
    assert table.tell(SetPile("Bogdan", 0)).frame().last(End).winners == ("Ana",)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("players", range(2, 7))
def test_whole_games_from_the_deal_end_as_their_scripts_say(players, quick):
    script, table = random_game(seed=players, players=players, quick=quick), Table(players, quick=quick)
    moments = [(landing.t, table.lay, (landing.seat, landing.card, landing.t)) for landing in script.landings]
    for grab in script.grabs:
        moments += [(grab.lifted_t, table.lift, (grab.seat, (), grab.t)), (grab.cleared_t, table.clear, ())]
    for t, act, arguments in sorted(moments, key=lambda moment: moment[0]):
        table.wait(t - table.t)
        act(*arguments)
    table.frame().finish()
    assert [(call.verdict, tuple(call.piles.values())) for call in table.ledger.calls] == [
        (grab.verdict, grab.piles) for grab in script.grabs
    ]
    assert [end.winners for end in table.events(End)] == [tuple(NAMES[seat] for seat in script.winners)]
