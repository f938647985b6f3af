"""The ways in which a real table is harder than a tidy one. Any of them can be mixed."""

from enum import StrEnum


class Condition(StrEnum):
    EDGE = "edge"
    MIRRORED = "mirrored"
    RESTING_HANDS = "resting-hands"
    FIDGETING = "fidgeting"
    DARK_SLEEVES = "dark-sleeves"
    HEADS = "heads"
    BODY_SHADOWS = "body-shadows"
    ARM_AT_START = "arm-at-start"
    CLUTTER = "clutter"
    SWAY = "sway"
    BANDS = "bands"
    LAMP = "lamp"
    SLOW_LIFTS = "slow-lifts"
    FAST_LIFTS = "fast-lifts"
    PASS = "pass"
    TOUCH = "touch"
    PUSH = "push"
    TIP_OVER = "tip-over"
    BIG_DIAMOND = "big-diamond"
    SMALL_DIAMOND = "small-diamond"
    CLEAR_DIAMOND = "clear-diamond"
    GAPS = "gaps"
    EVENING = "evening"
    CROPPED = "cropped"
    COASTER = "coaster"
    AIMING = "aiming"
    SHOWING = "showing"
    HEAPING = "heaping"
    LOOSE_CLOTH = "loose-cloth"
    GLARE = "glare"


HELD_OUT_MIX = frozenset(
    {Condition.MIRRORED, Condition.HEADS, Condition.SWAY, Condition.SMALL_DIAMOND, Condition.CLEAR_DIAMOND}
)
"""Drawn by lot, and only for measuring: tune nothing on it."""
