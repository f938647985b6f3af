"""A diamond that nobody pointed out, and that hardly shows on its cloth, may be noticed only when it is taken."""

import numpy as np

from vision.grab.patch import Patch
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.observations import Lift, Span
from vision.scene import Scene, masks
from vision.types import Array


class Lookout:
    """Watches the middle of the table for anything that leaves it and was never a card."""

    def __init__(self, scene: Scene, middle: Spot, settings: GrabSettings) -> None:
        self._patch, self._settings = Patch(scene, middle, settings), settings
        self._had_cards = np.zeros(scene.shape, bool)
        self._looked_t = self._refreshed_t = scene.t
        self._waiting = False

    def wait_until(self, t: float) -> None:
        """What is remembered holds a hand, which is leaving. The middle is remembered anew at this time."""
        self._looked_t, self._waiting = t, True

    def see(self, scene: Scene, cards: Array, arms: Array) -> tuple[Spot, Lift] | None:
        """What has just been taken, and when. No arm was measured from there, so the lift names nobody."""
        settings = self._settings
        self._had_cards |= cards
        if scene.t - self._looked_t < settings.at_rest_s:
            return None
        self._looked_t = scene.t
        if self._waiting:
            self._patch, self._waiting = Patch(scene, self._patch.spot, settings), False
        stirred = self._patch.stirred(scene, scene.t - settings.one_move_s, widely=True)
        spot = self._taken(scene, self._had_cards | arms) if stirred else None
        if spot is None and scene.t - self._refreshed_t > settings.one_move_s:
            self._refreshed_t = scene.t
            self._patch.refresh(scene)
        if spot is None or not settings.at_rest_s <= (still_s := spot.still_s(scene)) < settings.one_move_s:
            return None
        t = scene.t - still_s - settings.withdraw_s
        return spot, Lift(t, None, (), Span(t - settings.one_move_s, t + settings.grip_s))

    def _taken(self, scene: Scene, barred: Array) -> Spot | None:
        """The largest thing, of the diamond's range of sizes, that has left its place and is nowhere to be seen."""
        close_up = self._patch.look(scene)
        site, bared = close_up.site, close_up.bared
        # An arm that lay there in the first frame is forgotten bit by bit, and its last bit was not taken.
        arms = bared & ~site.islands(bared)
        self._patch.disregard(arms)
        spots = [
            spot
            for part, spot in close_up.things(bared & ~close_up.unseen & ~arms, barred)
            if site.length(part.mask) < self._settings.hand_length
            and not (masks.grown(part.mask, 2) & close_up.came[part.box]).any()
            and not self._patch.held_a_glint(scene, site.disc_of(spot))
        ]
        return max(spots, key=lambda spot: spot.radius_px, default=None)
