"""The scene stage: steady the frame, take the light away, and compare it with the table as last seen."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from vision.observations import Point
from vision.perspective import CardShape
from vision.scene import masks
from vision.scene.background import Background
from vision.scene.change import Change
from vision.scene.cloth import Cloth
from vision.scene.denoise import ColourDenoiser, smooth_colours
from vision.scene.light import Light
from vision.scene.masks import Region
from vision.scene.motion import CameraMotion, have_one_view
from vision.scene.outdating import Outdating
from vision.scene.plane import Plane, area_round, fit_plane
from vision.scene.scene import Scene
from vision.scene.settings import SceneSettings
from vision.scene.settling import FRINGE_PX, settle
from vision.scene.slide import Slide
from vision.scene.steadied import UNMOVED, SteadiedFrame
from vision.scene.strays import Strays
from vision.scene.tones import image_of, tones_of
from vision.types import Array, Image

# Pixels of the map. Resampling smears the outermost two, and an arm that leaves the picture touches the next two.
_SMEARED_PX, _RIM_PX = 2, 2
_CREASE_PX = 2


class SceneModel:
    """Keeps the map of one table, and draws it anew when the camera has come to look at something else."""

    def __init__(self, settings: SceneSettings) -> None:
        self.strays = Strays()
        self._settings = settings
        self._drawn: tuple[Point, ...] = ()
        self._taps: tuple[Point, ...] = ()
        self._cards: deque[CardShape] = deque(maxlen=settings.plane_cards)
        self._middle: Array | None = None
        self._scene: Scene | None = None
        self._lost: tuple[float, SteadiedFrame] | None = None
        self._redraw = False
        self._unfitted = 0
        self._learned_t = self._settled_t = 0.0
        self._inside_of: Array | None = None
        self._pose = UNMOVED
        self._slide: Slide | None = None
        self._inside_and_rim: tuple[Array, Array]

    def set_view(self, play_area: Sequence[Point] | None, table_corners: Sequence[Point] | None) -> None:
        """Both are in fractions of the picture."""
        self._drawn, self._taps = tuple(play_area or ()), tuple(table_corners or ())
        if self._scene:
            self._scene = self._refitted(self._scene)
            self._inside_of = None

    def forget(self) -> None:
        """The next frame begins a new map."""
        self._scene = None

    def redraw(self) -> None:
        """The next frame begins a new map, of the `same_view` as the last."""
        self._redraw = True

    def see(self, t: float, frame: SteadiedFrame) -> Scene | None:
        """None while the frame does not show the table."""
        last = self._scene
        if last is None or last.frame.size_px != frame.size_px:
            return self._learn(t, frame, same_view=False)
        if self._redraw or self._looks_elsewhere(t, frame):
            return self._learn(t, frame, same_view=self._redraw or have_one_view(frame.small, last.frame.small))
        last.background.smooth(self._denoiser.radius_px)
        frame, image, tones = self._steadied(frame, last)
        inside, rim = self._inside(frame, last.area)
        light = self._light.follow(tones, last.background.tones, last.cover | ~inside)
        tones -= light
        change = last.background.compare(tones, inside)
        cover = (change.changed > 0) & inside
        if self._motion.lost or not self._is_our_table(cover, inside):
            self._lost = self._lost or (t, frame)
            return None
        self._denoiser.follow(image)
        # A crease in a sleeve, or the line between a head and its shoulders, passes for shade on the table.
        last.background.note(t, tones, inside & ~masks.closed(cover, _CREASE_PX))
        things = masks.regions(
            masks.closed(cover, self._settings.apart_px) | masks.grown(cover, 1), margin_px=FRINGE_PX
        )
        self._lost = None
        outdated = self._outdating.follow(t, frame, self._light.level, self._cloth.settled_px(t))
        self._scene = Scene(
            t,
            frame,
            last.plane,
            tones,
            light,
            inside,
            rim,
            cover,
            change,
            last.background,
            things,
            area=last.area,
            outdated=outdated,
        )
        return self._scene

    def measure(self, scene: Scene, cards: Iterable[CardShape], middle: Array | None = None) -> Scene:
        """The scene with a plane that allows for these cards too. The `middle` of play is kept once it is given."""
        self._middle = self._middle if middle is None else middle
        if self._rests_on_a_moving_card(scene):
            self._cards.clear()
            self._scene = scene = self._refitted(scene)
        for card in cards:
            self._cards.append(card)
            self._unfitted += 1
        # Each card matters at first, and little once there are many.
        if self._unfitted and (scene.plane.rival or 3 * self._unfitted >= len(self._cards) - self._unfitted):
            self._scene = scene = self._refitted(scene)
        return scene

    def settle(self, scene: Scene, in_play: Sequence[Region]) -> None:
        """Take into the background what has come to rest, unless it hides something that is `in_play`."""
        if abs(scene.t - self._settled_t) >= self._settings.settle_s / 3:
            self._settled_t = scene.t
            self.strays.follow(scene, in_play)
            settle(scene, in_play, self.strays, self._settings)

    def _rests_on_a_moving_card(self, scene: Scene) -> bool:
        """One frame cannot show that a card lies flat. By the measure of one that was being turned, no other is one."""
        if len(self._cards) != 1 or scene.first or scene.t - self._learned_t > self._settings.settle_s:
            return False
        return bool(Region.inside(self._cards[0].corners, scene.shape).of(scene.cover).any())

    def _steadied(self, frame: SteadiedFrame, last: Scene) -> tuple[SteadiedFrame, Image, Array]:
        """The frame with the camera's pose and the cloth's slide, its picture on the map, and the tones of that."""
        pose = self._motion.follow(frame.small, last.cover, self._cloth.slide)
        image, tones = self._on_map(frame := frame.at(pose, self._cloth.slide))
        if self._cloth.follow(frame.source.t, tones[0], last):
            image, tones = self._on_map(frame := frame.at(pose, self._cloth.slide))
        return frame, image, tones

    def _on_map(self, frame: SteadiedFrame) -> tuple[Image, Array]:
        image = frame.on_map()
        return image, tones_of(smooth_colours(image, self._denoiser.radius_px))

    def _is_our_table(self, cover: Array, inside: Array) -> bool:
        settings = self._settings
        return (
            abs(self._light.level) < settings.lost_light
            and masks.share(cover, inside) < settings.lost_cover_share
            and 2 * int(np.count_nonzero(inside)) > self._whole_px2
        )

    def _looks_elsewhere(self, t: float, frame: SteadiedFrame) -> bool:
        """Whether the camera has come to rest on some other view, which is worth learning."""
        if self._lost is None or t - self._lost[0] < self._settings.relearn_s:
            return False
        now, before = (tones_of(each.small)[0] for each in (frame, self._lost[1]))
        self._lost = (t, frame)
        moved = np.mean(np.abs(now - before) > 2 * self._settings.faint_step) > self._settings.stirring_share
        darkest, brightest = np.quantile(now, (0.002, 0.998))
        return not moved and brightest - darkest > self._settings.least_contrast

    def _learn(self, t: float, frame: SteadiedFrame, *, same_view: bool) -> Scene:
        self._denoiser = ColourDenoiser(frame.small)
        settings, shape, smoothed_px = self._settings, frame.small.shape[:2], self._denoiser.radius_px
        tones = tones_of(smooth_colours(frame.small, smoothed_px))
        self._lost = self._inside_of = self._middle = None
        self._redraw, self._learned_t = False, t
        self._cards.clear()
        self.strays.forget()
        nothing, background = np.zeros(shape, bool), Background(t, tones, settings, smoothed_px)
        self._motion = CameraMotion(lambda: image_of(background.tones), settings, lambda: background.noise)
        self._cloth = Cloth(shape, settings)
        self._light, self._outdating = Light(shape, settings), Outdating(frame, settings)
        plane, unchanged = Plane.guessed(shape, settings), Change.none(shape)
        scene = Scene(t, frame, plane, tones, 0 * tones, nothing, nothing, nothing, unchanged, background)
        scene = self._refitted(scene)
        inside, rim = self._inside(frame, scene.area)
        self._scene = replace(scene, inside=inside, rim=rim, first=True, same_view=same_view)
        return self._scene

    def _refitted(self, scene: Scene) -> Scene:
        taps = scene.frame.pointed(self._taps) if self._taps else None
        plane, self._unfitted = fit_plane(self._cards, taps, scene.shape, self._settings), 0
        if self._drawn:
            return replace(scene, plane=plane, area=scene.frame.pointed(self._drawn))
        return replace(scene, plane=plane, area=area_round(plane, self._cards, self._settings, self._middle))

    def _inside(self, frame: SteadiedFrame, area: Array | None) -> tuple[Array, Array]:
        """What is both in the picture and in a drawn play area, and the rim of that."""
        slid = frame.slide is not self._slide
        if self._inside_of is not None and frame.pose is self._pose and not slid:
            return self._inside_and_rim
        shape, self._pose, self._slide = frame.small.shape[:2], frame.pose, frame.slide
        corners = np.rint(frame.corners)
        if self._inside_of is None or slid or np.abs(corners - self._inside_of).max() >= _SMEARED_PX:
            self._inside_of = corners
            inside = np.pad(np.ones((shape[0] - 2, shape[1] - 2), bool), 1)
            if self._drawn and area is not None:
                inside &= masks.union([Region.inside(area, shape)], shape)
            self._whole_px2 = int(np.count_nonzero(inside))
            shown = masks.union([Region.inside(frame.border if frame.slide else corners, shape)], shape)
            inside = masks.shrunk(inside & shown, _SMEARED_PX - 1)
            self._inside_and_rim = inside, inside & ~masks.shrunk(inside, _RIM_PX)
        return self._inside_and_rim
