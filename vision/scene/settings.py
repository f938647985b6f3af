"""The numbers of the scene stage. Lengths are in card widths. A tone is a logarithm, so 0.1 is a tenth more light."""

from dataclasses import dataclass

from vision.perspective import CARDS_ACROSS, USUAL_FOCAL


@dataclass(frozen=True)
class SceneSettings:
    map_px: int = 320
    """The map's long side. A finger is then 3 px wide, the least that survives noise and blur."""
    cards_across: float = CARDS_ACROSS

    # Missing frames.
    gap_s: float = 0.25
    """A hand can come, take the diamond and go in little more than this."""
    gap_frames: float = 2.5
    """A slow camera's usual spacing is no gap, nor is one dropped frame."""

    # The camera's motion.
    landmarks: int = 80
    """Enough for some to be left when arms hide half of them."""
    fewest_landmarks: int = 6
    """Fewer than this may all belong to one sliding card."""
    landmark_spread: float = 0.3
    """Of the picture's long side. Landmarks that move together within less are an arm or a sweep."""
    landmark_error_px: float = 0.4
    """On the map. Optical flow is good to a tenth of a pixel, and compression adds as much again."""
    still_px: float = 0.12
    """On the map. A smaller motion is within the estimate's own noise."""
    renew_share: float = 0.7
    """Cards come and go, so landmarks are chosen anew when fewer than this share are still found."""
    lost_share: float = 0.12
    """Arms never hide so many that only this share is left: the camera looks elsewhere."""

    # A cloth that slides.
    fewest_slid: int = 8
    """Tiles of half a card's width. An arm's edge fits fewer by chance."""
    slid_spread: float = 0.2
    """Of the picture's long side: over three cards. Things that move together within less have been pushed."""
    kept_pattern: float = 0.3
    """A slide changes the strength of a tile's pattern by less than this share. An arm or a card has its own."""
    slide_trial_s: float = 1.0
    """An arm that has begun to draw back has left its place by then."""
    lost_witnesses: float = 0.7
    """Of the tiles that showed a slide. The arms that come for the diamond hide fewer."""

    # Light and cover.
    stir_step: float = 0.03
    """Beyond noise. A hand of the table's own colour changes more than this at its edges."""
    faint_step: float = 0.12
    """Daylight drifts by less than this while the background follows it. More is a shadow or a thing."""
    misalignment: float = 0.25
    """Steadying and resampling leave edges off by this share of the contrast across three pixels."""
    deepest_band: float = 0.3
    """Mains flicker darkens rows by a tenth or so, and the background may have been learned in another phase."""
    motion_step: float = 0.06
    """From one frame to the next. Less is noise, or a shadow's slow drift."""

    # What joins the background.
    adapt_s: float = 0.6
    """Slower than any hand, and quicker than daylight or a body's shadow."""
    drift_step: float = 0.004
    """The most that the light is followed at a time. Daylight is that slow, and a body's shadow leaves first."""
    apart_px: int = 4
    """On the map. Pieces of cover closer than twice this are one thing: a patterned sleeve, or a card's symbols."""
    settle_s: float = 0.5
    """A living hand is seldom wholly still for so long. What is, and lies alone, has been put down."""
    largest_loose_cards: float = 2.5
    """A cup or a phone is smaller than this many cards; a head or a forearm is larger, and must wait longer."""
    least_stray_cards: float = 0.1
    """One symbol, which is all that shows of a card of the table's colour. Less is a crumb."""
    likely_cards: tuple[float, float] = (0.4, 1.7)
    """A card covers an area between these: its symbols if it has the table's colour, and its shadow too if not."""
    flicker_share: float = 0.03
    """Of a thing that lies still. Glints and compression stir this much of it."""
    furniture_s: float = 20.0
    """Nobody holds still this long: it is a box or a bottle."""
    buried_s: float = 60.0
    """Whatever lies on a card or the diamond for longer than a round lasts has taken it out of play."""

    # A picture that is not of our table.
    lost_cover_share: float = 0.6
    """Six players' arms and a head hide less than this."""
    lost_light: float = 1.3
    """Beyond a change of nearly four times, the remembered colours no longer hold."""
    stirring_share: float = 0.2
    """Of the picture. Arms change less than this in a second; a camera that is still being moved changes more."""
    relearn_s: float = 1.0
    """Someone who adjusts the camera has let go of it after this long."""
    least_contrast: float = 0.35
    """Any table with cards or piles on it spans more tones than this; a covered lens does not."""

    # A picture that is better than the map.
    aimed_share: float = 0.03
    """Of the picture's long side: about half a card. Sway and knocks move its corners less."""
    brighter: float = 0.6
    """With twice the light, the dark parts of the table show what they did not. Exposure hunts by less."""
    burnt_share: float = 0.02
    """Of the picture. Glints and the white of a few piles are less."""
    less_burnt: float = 0.2
    """With so much less light, what was burnt out has a pattern."""

    # The plane.
    plane_cards: int = 24
    """The latest outlines that it is fitted to: about two rounds."""
    usual_focal: float = USUAL_FOCAL
    overhead_deg: float = 25.0
    """Up to this tilt the picture shows little but the table, and all of it is play."""
    area_margins: tuple[float, float] = (2.0, 5.0)
    """Beyond the farthest card, where faces begin; and to the sides and the front, where only new cards land."""

    # Seats.
    clearly_nearer: float = 1.5
    """A direction is nobody's unless the next seat is this many times as far off. Either hand may reach."""
    elbow_height: float = 1.5
    """An elbow is up to 9 cm above the table, which a tilted camera shows as farther away."""
