"""A seeded game under any mix of conditions, with the table, people and camera to go with it."""

import cmath
import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from rules.shapes import Shape
from tablesim.games.appearance import Appearance, Coaster
from tablesim.games.camera import Aiming, Outage, SimulatedCamera
from tablesim.games.cloth import Drag
from tablesim.games.conditions import Condition
from tablesim.games.dealer import random_game
from tablesim.games.film import Film
from tablesim.games.glare import Glare
from tablesim.games.layout import CENTRE, WIDTH, WIDTH_ROUND_A_LAPTOP, Layout
from tablesim.games.script import Script
from tablesim.types import Faces

_SHORTEST_GAP_S, _LONGEST_GAP_S = 0.2, 20.0
_SHORT_GAME_FPS = (15, 15, 20, 30)
"""Slow cameras are both the harder case and the cheaper one to render."""


def random_film(
    seed: int,
    conditions: Collection[Condition] = (),
    *,
    faces: Faces | None = None,
    shape: Shape = Shape.RECTANGLE,
    players: int = 3,
    quick: bool = False,
    grabs: int | None = None,
) -> Film:
    """A short game of so many ``grabs``, with short rounds, or else a whole one from an honest shuffle.

    How strong each condition is depends on the seed. With none, it is a game under an ordinary overhead camera.
    """
    layout = _layout(seed, conditions, shape)
    script = random_game(seed, players, quick, grabs, conditions=conditions, layout=layout, brisk=grabs is not None)
    if Condition.LOOSE_CLOTH in conditions:
        script = replace(script, drags=tuple(_drags(script, Random(f"cloth {seed}"))))
    appearance = Appearance.random(seed)
    if Condition.DARK_SLEEVES in conditions:
        appearance = appearance.in_dark_clothes()
    if Condition.CLEAR_DIAMOND in conditions:
        appearance = replace(appearance, clear_diamond=True)
    if Condition.COASTER in conditions:
        appearance = replace(appearance, coaster=Coaster.random(seed))
    if Condition.GLARE in conditions:
        appearance = replace(appearance, glare=_glare(script, Random(f"glare {seed}")))
    camera = _camera(seed, conditions, script)
    if grabs is not None:
        camera = replace(camera, fps=Random(f"rate {seed}").choice(_SHORT_GAME_FPS))
    return Film(script, faces, appearance, camera)


def _layout(seed: int, conditions: Collection[Condition], shape: Shape) -> Layout:
    """Octagons come with a big diamond, as in the published game."""
    rng = Random(f"layout {seed}")
    layout = Layout(shape, width=WIDTH_ROUND_A_LAPTOP if Condition.EDGE in conditions else WIDTH)
    if Condition.SMALL_DIAMOND in conditions:
        return replace(layout, diamond_cards=rng.uniform(0.3, 0.5))
    if Condition.BIG_DIAMOND in conditions or shape is Shape.OCTAGON:
        return replace(layout, diamond_cards=rng.uniform(1.0, 1.5))
    return layout


def _camera(seed: int, conditions: Collection[Condition], script: Script) -> SimulatedCamera:
    lulls = [grab.cleared_t for grab in script.grabs if grab.cleared_t]
    camera = SimulatedCamera.random(seed, script.seconds, lulls)
    for condition in conditions:
        rng = Random(f"{condition} {seed}")
        match condition:
            case Condition.EDGE:
                camera = replace(camera, tilt=0, edge_deg=rng.uniform(30, 60), yaw_deg=rng.uniform(-6, 6))
            case Condition.MIRRORED:
                camera = replace(camera, mirrored=True)
            case Condition.SWAY:
                camera = replace(camera, sway_px=rng.uniform(2, 6))
            case Condition.BANDS:
                camera = replace(camera, bands=rng.uniform(0.05, 0.12))
            case Condition.LAMP:
                camera = replace(camera, side_lamp_at=rng.uniform(2, max(2, 0.7 * script.seconds)))
            case Condition.EVENING:
                camera = replace(camera, exposure=rng.uniform(0.55, 0.8), colour_noise=rng.uniform(3, 9))
            case Condition.CROPPED:
                camera = replace(camera, zoom=rng.uniform(1.15, 1.45))
            case Condition.AIMING:
                camera = replace(camera, aiming=_aiming(script, rng))
            case Condition.GAPS:
                camera = replace(camera, freeze=None, outages=tuple(_outages(script.seconds, rng)))
    return camera


def _aiming(script: Script, rng: Random) -> Aiming:
    """It begins at any time before the first grab, and may go on through that."""
    start_t, zoom = rng.uniform(0, script.grabs[0].t), 1.4 ** rng.uniform(-0.7, 1)
    shift_px = rng.uniform(-120, 120), rng.uniform(-70, 70)
    return Aiming(start_t, start_t + rng.uniform(0.8, 2.5), zoom, shift_px, rng.uniform(-4, 4))


def _drags(script: Script, rng: Random) -> Iterator[Drag]:
    """A grabber drags it by 3 to 18 mm in every round: with the dive, or with an elbow while the cards are turned."""
    for grab in script.grabs:
        pile, along = script.seats[grab.seat].pile, rng.random()
        place = pile.x + along * (CENTRE.x - pile.x), pile.y + along * (CENTRE.y - pile.y)
        shift = cmath.rect(rng.uniform(3, 20), rng.uniform(0, math.tau))
        early_s = rng.choice((rng.uniform(0, 0.3), rng.uniform(0.3, 2.5)))
        yield Drag(grab.t - early_s, place, (shift.real, shift.imag), rng.uniform(130, 330))


def _glare(script: Script, rng: Random) -> Glare:
    """Near a place where some card is laid. It is from a third of a card to two cards wide."""
    track = rng.choice(script.card_paths).track
    laid = track.at(track.times[1])
    return Glare((rng.gauss(laid.x, 20), rng.gauss(laid.y, 20)), rng.uniform(25, 100), rng.uniform(0.7, 3))


def _outages(seconds: float, rng: Random) -> Iterator[Outage]:
    """As many are under two seconds as over, and some rounds between them are seen whole."""
    t = rng.uniform(2, 12)
    while t < seconds - 2:
        end_t = min(seconds - 1, t + _SHORTEST_GAP_S * (_LONGEST_GAP_S / _SHORTEST_GAP_S) ** rng.random())
        yield Outage(t, end_t, rng.choice(("missing", "black", "frozen")))
        t = end_t + rng.uniform(4, 22)
