"""The numbers of the tracking stage. Lengths are in card widths."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrackingSettings:
    late_s: float = 0.7
    """A card that was being turned at the touch has landed by so long after the lift is noticed."""
    turn_s: float = 1.5
    """The cards of one turn land within this time. What lay there sooner was put down between two rounds."""
    whole: float = 0.85
    """With less of a card in view, a finger may hide one of three symbols."""
    clearer: float = 0.12
    """A reading gives way to one that saw this much more of the card, which is about half a symbol."""
    pooled_readings: int = 6
    """Readings of one card share most of their errors, so more would add nothing."""
    nudged: float = 0.12
    """Two outlines of a card that has not moved agree better than this."""
    gone_s: float = 0.5
    """A card that slides from its place is seen in its new one within this time."""
    dragged_s: float = 3.0
    """While a hand is busy by its empty place, it may be under that hand for this long."""
    returns_s: float = 4.0
    """A card that is picked up to be shown is back by then. A sweep and a new turn take longer."""
    carrying_speed: float = 25.0
    """Widths a second, or 1.5 m/s: no hand takes a card from one place to another faster."""
    twin_reach: float = 4.0
    """A card is not pushed farther than this while its old place stays hidden under the same arm."""
    twin_s: float = 2.0
    """By then that arm has gone, or is resting, and the card is the second copy of its face."""
    next_card_reach: float = 2.6
    """A card is laid beside the earlier ones or the pile: within a card's length and a hand's gap."""
    pile_reach: float = 4.0
    """Nobody lays a card within two cards of another's pile while their own is twice as far away."""
    seat_reach: tuple[float, float] = (2.0, 7.0)
    """From the middle: where a seat lays its cards, while none of them nor its pile is known."""
    card_room: float = 0.8
    """A card's middle is at least this far from another's. Seen table within half of this rules one out."""
