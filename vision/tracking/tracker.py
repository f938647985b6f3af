"""When a card counts as new, as the same, as covered, and as gone."""

import itertools
import math
from collections.abc import Mapping, Sequence

from vision.observations import CardState
from vision.tracking.identity import SAME_PLACE, apart, may_be_alike, same_cards
from vision.tracking.settings import TrackingSettings
from vision.tracking.track import Sighting, Track, Visibility
from vision.types import Array


class CardTracker:
    """`tracks` is everything card-like on the table, oldest first."""

    def __init__(self, settings: TrackingSettings) -> None:
        self.tracks: list[Track] = []
        self._settings = settings
        self._gone: list[Track] = []
        self._ids = itertools.count(1)
        self._lifted_t = -math.inf

    @property
    def cards(self) -> list[Track]:
        """The face-up cards that are in play, in the order in which they landed."""
        return sorted((track for track in self.tracks if _in_play(track)), key=lambda track: track.landed.end_t)

    def update(
        self,
        t: float,
        places: Mapping[Track, Visibility],
        sightings: Sequence[Sighting],
        *,
        clutter: bool = False,
        hold: bool = False,
        sweeping: bool = False,
    ) -> None:
        """Take in one frame. New cards are `clutter` if so marked. On `hold`, no card is given up.

        While people are `sweeping` the last round's cards together, whatever shows among them is no new round's.
        """
        for track, place in places.items():
            _note(track, place, t)
        swept = sweeping and any(track.judged for track in self.tracks)
        for sighting in self._recognise(t, sightings):
            self._add(Track(t, sighting, self._settings, clutter=clutter), swept=swept)
        for track in list(self.tracks):
            if track.twin:
                self._tell_from_twin(track, track.twin, t)
        for track in list(self.tracks):
            dragged = places.get(track) is Visibility.DISTURBED and not (track.judged and self._gathered)
            patience_s = self._settings.dragged_s if dragged else self._settings.gone_s
            if track.empty_t is not None and t - track.empty_t > patience_s and not hold:
                self._drop(track)
        for track in self.cards:
            track.id = track.id or next(self._ids)

    def end_round(self, t: float) -> None:
        """The diamond has been lifted. Cards that are still on their way will be gathered with the rest."""
        self._lifted_t = t
        for track in self.cards:
            track.judged = True

    def disown(self, diamond: Array) -> None:
        """A doubtful card with the diamond at its middle, that was never seen to land, was only that and some table."""
        for track in [each for each in self.tracks if each.landed.start_t == each.landed.end_t and each.face_up]:
            centred = 4 * math.dist(track.sighting.centre, diamond) < math.dist(track.corners[0], track.corners[2])
            if centred and None in track.plausible:
                self._drop(track)

    def displace(self, t: float) -> None:
        """The map is new, so the known cards can be found again only by their faces."""
        for track in self.tracks:
            track.state, track.twin, track.seen_t, track.empty_t = CardState.COVERED, None, t, t
            track.displaced = True

    def forget(self) -> None:
        self.tracks, self._gone = [], []

    @property
    def _gathered(self) -> bool:
        """Whether no card of the last round is still in view."""
        return not any(track.judged and track.state is CardState.LYING for track in self.cards)

    def _recognise(self, t: float, sightings: Sequence[Sighting]) -> list[Sighting]:
        """Give each sighting to the card that it is of. Returns those of new cards."""
        if not sightings:
            return []
        self._gone = [track for track in self._gone if t - track.seen_t < self._settings.returns_s]
        pairs = same_cards(self.tracks, sightings, moved=False)

        def unpaired(tracks: list[Track]) -> tuple[list[Track], list[Sighting]]:
            taken = {each for pair in pairs for each in pair}
            return [each for each in tracks if each not in taken], [each for each in sightings if each not in taken]

        missing = [track for track in self.tracks if track.empty_t is not None] + self._gone
        lately = [track for track in missing if track.face_up and t - track.seen_t < self._settings.returns_s]
        # Once the last card of a round has left, the same face is its twin in the next round.
        if self._gathered:
            lately = [track for track in lately if not track.judged or track.seen_t == t]  # or was displaced just now
        pairs += [pair for pair in same_cards(*unpaired(lately)) if self._may_have_gone_to(*pair)]
        lying = [track for track in self.tracks if track.empty_t is None]
        in_place = same_cards(*unpaired(lying), same_moment=True, moved=False)
        pairs += [(track, sighting) for track, sighting in in_place if not self._replaces(sighting, track)]
        for track, sighting in pairs:
            # The check of a cloth can be outlined where a card has just left.
            if sighting.belief.card is not None or may_be_alike(track, sighting):
                self._see_again(track, sighting, t)
        return unpaired([])[1]

    def _may_have_gone_to(self, track: Track, sighting: Sighting) -> bool:
        """Whether there was time to carry a card there. If not, that is its twin, and it may only be hidden."""
        reach = self._settings.carrying_speed * (sighting.landed.end_t - track.seen_t)
        return track.displaced or apart(track, sighting) <= SAME_PLACE + max(0.0, reach)

    def _replaces(self, sighting: Sighting, track: Track) -> bool:
        """Whether another reading in a card's place is another card, and not a misreading of either."""
        plain = sighting.clear >= self._settings.whole and sighting.belief.card is not None
        # An arm can hide one symbol and a clean strip of card. What is left has lain there all along.
        a_part = sighting.landed.end_t <= track.seen_t and sighting.clear < track.clearest.clear
        stranger = track.belief.card is None
        # A stranger is often larger than a card, or ill outlined, and so still shows round one that is laid on it.
        laid_on_it = stranger and track.landed.end_t < sighting.landed.start_t < sighting.landed.end_t
        hidden = track.state is CardState.COVERED and (track.certain or stranger)
        return plain and not a_part and (hidden or laid_on_it)

    def _see_again(self, track: Track, sighting: Sighting, t: float) -> None:
        track.read(sighting)
        moved = track.empty_t is not None or apart(track, sighting) > self._settings.nudged
        if moved or sighting.clear > track.clearest.clear - self._settings.clearer:
            track.sighting, track.displaced = sighting, False
            _note(track, Visibility.SHOWN, t)
        if track in self._gone:
            self._gone.remove(track)
            self.tracks.append(track)

    def _add(self, new: Track, *, swept: bool) -> None:
        new.judged = new.face_up and (swept or abs(new.landed.end_t - self._lifted_t) < self._settings.late_s)
        for track in list(self.tracks):
            distance = apart(track, new)
            if distance <= SAME_PLACE and track.empty_t is None:
                self._drop(track)
            elif (
                new.face_up
                and track.state is CardState.COVERED
                and track.empty_t is None
                and track.belief.card == new.belief.card
                and track.seen_t < new.landed.end_t
                and distance < self._settings.twin_reach
            ):
                new.state, new.twin = CardState.LANDING, track
        self.tracks.append(new)

    def _tell_from_twin(self, track: Track, twin: Track, t: float) -> None:
        """The wait costs no verdict, since the twin stands for the same face meanwhile."""
        if twin.empty_t is not None and twin in self.tracks:
            track.id, track.seat, track.landed, track.clutter = twin.id, twin.seat, twin.landed, twin.clutter
            self.tracks.remove(twin)
        elif twin.state is CardState.COVERED and t - track.landed.end_t < self._settings.twin_s:
            return
        track.state, track.twin = CardState.LYING, None

    def _drop(self, track: Track) -> None:
        self.tracks.remove(track)
        track.state, track.twin = CardState.GONE, None
        # Once the table is clear, a card with the same face is one of the next round.
        self._gone = [*self._gone, track] if self.cards else []


def _in_play(track: Track) -> bool:
    return track.face_up and not track.clutter and track.state is not CardState.LANDING


def _note(track: Track, place: Visibility, t: float) -> None:
    if place is Visibility.SHOWN:
        track.seen_t, track.empty_t = t, None
    elif place is not Visibility.HIDDEN and track.empty_t is None:
        track.empty_t = t
    if track.state is not CardState.LANDING:
        track.state = CardState.LYING if place is Visibility.SHOWN else CardState.COVERED
