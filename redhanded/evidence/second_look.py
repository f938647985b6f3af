"""The second look: every frame again, thoroughly and with hindsight, to uphold or overturn a call."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from redhanded.decks import open_deck
from redhanded.evidence.frame_buffer import as_frames, cut, shown_times
from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.evidence.metadata import Evidence, overlays
from redhanded.evidence.recorder import Recorder
from redhanded.evidence.revision import SAME_LIFT_S, Replay, revise
from redhanded.evidence.second_look_result import SecondLookResult, no_grab_found, result_of
from redhanded.game_log.log import read_log
from redhanded.referee.calls import Call
from redhanded.referee.events import Correction, Event, Grab, Ready, Resumed, Sweep, View
from redhanded.referee.inputs import MissedGrab, SetCard
from redhanded.referee.ledger import fold
from redhanded.referee.table import TableCard
from redhanded.right_of_way import VERDICTS
from redhanded.watcher_factory import watcher_for
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.observations import DiamondState, Lift, Point
from vision.sources import Frame
from vision.watch import TableWatcher

Progress = Callable[[float], None]
"""Hears the share of the work that is done, from 0 to 1."""


@dataclass(frozen=True)
class Models:
    """The models that a look is taken with."""

    finder: CardFinder
    reader: DeckReader

    @classmethod
    def open(cls, deck: str | None, detector: str | None = None) -> "Models":
        return cls(CardFinder(Path(detector) if detector else None), DeckReader(open_deck(deck)))

    def watcher(self, view: View, players: int) -> TableWatcher:
        return watcher_for(view, players, self.finder, self.reader, thorough=True)


def second_look(
    game: Path,
    number: int,
    progress: Progress | None = None,
    *,
    models: Models | None = None,
    original: Callable[[float, float], Iterable[Frame]] | None = None,
    disputed: bool = True,
) -> SecondLookResult:
    """Look again at a saved grab, or for a grab before a table was cleared unseen. The log is not changed.

    `original` gives the frames between two times, where something better than the clip is at hand.
    """
    log, folder = read_log(game), GrabFolder(game, number)
    call, evidence = log.ledger.call(number), folder.read()
    if disputed:
        folder.mark_disputed()
    times = evidence.frame_times
    frames = original(times[0], times[-1]) if original and times else folder.frames()
    earlier = log.events[: log.events.index(call.original)]
    replay = _replay(frames, len(times), models, earlier, evidence, progress)
    if isinstance(call.original, Grab) and "told" not in call.original.via:
        lift = replay.lift_of(call.original)
    else:
        lift = _missed_lift(replay, earlier)
    if lift is None and call.unclaimed:
        result = no_grab_found(replay, number)
    else:
        revision = revise(call, replay, lift, _named_ids(log.events, number), fold(earlier).game.piles)
        result = result_of(call, revision, len(replay.observations))
    result.save(folder)
    return result


def look_for_missed_grab(
    recorder: Recorder, events: Sequence[Event], progress: Progress | None = None, *, models: Models | None = None
) -> SecondLookResult:
    """Answer "we grabbed and you missed it" from the seconds that the recorder of a running game still holds."""
    footage, ledger = recorder.last_seconds(), fold(events)
    unclaimed = next(
        (call for call in ledger.calls[-1:] if call.unclaimed and not call.void and call.run == ledger.run), None
    )
    earlier = [event for event in events if not unclaimed or event is not unclaimed.original]
    began_t = _round_began_t(earlier)
    stored_frames = cut(footage.stored_frames, began_t, float("inf"))
    times = shown_times(stored_frames, began_t)
    if not times or not footage.observations:
        raise EvidenceError("There is nothing to look at: clips are off, or the camera has shown nothing yet.")
    marks = overlays(footage.observations, times[0], times[-1])
    evidence = Evidence(grab=0, t=times[-1], size_px=footage.observations[-1].size_px, overlays=marks)
    replay = _replay(as_frames(stored_frames, times[0]), len(times), models, events, evidence, progress)
    lift = _missed_lift(replay, earlier)
    if lift is None:
        return no_grab_found(replay)

    if unclaimed and lift.t <= unclaimed.t <= times[-1]:
        revision = revise(unclaimed, replay, lift, _named_ids(events, unclaimed.number), ledger.game.piles)
        return result_of(unclaimed, revision, len(times))
    remembered = min(footage.observations, key=lambda seen: abs(seen.t - lift.t)).cards
    unseen = Sweep(number=len(ledger.calls) + 1, t=lift.t, cards=tuple(map(TableCard.seen, remembered)))
    call = Call.of(ledger.start, unseen)
    revision = revise(call, replay, lift, piles=ledger.game.piles)
    result, cards = result_of(call, revision, len(times)), None if revision.blind else revision.cards
    return replace(
        result, grab=None, change=MissedGrab(revision.player, result.t, cards, "second-look", revision.unseen)
    )


def _replay(
    frames: Iterable[Frame],
    count: int,
    models: Models | None,
    events: Sequence[Event],
    evidence: Evidence,
    progress: Progress | None,
) -> Replay:
    """`events` are those of the game up to these frames."""
    start = fold(events).start
    # Beyond the area that a clip was blanked to, there is nothing to see.
    view = replace(start.view, play_area=evidence.play_area or start.play_area)
    VERDICTS.give_way()
    models = models or Models.open(start.deck_source, start.detector)
    watcher = models.watcher(replace(view, diamond=_diamond_place(evidence) or view.diamond), len(start.players))
    observations = []
    for done, frame in enumerate(frames, start=1):
        VERDICTS.give_way()
        observations.append(watcher.see(frame))
        if progress:
            progress(min(1.0, done / count))
    if not observations:
        raise EvidenceError("None of the recorded frames can be read.")
    return Replay(observations)


def _diamond_place(evidence: Evidence) -> Point | None:
    """Where the live referee first saw it standing in these seconds: it wanders a little with every grab."""
    width, height = evidence.size_px
    for overlay in evidence.overlays:
        diamond = overlay.diamond
        if overlay.t <= evidence.t and diamond.at and diamond.state is DiamondState.PRESENT and width and height:
            return diamond.at[0] / width, diamond.at[1] / height
    return None


def _missed_lift(replay: Replay, earlier: Sequence[Event]) -> Lift | None:
    """The round's first lift with cards on the table. Any later one is part of gathering them."""
    began_t = _round_began_t(earlier)
    for lift in replay.lifts:
        if lift.t > began_t and any(card.card and card.since_t <= lift.t for card in replay.cards_from(lift.t)):
            return lift
    return None


def _round_began_t(events: Sequence[Event]) -> float:
    for event in reversed(events):
        if isinstance(event, Ready | Resumed | Sweep):
            return event.t
        if isinstance(event, Grab):
            return event.t + SAME_LIFT_S
    return float("-inf")


def _named_ids(events: Sequence[Event], number: int) -> set[int]:
    changes = (event.change for event in events if isinstance(event, Correction))
    return {
        change.id
        for change in changes
        if isinstance(change, SetCard) and change.grab == number and change.id is not None
    }
