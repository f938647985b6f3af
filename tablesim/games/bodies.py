"""People as capsules: arms with an elbow and fingers that bend, heads that lean in, and bodies round the table."""

import math
from dataclasses import dataclass
from itertools import pairwise

from tablesim.games.appearance import Bgr
from tablesim.games.capsules import Body, Capsule, Point3
from tablesim.games.layout import CENTRE, distance, towards
from tablesim.games.track import TablePose

HEAD_HEIGHT = 240.0
"""Of the middle of a head that peers at the cards: about 20 cm."""

_SHOULDER_HEIGHT = 250.0
_FOREARM = 300.0
_FINGERS = ((-27, 8, -0.2, 62), (-9, 15, -0.05, 73), (10, 13, 0.08, 68), (27, 4, 0.27, 53))
"""Each knuckle's place aside and ahead, the finger's spread in radians, and its length."""
_FINGER_RADIUS = 8.0
_FOLDS = (1.0, 0.9, 1.04, 0.93, 1.0, 0.88)
"""The shade of each stretch of a sleeve, from the cuff up."""
_HAIR: tuple[Bgr, ...] = ((26, 28, 34), (40, 66, 104), (96, 158, 196), (30, 44, 66), (164, 166, 170), (36, 76, 150))
_VEST: Bgr = (170, 160, 150)


