"""The end of the quick game: its last cards are down, and allow no grab."""

from redhanded.referee.counting import lay
from redhanded.referee.ledger import Ledger
from redhanded.referee.table import TableCard, counted, in_doubt

# The last cards of a quick game lie this long before it ends: time for a reading to firm up, or a late grab.
LAST_CARDS_S = 3.0
# Longer, when another reading of them would allow a grab.
DOUBTFUL_LAST_CARDS_S = 10.0


def end_the_game(ledger: Ledger, cards: tuple[TableCard, ...]) -> bool:
    if not ledger.start.quick or ledger.winners or len(cards) < sum(ledger.game.piles):
        return False
    return bool(lay(ledger.game, cards).winners(counted(cards)))


def have_lain_long_enough(cards: tuple[TableCard, ...], now: float) -> bool:
    lain_s = now - max(card.since_t for card in cards)
    return lain_s >= DOUBTFUL_LAST_CARDS_S or (lain_s >= LAST_CARDS_S and not in_doubt(cards))
