"""The numbers of the grab stage. Lengths are in card widths, of about 6 cm. A tone of 0.1 is a tenth more light."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GrabSettings:
    # Finding the diamond.
    radii: tuple[float, float] = (0.13, 1.3)
    """From a die to a diamond one and a half cards wide, seen from the side and with its shadow."""
    pointing_error: float = 0.4
    """How far a finger on a screen, or a typed fraction, is off."""
    middle_error: float = 1.8
    """How far from the picture's middle people stand it."""
    faintest: float = 0.012
    """In tones, against the table round it. Clear plastic on a white cloth shows by twice this, and noise by half."""
    table_share: float = 0.08
    """A colour that fills less of the table's middle than this belongs to a thing, and not to the cloth."""
    survey_s: float = 1.0
    """How often it is looked for afresh. Nobody notices a shorter wait."""
    any_object_s: float = 6.0
    """A sweep has left the middle by then, so what stands in its place is the diamond, even if it is another one."""

    # Watching its place.
    push_reach: float = 2.4
    """A touch can send it this far, some 15 cm. Farther than that it has been carried."""
    faint: float = 0.055
    """In tones. A diamond that stands out less can be put down without the map's showing it."""
    print_step: float = 0.1
    """In tones, between neighbours on the map. Most of a printed card varies by more, and most of a cloth by less."""
    touched_share: float = 0.2
    """Of its disc. Glints come and go on less than this."""
    rested_share: float = 0.3
    """Of a disc. A diamond that is pushed against a resting hand overlaps it by less, even from the side."""
    hidden_share: float = 0.5
    """Of its disc. With less changed, most of it still stands there."""
    free_share: tuple[float, float, float] = (0.55, 0.8, 0.95)
    """Of the border of its empty place, in plain view: beside a head, beside a hand, and with nobody there."""
    largest_area: float = 8.0
    """In square widths: the largest diamond seen from the side, with its shadow. More is an arm, or the light."""
    shadowed: float = 1.3
    """With the shadow at its foot, it is this many times as wide."""
    like_size: float = 2.0
    """Tipped over, or with another shadow, it looks at most this many times as wide or narrow."""
    like_contrast: float = 4.0
    """In any pose or shade it stands out at least this fraction as much. The edge of a shadow does far less."""
    like_colour: float = 0.2
    """In tones, beside half of its contrast with the table: how much its mean colour changes as it turns."""
    at_rest_s: float = 0.12
    """A diamond that is carried is never still for this long."""
    established_s: float = 0.3
    """A fingertip in the first frame does not stand so still for this long."""
    hand_by: float = 1.0
    """A hand this near to the empty place may only have pushed the diamond, and be hiding it."""
    patience_s: float = 0.33
    """A hand that has pushed it by mistake lets go within a reaction time or so."""
    lingering_s: float = 1.5
    """The longest wait while it is seen to stand beside a hand, or its place shows something else."""

    # Arms.
    hand_cards: tuple[float, float] = (0.3, 2.2)
    """Areas, in cards. Fingers that reach in over the rim are a hand; away from it, only what no two cards are."""
    bare_hand_cards: float = 1.3
    """What was a hand stays one down to this, while it moves or is on the diamond. Its sleeve may not show."""
    forearm: float = 7.0
    """From the diamond to the elbow. Beyond that an arm bends, and joins a body."""
    hand_length: float = 3.2
    """An arm that reaches farther past the diamond has its wrist or forearm over it, and cannot be gripping it."""
    shortest_arm: float = 1.2
    """Beyond the diamond's edge. What is shorter is its own shadow, or fingertips."""
    broadest_arm: float = 4.8
    """No sleeve is 29 cm thick, even near the camera. A head with its shoulders is."""
    hand_girth: tuple[float, float] = (2.4, 3.2)
    """A hand is thicker than the first only near the camera, and never than the second. A head is at least 15 cm."""
    head_hands: float = 1.6
    """A head is this many times as thick as a hand that is beside it."""
    inert_share: float = 0.4
    """Less of a thing than this flickers, or is stirred by a passing shadow. An arm that reaches moves more."""
    contact: float = 0.2
    """A fingertip is too thin and too blurred to be seen to its end."""
    dive_speed: float = 25.0
    """Widths a second, or 1.5 m/s: what a hand that has only just been seen may be doing."""
    start_speed: float = 2.0
    """Widths a second: the most that a hand at rest gets to by the next frame."""

    # The race.
    grip_s: float = 0.09
    """From above, fingertips reach the diamond this long before they close on it."""
    drop_s: float = 0.045
    """A diving hand drops a card width in this time. Seen from behind, it hides the diamond while still high."""
    least_error_s: float = 0.026
    """Fingers lead the grip by more for some players than for others. No frame rate makes up for that."""
    steady_s: float = 0.11
    """A hand keeps its speed for about this long. Across a longer step, only the frames' own times count."""
    unseen_s: float = 0.25
    """The longest last stretch, under a head or another hand, that is worked out from a hand's speed."""
    one_move_s: float = 0.7
    """A grab is one movement. A hand that stays longer was resting, and may have gripped at any time."""
    withdraw_s: float = 0.25
    """From the lift until the fingertips have left the place."""
