"""Which card is which, and what has become of each. It sees no pixel and runs no model."""

from vision.tracking.identity import SAME_PLACE, apart, may_be_alike, same_cards

__all__ = ["SAME_PLACE", "apart", "may_be_alike", "same_cards"]
