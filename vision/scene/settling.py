"""When cover that lies still becomes a part of the table: what was put down, and the place that something has left."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.scene import Scene
from vision.scene.settings import SceneSettings
from vision.scene.strays import Strays
from vision.scene.tones import edges, median
from vision.types import Array

# Round a thing on the map, what its blur and its contact shadow reach.
FRINGE_PX = 3
# An edge is new or lost when it is this many times as strong in one picture, and above what noise makes.
_STRONGER, _FAINTEST_EDGE = 1.3, 0.025
# Of a card's border. The rest may lie against its neighbours, or have the table's colour.
_EDGED_SHARE = 1 / 3


def settle(scene: Scene, in_play: Sequence[Region], strays: Strays, settings: SceneSettings) -> None:
    """What lies on anything `in_play` stays cover far longer. What is put down and may hide a card joins the strays."""
    resting = scene.cover & scene.still_for(settings.settle_s)
    if not resting.any():
        return
    precious = masks.union(in_play, scene.shape)
    for thing in scene.things:
        if _was_put_down(thing, scene, precious, settings):
            area = np.count_nonzero(thing.of(scene.cover)) / scene.plane.card_px2(thing.centre)
            if area > settings.least_stray_cards and not _was_vacated(scene, thing):
                strays.add(scene, thing, likely=_is_like_a_card(thing, scene, area, settings))
            _accept(scene, thing)
            resting[thing.box] &= ~thing.mask
    for region in masks.regions(resting, 1, margin_px=FRINGE_PX):
        still_s = scene.t - median(region.of(scene.background.moved_t))
        if still_s > (settings.buried_s if region.of(precious).any() else settings.furniture_s):
            _accept(scene, region)
        elif _was_vacated(scene, region):
            _accept(scene, _without_people(scene, region, settings))


def _was_put_down(thing: Region, scene: Scene, precious: Array, settings: SceneSettings) -> bool:
    """It lies by itself, on nothing that matters, and has been still for a time that grows with its size."""
    cover = thing.of(scene.cover)
    if thing.of(scene.rim).any() or (thing.of(precious) & cover).any():
        return False
    size = thing.area_px2 / scene.plane.card_px2(thing.centre) / settings.largest_loose_cards
    wait_s = settings.settle_s * max(1, size) ** 3
    return masks.share(thing.of(scene.background.moved_t) > scene.t - wait_s, cover) < settings.flicker_share


def _is_like_a_card(thing: Region, scene: Scene, area: float, settings: SceneSettings) -> bool:
    """A patch of a deep shadow can pass for cover too, but it has no edge."""
    least, most = settings.likely_cards
    gained, _ = _edges_gained_and_lost(scene, thing, masks.grown(thing.mask, 1) & ~thing.mask)
    return bool(least < area < most) and gained > _EDGED_SHARE and not scene.plane.is_a_streak(thing.contour)


def _was_vacated(scene: Scene, region: Region) -> bool:
    """A thing has an edge all round it, and the place that one has left had. If that is unclear, the network says."""
    border = masks.grown(region.mask, 1) & ~region.mask
    free = border & ~scene.came[region.box]
    if 2 * np.count_nonzero(free) <= np.count_nonzero(border):
        return False
    gained, lost = _edges_gained_and_lost(scene, region, free)
    return lost > gained if abs(lost - gained) > 0.5 else region.share(scene.bared) > region.share(scene.came)


def _without_people(scene: Scene, vacated: Region, settings: SceneSettings) -> Region:
    """Someone who has shifted makes one region of the place that they have left and the place where they are."""
    least_px2 = settings.largest_loose_cards * scene.plane.card_px2(vacated.centre)
    came = masks.union([vacated], scene.shape) & scene.came
    people = []
    for part in masks.regions(came, least_px2, FRINGE_PX):
        free = masks.grown(part.mask, 1) & ~part.mask & ~scene.cover[part.box]
        gained, lost = _edges_gained_and_lost(scene, part, free)
        if gained > lost:
            people.append(part)
    return replace(vacated, mask=vacated.mask & ~masks.union(people, scene.shape)[vacated.box]) if people else vacated


def _edges_gained_and_lost(scene: Scene, region: Region, border: Array) -> tuple[float, float]:
    """As shares of its border."""
    now, before = (edges(each[:, *region.box], 2) for each in (scene.tones, scene.background.tones))
    gained, lost = now > _STRONGER * before + _FAINTEST_EDGE, before > _STRONGER * now + _FAINTEST_EDGE
    return masks.share(gained, border), masks.share(lost, border)


def _accept(scene: Scene, region: Region) -> None:
    """With its fringe, but none of the cover beside it."""
    fringe = masks.grown(region.mask, FRINGE_PX) & ~masks.grown(scene.cover[region.box] & ~region.mask, 1)
    scene.background.accept(scene.t, scene.tones, replace(region, mask=region.mask | fringe))
