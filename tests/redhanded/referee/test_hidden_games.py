"""Whole games, with random spans and places hidden from the camera: every call is then right, or asks."""

from dataclasses import dataclass, field, replace
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from redhanded.referee.events import Grab, Settle, Start
from redhanded.referee.referee import Referee
from tablesim.games import random_game
from tests.support.scripted_table import NAMES
from vision.observations import Arrival, DiamondState, HiddenPlace, Lift, Observation, SeenCard, Span

FRAME_S = 0.1
GRABS = 4


@cache
def script_of(seed):
    return random_game(seed=seed, players=2 + seed % 5, quick=False)


@dataclass
class IdealWatcher:
    """It reads every card that it can see, and reports just what the camera's contract promises of the rest."""

    script: object
    covers: list
    """Seat, start and end: new cards land there out of sight, and old ones cannot be seen."""
    cards: dict = field(default_factory=dict)
    seen_t: dict = field(default_factory=dict)
    gaps: tuple = ()
    last_t: float = 0.0

    def see(self, t):
        before_t, self.last_t = self.last_t, t
        if t - before_t > 1.5 * FRAME_S:
            self.gaps += (Span(before_t, t),)
        hidden = {seat for seat, start_t, end_t in self.covers if start_t <= t <= end_t}
        began_t = max((grab.cleared_t for grab in self.script.grabs if grab.cleared_t <= t), default=0)
        lying = {at: card for at, card in enumerate(self.script.landings) if began_t < card.t <= t}
        self.cards = {at: card for at, card in self.cards.items() if at in lying or card.seat in hidden}
        for at, landing in lying.items():
            if landing.seat not in hidden:
                new = SeenCard(at, (landing.card,), landing.seat, t, earliest_t=self.seen_t.get(landing.seat, 0.0))
                self.cards[at] = replace(self.cards.get(at, new), last_seen_t=t)
        self.seen_t |= {seat: t for seat in range(self.script.players) if seat not in hidden}
        grab = next((grab for grab in self.script.grabs if grab.lifted_t <= t < grab.cleared_t), None)
        return Observation(
            t,
            tuple(replace(card, hidden=card.seat in hidden) for card in self.cards.values()),
            DiamondState.AWAY if grab else DiamondState.PRESENT,
            self._lift(grab) if grab and grab.lifted_t > before_t else None,
            gaps=self.gaps,
            hidden_places=tuple(HiddenPlace(seat, self.seen_t.get(seat, 0.0)) for seat in hidden),
            frame_s=FRAME_S,
        )

    def _lift(self, grab):
        if gap := next((gap for gap in self.gaps if gap.start_t <= grab.t <= gap.end_t), None):
            return Lift(gap.end_t, None, touch=gap)
        return Lift(grab.t, grab.seat, (Arrival(grab.seat, grab.t),))


def refereed(script, gaps=(), covers=()):
    """Times are given as shares of the game's first grabs, and lengths in seconds."""
    end_t = script.grabs[:GRABS][-1].cleared_t + 0.2
    gaps = [Span(0.2 + at * end_t, 0.2 + at * end_t + length_s) for at, length_s in gaps]
    covers = [(seat % script.players, at * end_t, at * end_t + length_s) for seat, at, length_s in covers]
    watcher, referee = IdealWatcher(script, covers), Referee([Start(players=NAMES[: script.players])])
    for t in (round(frame * FRAME_S, 1) for frame in range(1, int(end_t / FRAME_S))):
        if not any(gap.start_t < t < gap.end_t for gap in gaps):
            referee.observe(watcher.see(t))
    return referee.events, gaps, covers


def truth_of(script, grab):
    return [true for true in script.grabs if true.lifted_t <= grab.decided_t][-1]


shares = st.integers(0, 1000).map(lambda share: share / 1000)
lengths_s = st.sampled_from([0.2, 0.4, 0.7, 1.1, 1.6, 2.4, 3.3, 5.0, 9.0, 20.0])


@settings(max_examples=60)
@given(
    st.integers(0, 19),
    st.lists(st.tuples(shares, lengths_s), max_size=3),
    st.lists(st.tuples(st.integers(0, 5), shares, lengths_s), max_size=3),
)
def test_every_call_is_right_or_asks(seed, gaps, covers):
    script = script_of(seed)
    events, _, _ = refereed(script, gaps, covers)
    truths = {}
    for event in events:
        if isinstance(event, Grab):
            true = truths[event.number] = truth_of(script, event)
            assert event.verdict in (true.verdict, "unsure")
            assert event.player in (NAMES[true.seat], None)
        elif isinstance(event, Settle) and not event.provisional:
            assert tuple(event.piles.values()) == truths[event.grab].piles


@settings(max_examples=25)
@given(st.integers(0, 19), st.lists(st.tuples(shares, lengths_s), max_size=1))
def test_a_round_that_is_seen_whole_is_called_for_sure(seed, gaps):
    script = script_of(seed)
    events, gaps, _ = refereed(script, gaps)
    called = {truth_of(script, event): (event.verdict, event.player) for event in events if isinstance(event, Grab)}
    began_t = 0.0
    for true in script.grabs[:GRABS]:
        if all(gap.end_t < began_t or gap.start_t > true.cleared_t for gap in gaps):
            assert called[true] == (true.verdict, NAMES[true.seat])
        began_t = true.cleared_t
