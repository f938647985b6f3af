"""The numbers for pacing, for looking at cards and for advice. Lengths are in card widths, and areas in cards."""

from dataclasses import dataclass, field

from vision.grab.settings import GrabSettings
from vision.scene import SceneSettings
from vision.tracking.settings import TrackingSettings


@dataclass(frozen=True)
class SpottingSettings:
    alone_s: float = 0.05
    """A thing that lies alone and has not moved between two frames has landed."""
    beside_hand_s: float = 0.2
    """A sleeve that slides along itself seems still for a moment, so what touches other cover waits this long."""
    grab_s: float = 0.5
    """A grabbing arm stands still for less than this. Searching it meanwhile would only hold up the call."""
    retry_s: float = 0.2
    """Before a card-sized thing that was not outlined is looked at again. Each wait is twice the last."""
    least_area: tuple[float, float] = (0.12, 0.4)
    """Alone, one symbol on paper of the table's colour; beside a hand, the least of a card that can be read."""
    card_area: tuple[float, float] = (0.55, 1.7)
    """All cards are one size. Half a card, or two together, are outside this even if the plane is somewhat off."""
    card_solidity: float = 0.93
    """A card of any shape fills its convex hull, but for a ragged pixel or two. A hand has a wrist and fingers."""
    untouched: float = 0.93
    """Of a card in view. With less, a finger is on it, and on a small card that can hide just one symbol."""
    countable_area: float = 0.75
    """An outline of less than this can have left out one of three symbols."""
    faintest_print: float = 0.08
    """In tones, across three pixels of a close-up: a pale, hatched symbol on white."""
    least_print: float = 0.05
    """The area that the edges of one small symbol take. Skin, a plain sleeve and a bared table show less."""
    findable_px: int = 40
    """The width of the smallest cards that the finder is trained on."""
    margin: float = 1.0
    """Round a change: room for the rest of a card, and for some table."""
    changed_share: float = 0.15
    """Of a card's telling pixels. Noise and a neighbour's shadow change fewer."""
    moving_share: float = 0.4
    """Of an outline. Fingers move over less than this, so with more it is the card that moves."""
    bare_share: float = 0.75
    """Of a card's telling pixels, showing what lay beneath. No hand mimics so much of it by chance."""
    telling: float = 0.12
    """In tones. A pixel that differs less from what lay beneath does not show whether the card is there."""
    cut_likeness: float = 0.84
    """A card of which three fifths show is more like its example than this. The gaps between fingers are less so."""
    sliver_contrast: float = 0.2
    """In tones. The edge of a card at the rim is stronger than this, on any table but one of its own colour."""
    sliver_solidity: float = 0.75
    """Ragged pixels and print take a fifth off such a piece's hull. The gaps between fingers take more."""
    sliver_s: float = 1.0
    """The edge of a sleeve at the rim seldom lies still for so long."""
    history_s: float = 2.0
    """How far back a landing is looked for. A card that is hidden for longer gets a wide span."""
    rereads: int = 5
    """A doubtful card is read again so often, after waits that double from `retry_s`."""
    kept_views: int = 120
    """Twice the deck: the page shows the cards of the last few rounds."""


@dataclass(frozen=True)
class AdviceSettings:
    every_s: tuple[float, float] = (1.0, 0.5)
    """The light and the lens change slowly. They are judged more often while a fault seems to come or go."""
    lasting_s: float = 1.5
    """A fault must hold this long to be told, and be absent this long to be taken back. An arm passes sooner."""
    dimmest_white: int = 72
    """The grey level of the brightest things. Below it, colours differ by a few levels and video merges them."""
    burnt_share: float = 0.3
    """Of the picture. Glare and a window are less; with more, the cards have lost their colours."""
    glare_s: float = 20.0
    """Glare shows only while a card lies in it, so it is still told between rounds, until a card is read there."""
    grain: float = 0.012
    """Noise on the map over the brightest things. The frame's own is six times that, and breaks thin symbols."""
    widest_edge: float = 0.125
    """Edges wider than this smear a card's symbols together."""
    narrowest_card_px: int = 36
    """The finder is trained from 40 px, and its estimate of a width is good to a tenth."""
    flattest_deg: float = 62.0
    """The finder is trained up to 60°, and the estimate of the tilt is good to about two."""
    longest_frame_s: float = 0.125
    """At under 8 frames a second a whole dive fits between two."""
    recent_cards: int = 6
    """The landings that a wrong deck is judged by: one turn of a full table."""
    sweep_s: float = 3.5
    """A card that lands this long after a lift is of the next round, which is being played without the diamond."""


@dataclass(frozen=True)
class PaceSettings:
    step_s: tuple[float, float] = (0.125, 0.09)
    """Between looks, from above and from the edge, where arms cross. With half as long again, more races are asked."""
    sweep_step_s: tuple[float, float] = (0.32, 0.18)
    """The same while the diamond is away and nobody can grab. With longer from the edge, its return can be missed."""
    overdue_s: float = 0.027
    """A look may come this much after its step. With a slower camera it is taken a frame early instead."""
    guarded: float = 1.0
    """Round the diamond. A hand that is farther off at one look has a frame or more to go, so its speed is seen."""
    quiet_step_s: tuple[float, float] = (0.45, 1.4)
    """While the table is clear and the picture stays the same, looks only follow the light, and grow this rare."""
    stir_levels: int = 8
    """Grey levels of a shrunk picture: well above its noise, and less than any fingertip makes."""
    swing_s: float = 0.09
    """An arm in full swing covers or bares a card's area within this time."""
    longest_stall_s: float = 2.5
    """Identical frames for longer than this are a still scene without noise, and not a camera that has stalled."""


@dataclass(frozen=True)
class WatchSettings:
    scene: SceneSettings = field(default_factory=SceneSettings)
    spotting: SpottingSettings = field(default_factory=SpottingSettings)
    tracking: TrackingSettings = field(default_factory=TrackingSettings)
    grab: GrabSettings = field(default_factory=GrabSettings)
    advice: AdviceSettings = field(default_factory=AdviceSettings)
    pace: PaceSettings = field(default_factory=PaceSettings)