@dataclass(frozen=True)
class PlayerBody:
    seat: int
    shoulder: TablePose
    skin: Bgr
    sleeve: Bgr | None
    elbow_rad: float

    def arm(self, hand: TablePose, *, other: bool = False) -> Body:
        """The higher the hand, the further off and softer its shadow."""
        side = math.copysign(1, self.elbow_rad) * (-1 if other else 1)
        reach = distance(hand, self.shoulder)
        # An arm that is drawn in has to fold; one at full stretch is nearly straight.
        bend_rad = side * (abs(self.elbow_rad) + 0.8 * max(0.0, 1 - reach / _FOREARM))
        straight_rad = math.atan2(hand.x - self.shoulder.x, self.shoulder.y - hand.y)
        capsules, wrist = self._hand(hand, straight_rad - bend_rad / 2, side)
        length, forearm_rad = min(_FOREARM, 0.6 * reach), straight_rad - bend_rad
        elbow = (wrist[0] - length * math.sin(forearm_rad), wrist[1] + length * math.cos(forearm_rad), wrist[2] + 45)
        shoulder = (self.shoulder.x, self.shoulder.y, _SHOULDER_HEIGHT)
        joints = [_between(wrist, elbow, share) for share in (0, 0.3, 0.55, 0.8)]
        joints += [_between(elbow, shoulder, share) for share in (0, 0.5, 1)]
        for index, (start, end) in enumerate(pairwise(joints)):
            if self.sleeve is None or index == 0:
                capsules.append(Capsule(start, end, 26 + 3.5 * index, self.skin))
            else:
                capsules.append(Capsule(start, end, 34 + 3 * index, _shaded(self.sleeve, _FOLDS[index])))
        return Body(capsules, penumbra=12 + 0.15 * hand.height)

    def arm_shadow(self, hand: TablePose) -> Body:
        return self.arm(hand)._replace(shadow=0.42, penumbra=36, visible=False, detail=4)

    def leaning(self, head: Point3) -> Body:
        """A head over the table, with the neck and shoulders behind it."""
        at = TablePose(head[0], head[1])
        nape, back, crown = (towards(at, self.shoulder, length) for length in (110, 235, -22))
        across = ((back.y - at.y) * 0.5, (at.x - back.x) * 0.5)
        left, right = ((back.x + side * across[0], back.y + side * across[1], head[2] - 40) for side in (-1, 1))
        hips = towards(back, at, -500)
        hair = _HAIR[self.seat]
        capsules = [
            Capsule((back.x, back.y, head[2] - 60), (hips.x, hips.y, 60), 125, self._shirt),
            Capsule(left, right, 85, self._shirt),
            Capsule(head, (nape.x, nape.y, head[2] - 20), 46, self.skin),
            Capsule(head, (crown.x, crown.y, head[2] - 25), 72, self.skin),
            Capsule(head, _between(head, (nape.x, nape.y, head[2] + 40), 0.2), 82, hair),
        ]
        for lock, (x, y) in enumerate([(-40, -22), (8, -44), (42, 4), (-6, 40), (-34, 26)]):
            tip = (head[0] + x, head[1] + y, head[2] + 30)
            capsules.append(Capsule((head[0], head[1], head[2] + 45), tip, 13, _shaded(hair, 0.8 + 0.13 * lock)))
        return Body(capsules, shadow=0.3, penumbra=70, detail=4)

    def body_shadow(self, head: TablePose) -> Body:
        """Flat on the table, and half as large again as its owner."""
        wider = [
            Capsule((*start[:2], 0), (*end[:2], 0), 1.5 * radius, bgr)
            for start, end, radius, bgr in self.leaning((head.x, head.y, 0)).capsules
        ]
        return Body(wider, shadow=0.55, penumbra=90, visible=False, detail=8)

    def seated(self, t: float) -> Body:
        """Never quite still."""
        at = towards(self.shoulder, CENTRE, -70).moved(22 * math.sin(0.9 * t + 2 * self.seat), 0)
        return _upright(at, -60, self._shirt, self.skin, _HAIR[self.seat])

    @property
    def _shirt(self) -> Bgr:
        return self.sleeve or _VEST

    def _hand(self, hand: TablePose, pointing_rad: float, side: float) -> tuple[list[Capsule], Point3]:
        """Its capsules, and the wrist."""
        cos, sin, grip = math.cos(pointing_rad), math.sin(pointing_rad), hand.grip

        def point(aside: float, ahead: float, up: float = 0.0) -> Point3:
            aside *= side
            return hand.x + aside * cos + ahead * sin, hand.y + aside * sin - ahead * cos, max(6, hand.height + up)

        chains = [[point(-26, -58), point(-52 + 10 * grip, -28, -6), point(-70 + 29 * grip, 2 + 6 * grip, -20 * grip)]]
        for aside, ahead, spread_rad, length in _FINGERS:
            chain, flat, up, angle = [point(aside, ahead)], 0.0, 0.0, spread_rad * (1 - 0.8 * grip)
            for share, droop_rad in ((0.55, 0.9 * grip), (0.45, 0.15 + 1.6 * grip)):
                flat, up = flat + share * length * math.cos(droop_rad), up - share * length * math.sin(droop_rad)
                chain.append(point(aside + flat * math.sin(angle), ahead + flat * math.cos(angle), up))
            chains.append(chain)
        capsules = [Capsule(*bone, _FINGER_RADIUS, self.skin) for chain in chains for bone in pairwise(chain)]
        capsules += [Capsule(point(aside, -4), point(aside / 2, -66, 6), 23, self.skin) for aside in (-15, 15)]
        return capsules, point(0, -88, 8)


def passer_by(t: float, seed: int) -> Body:
    """Someone who is not playing walks to and fro behind the far players."""
    at = TablePose(CENTRE.x + 2400 * math.sin(0.3 * t + seed), -900)
    return _upright(at, -700, (90 + seed % 5 * 30, 80, 150), (112, 152, 205), _HAIR[seed % len(_HAIR)])


def _upright(at: TablePose, lowest: float, shirt: Bgr, skin: Bgr, hair: Bgr) -> Body:
    def stick(aside: float, low: float, high: float, radius: float, bgr: Bgr) -> Capsule:
        return Capsule((at.x + aside, at.y, low), (at.x + aside, at.y, high), radius, bgr)

    trunk = [stick(-55, lowest, 200, 110, shirt), stick(55, lowest, 200, 110, _shaded(shirt, 0.92))]
    return Body([*trunk, stick(0, 450, 470, 88, hair), stick(0, 370, 420, 74, skin)], shadow=0, detail=4)


def _between(start: Point3, end: Point3, share: float) -> Point3:
    x, y, height = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y, height


def _shaded(bgr: Bgr, shade: float) -> Bgr:
    return bgr[0] * shade, bgr[1] * shade, bgr[2] * shade
