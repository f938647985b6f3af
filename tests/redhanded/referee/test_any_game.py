"""Whatever happens at the table, in any order: no card is made or lost, undo undoes, and the log is the game."""

import json
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from redhanded.referee.codec import from_json, to_json
from redhanded.referee.inputs import (
    Amend,
    Claim,
    Finish,
    GoOn,
    InputError,
    Join,
    Leave,
    MissedGrab,
    Press,
    Redo,
    SetCard,
    Undo,
)
from redhanded.referee.ledger import Bookkeeper
from redhanded.session.snapshot import Snapshot
from rules import FACE_NAMED, Verdict
from tests.support.scripted_table import NAMES, Table

faces = st.sampled_from(sorted(FACE_NAMED))
cards = faces | st.lists(faces | st.none(), min_size=2, max_size=2, unique=True).map(tuple)
seats, players, numbers = st.integers(0, 1), st.sampled_from(NAMES[:4]), st.integers(1, 3)
corrections = st.one_of(
    st.builds(Amend, numbers, st.none() | players, st.none() | st.sampled_from(Verdict), st.none() | st.booleans()),
    st.builds(SetCard, numbers, st.none() | st.integers(1, 8), st.none() | faces, late=st.none() | st.booleans()),
    st.builds(Claim, numbers, st.lists(st.integers(1, 8), max_size=3).map(tuple)),
    st.builds(Join, players),
    st.builds(Leave, players),
)


def facts(ledger):
    return ledger.start, ledger.calls, ledger.game, ledger.provisional, ledger.winners


class AnyGame(RuleBasedStateMachine):
    @initialize(count=st.integers(2, 4), quick=st.booleans(), show_me=st.booleans(), first=st.tuples(cards, cards))
    def deal(self, count, quick, show_me, first):
        self.table = Table(count, quick=quick, show_me=show_me).turn(*first).lift(0)
        self.replayed, self.read = Bookkeeper(self.table.referee.events[:1]), 1

    @rule(turned=st.tuples(cards, cards), grabber=st.none() | seats, gather=st.booleans())
    def play(self, turned, grabber, gather):
        self.table.put_back().turn(*turned).lift(grabber)
        if gather:
            self.table.sweep()

    @rule(turned=st.tuples(st.none() | cards, cards), covered=st.lists(seats, max_size=2))
    def turn(self, turned, covered):
        self.table.cover(*covered).turn(*turned)

    @rule(then_s=st.sampled_from([0.1, 1.6]))
    def gather(self, then_s):
        self.table.clear().put_back().wait(then_s)

    @rule(seconds=st.sampled_from([0.3, 1.5, 8.0]), cleared=st.booleans())
    def gap(self, seconds, cleared):
        self.table.skip(seconds)
        self.table.clear() if cleared else self.table.frame()

    @rule()
    def resume(self):
        self.table.resume().frame()

    @rule(
        told=st.builds(Press, seats)
        | st.builds(MissedGrab, players)
        | st.builds(Undo, st.none() | numbers)
        | st.builds(Redo, st.none() | numbers)
        | st.sampled_from([GoOn(), GoOn(), Finish()])
        | corrections
    )
    def tell(self, told):
        before = list(self.table.referee.events)
        try:
            self.table.tell(told).wait(0.2)
        except InputError:
            assert self.table.referee.events == before

    @precondition(lambda self: not self.table.ledger.table_changes)
    @rule(told=corrections)
    def correct_undo_and_redo(self, told):
        before, heard = self.table.ledger, len(self.table.heard)
        with suppress(InputError):
            self.table.tell(told)
        if len(self.table.heard) > heard:
            after = self.table.ledger
            assert facts(self.table.tell(Undo()).ledger) == facts(before)
            assert facts(self.table.tell(Redo()).ledger) == facts(after)

    @invariant()
    def there_are_always_sixty_cards(self):
        ledger = self.table.ledger
        # In the quick game, the cards of a grab that nobody has owned to have left the piles, and are in no heap yet.
        if not (ledger.start.quick and any(not call.candidates and not call.void for call in ledger.calls)):
            assert sum(ledger.game.piles + ledger.game.heaps + ledger.game.face_up) == 60
        if not ledger.start.quick and not ledger.winners:
            table = self.table.referee.table
            piles = Snapshot(ledger, table, (), None, None, None).piles
            assert sum(piles.values()) + sum(bool(card.card) for card in table) == 60

    @invariant()
    def no_card_is_shared_out_twice(self):
        ledger = self.table.ledger
        standing = [call for call in ledger.calls if not call.void]
        known = {(call.run, card.id, card.id < 0 and call.number) for call in standing for card in call.cards}
        unseen = sum(len(call.unseen) for call in standing)
        assert sum(sum(call.takes.values()) for call in standing) <= len(known) + unseen

    @invariant()
    def replaying_the_log_gives_the_live_state(self):
        for event in self.table.referee.events[self.read :]:
            self.replayed.add(from_json(json.loads(json.dumps(to_json(event)))))
        self.read = len(self.table.referee.events)
        assert self.replayed.ledger == self.table.ledger


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=50, stateful_step_count=25)
