"""Marks what the referee announced against a rendered game's truth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

from redhanded.referee.events import Event, Grab, Settle
from redhanded.referee.ledger import fold
from rules import Verdict
from tablesim.games import Outage, Script, TrueGrab

# A call this near in time to a real grab is about that grab.
SAME_GRAB_S = 0.35
IN_TIME_S = 0.6
# Hands that arrive closer together than this may be left to the players.
TELLABLE_GAP_S = 0.1


@dataclass(frozen=True)
class Marks:
    """Counts over one game or many. Each real grab is in just one of the five counts that follow `grabs`."""

    games: int = 0
    grabs: int = 0
    right: int = 0
    """Verdict and grabber are both given and right. Asking who won a race too close to tell is right too."""
    asked: int = 0
    """It says nothing wrong, but leaves the verdict or the grabber to the players."""
    sure_and_wrong: int = 0
    """It states a wrong verdict or a wrong grabber."""
    unnoticed: int = 0
    lost_in_gaps: int = 0
    """Asked about or not called, in a round of which the camera missed a part."""
    invented: int = 0
    piles_wrong: int = 0
    """Counts of the piles that were wrong and not marked as provisional."""
    finished: int = 0
    """Games that were played until someone had won."""
    winners_right: int = 0
    verdicts_right: int = 0
    unsure: int = 0
    wrong_and_sure: int = 0
    """Like the two before it, this is about the verdict alone."""
    tables_right: int = 0
    in_time: int = 0
    tellable: int = 0
    """Grabs with no rival, or one at least TELLABLE_GAP_S behind."""
    grabbers_right: int = 0
    """Among the tellable ones."""
    grabbers_wrong: int = 0
    """Among all: another player was named, where asking would have been no fault."""
    faults: tuple[str, ...] = ()
    """A line for everything that went wrong."""

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))


def player_name(seat: int) -> str:
    return f"Player {seat + 1}"


def mark(script: Script, events: Sequence[Event], title: str = "game", outages: Sequence[Outage] = ()) -> Marks:
    """`outages` excuse a question or a missed grab in the rounds that they cut into, but never a wrong statement."""
    calls = [event for event in events if isinstance(event, Grab)]
    total, round_t, truths = Marks(games=1, finished=int(bool(script.winners))), 0.0, {}
    for truth in script.grabs:
        # A call at the very time of another grab is about that one, though it follows a gap that hid this one.
        others = [other for other in script.grabs if other is not truth]
        free = (call for call in calls if not any(_is_about(call, other, ()) for other in others))
        if call := next((call for call in free if _is_about(call, truth, outages)), None):
            calls.remove(call)
            truths[call.number] = truth
        cut = any(gap.start_t < truth.lifted_t + IN_TIME_S and gap.end_t > round_t for gap in outages)
        total += _mark_grab(truth, call, f"{title}, {truth.t:.2f} s, {truth.case}", cut=cut)
        round_t = truth.cleared_t or round_t
    for call in calls:
        total += Marks(invented=1, faults=(f"{title}, {call.t:.2f} s: invented a grab ({call.verdict})",))
    for settle in (event for event in events if isinstance(event, Settle) and not event.provisional):
        if not _piles_are_right(settle, truths.get(settle.grab), script):
            total += Marks(piles_wrong=1, faults=(f"{title}, {settle.t:.2f} s: sure of wrong piles",))
    winners, true_winners = sorted(fold(events).winners), sorted(map(player_name, script.winners))
    if winners != true_winners:
        return total + Marks(faults=(f"{title}: the winners were {true_winners}, not {winners}",))
    return total + Marks(winners_right=1)


def _is_about(call: Grab, truth: TrueGrab, outages: Sequence[Outage]) -> bool:
    """It may be timed anywhere from the touch to the lift, or in a gap that hid either."""
    first_t, last_t = truth.t - SAME_GRAB_S, truth.lifted_t + SAME_GRAB_S
    for gap in outages:
        if gap.start_t <= last_t and gap.end_t >= first_t:
            first_t, last_t = min(first_t, gap.start_t - SAME_GRAB_S), max(last_t, gap.end_t + SAME_GRAB_S)
    return first_t <= call.t <= last_t


def _piles_are_right(settle: Settle, truth: TrueGrab | None, script: Script) -> bool:
    truth = truth or next((grab for grab in reversed(script.grabs) if grab.t <= settle.t), None)
    if truth is None:
        return False
    names = [player_name(seat) for seat in range(script.players)]
    piles, heaps = (tuple(counts.get(name, 0) for name in names) for counts in (settle.piles, settle.heaps))
    return (piles, heaps) == (truth.piles, truth.heaps)


def _mark_grab(truth: TrueGrab, call: Grab | None, where: str, *, cut: bool) -> Marks:
    tellable = truth.gap_s is None or truth.gap_s >= TELLABLE_GAP_S
    if call is None:
        missed = Marks(lost_in_gaps=1) if cut else Marks(unnoticed=1, faults=(f"{where}: not noticed",))
        return missed + Marks(grabs=1, tellable=int(tellable))
    verdict_right, grabber_right = call.verdict == truth.verdict, call.player == player_name(truth.seat)
    verdict_wrong = not verdict_right and call.verdict is not Verdict.UNSURE
    grabber_wrong = not grabber_right and call.player is not None
    if verdict_wrong or grabber_wrong:
        outcome = Marks(sure_and_wrong=1)
    elif verdict_right and (grabber_right or not tellable):
        outcome = Marks(right=1)
    else:
        outcome = Marks(lost_in_gaps=1) if cut else Marks(asked=1)
    faults = [] if cut and not outcome.sure_and_wrong else _faults(truth, call, tellable=tellable)
    return outcome + Marks(
        grabs=1,
        verdicts_right=int(verdict_right),
        unsure=int(call.verdict is Verdict.UNSURE),
        wrong_and_sure=int(verdict_wrong),
        tables_right=int(tuple(sorted(call.table)) == truth.table),
        in_time=int(_in_time(truth, call)),
        tellable=int(tellable),
        grabbers_right=int(tellable and grabber_right),
        grabbers_wrong=int(grabber_wrong),
        faults=tuple(f"{where}: {fault}" for fault in faults),
    )


def _in_time(truth: TrueGrab, call: Grab) -> bool:
    """Nothing can be called before the diamond has risen."""
    return call.decided_t - truth.lifted_t <= IN_TIME_S


def _faults(truth: TrueGrab, call: Grab, *, tellable: bool) -> Iterator[str]:
    if call.verdict != truth.verdict:
        yield f"{call.verdict} for {truth.verdict}"
    if call.player != player_name(truth.seat) and (tellable or call.player):
        yield f"{call.player or 'nobody'} for {player_name(truth.seat)}"
    seen, lay = Counter(call.table), Counter(truth.table)
    if seen != lay:
        yield f"counted {sorted((seen - lay).elements())} for {sorted((lay - seen).elements())}"
    if not _in_time(truth, call):
        yield f"decided {call.decided_t - truth.lifted_t:.2f} s after the lift"
