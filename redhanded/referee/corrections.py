"""Turn what people say into a correction that the ledger can keep."""

from dataclasses import replace

from redhanded.referee.calls import seat_of
from redhanded.referee.counting import lay
from redhanded.referee.events import Grab, Recount
from redhanded.referee.inputs import Amend, Change, Claim, InputError, MissedGrab, SetCard, SetPile
from redhanded.referee.ledger import Ledger, Phase, check_cards
from redhanded.referee.table import TableCard, counted
from rules import judge


def completed(change: Change, ledger: Ledger, table: tuple[TableCard, ...]) -> Change:
    """The change with whatever depends on this moment filled in. `table` is the cards not yet collected."""
    match change:
        case SetPile():
            on_table = sum(card.seat == seat_of(ledger.start, change.player) for card in table if card.card)
            return replace(change, face_up=0 if change.heap else on_table)
        case SetCard():
            return _completed_card(change, ledger, table)
        case Claim():
            _check_ids(change.ids, ledger.call(change.grab).cards)
        case Amend(player=None, verdict=None, void=None, cards=None):
            raise InputError("That correction changes nothing.")
    return change


def missed_as_answer(told: MissedGrab, t: float, ledger: Ledger, table: tuple[TableCard, ...]) -> Amend | None:
    """A missed grab answers the question about a table cleared unseen, unless it is plainly about the next one."""
    last = ledger.calls[-1] if ledger.calls else None
    if last and last.unclaimed and not last.void and (t <= last.t or not judge(counted(table)).verdict.good):
        return Amend(last.number, told.player, cards=told.cards, by=told.by)
    return None


def check_missed(told: MissedGrab, cards: tuple[TableCard, ...], ledger: Ledger) -> None:
    if told.player is not None:
        seat_of(ledger.start, told.player)
    check_cards(ledger.start, cards)
    if ledger.collecting:
        raise InputError("That grab has been called already: correct it instead.")
    if ledger.phase is Phase.OVER and not ledger.start.quick:
        raise InputError("The game is over: correct a pile if it should go on.")
    if not counted(cards):
        raise InputError("There are no face-up cards for that grab to be about.")


def recount(ledger: Ledger, change: Change | Grab | None, t: float) -> Recount:
    """How things stand now that `change` has been made or undone."""
    counts = Recount(
        t=t, piles=ledger.piles, heaps=ledger.heaps, provisional=ledger.provisional, winners=ledger.winners
    )
    number = change.number if isinstance(change, Grab) else getattr(change, "grab", None)
    if number is None or number > len(ledger.calls):
        return counts
    call = ledger.call(number)
    return replace(counts, grab=number, player=call.player, verdict=call.verdict, void=call.void)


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
