"""Turn what people say into a correction that the ledger can keep."""

from dataclasses import replace

from redhanded.referee.calls import seat_of
from redhanded.referee.inputs import Amend, Claim, InputError, SetCard, SetPile
from redhanded.referee.ledger import Ledger, lay
from redhanded.referee.table import TableCard


def completed(
    change: Amend | SetCard | Claim | SetPile, ledger: Ledger, table: tuple[TableCard, ...]
) -> Amend | SetCard | Claim | SetPile:
    """The change with whatever depends on this moment filled in. `table` is the cards not yet collected."""
    match change:
        case SetPile():
            face_up = lay(replace(ledger.game, piles=(len(table),) * len(ledger.start.players)), table).face_up
            on_table = face_up[seat_of(ledger.start, change.player)]
            return replace(change, face_up=0 if change.heap else on_table)
        case SetCard():
            return _completed_card(change, ledger, table)
        case Claim():
            _check_ids(change.ids, ledger.call(change.grab).cards)
        case Amend(player=None, verdict=None, void=None, cards=None):
            raise InputError("That correction changes nothing.")
    return change


def _completed_card(change: SetCard, ledger: Ledger, table: tuple[TableCard, ...]) -> SetCard:
    on_table = ledger.collecting.number if ledger.collecting else len(ledger.calls) + 1
    grab = on_table if change.grab is None else change.grab
    cards = table if grab == on_table else ledger.call(grab).cards
    if change.id is not None:
        _check_ids((change.id,), cards)
        return replace(change, grab=grab)
    if change.card is None:
        raise InputError("Say which card was missed.")
    # Everyone turns at the same moment, so a missed card is most likely that of whoever has turned the fewest.
    laid = lay(ledger.game, cards)
    fewest = min(range(len(laid.piles)), key=lambda seat: (not ledger.game.piles[seat], laid.face_up[seat]))
    # The camera's ids are never negative.
    added_id = min([0, *(card.id for card in cards)]) - 1
    return replace(change, grab=grab, id=added_id, player=change.player or ledger.start.players[fewest])


def _check_ids(ids: tuple[int, ...], cards: tuple[TableCard, ...]) -> None:
    if not set(ids) <= {card.id for card in cards}:
        raise InputError("That card is not on this table.")
