"""Turn what people say into a correction that the ledger can keep."""

from dataclasses import replace

from redhanded.referee.calls import Call
from redhanded.referee.checks import check_cards
from redhanded.referee.events import Recount
from redhanded.referee.inputs import Amend, Change, Claim, Finish, InputError, Join, MissedGrab, SetCard, SetPile
from redhanded.referee.ledger import Ledger, Phase
from redhanded.referee.lineup import checked_names, seat_of
from redhanded.referee.table import TableCard, counted
from rules import Verdict, judge


def completed(change: Change, ledger: Ledger, table: tuple[TableCard, ...]) -> Change | None:
    """The change with whatever depends on this moment filled in; None if it only says what stands already.

    `table` is the cards not yet collected.
    """
    match change:
        case SetPile():
            on_table = sum(card.seat == seat_of(ledger.start, change.player) for card in table if card.card)
            return replace(change, face_up=0 if change.heap else on_table)
        case SetCard():
            return _completed_card(change, ledger, table)
        case Claim():
            _check_ids(change.ids, ledger.call(change.grab).cards)
        case Amend(player=None, verdict=None, void=None, cards=None, turns=None):
            raise InputError("That correction changes nothing.")
        case Amend() if change.verdict:
            return _completed_verdict(change, ledger.call(change.grab))
        case Join():
            return replace(change, player=checked_names((*ledger.start.players, change.player), InputError)[-1])
        case Finish() if ledger.phase is Phase.OVER:
            raise InputError("The game is over already.")
    return change


def missed_as_answer(told: MissedGrab, t: float, ledger: Ledger, table: tuple[TableCard, ...]) -> Amend | None:
    """A missed grab answers the question about a table cleared unseen, unless it is plainly about the next one."""
    last = ledger.calls[-1] if ledger.calls else None
    asked = last and last.unclaimed and not last.void and last.run == ledger.run
    if last and asked and (t <= last.t or not judge(counted(table)).verdict.good):
        return Amend(last.number, told.player, cards=told.cards, by=told.by, unseen=told.unseen)
    return None


def check_missed(told: MissedGrab, cards: tuple[TableCard, ...], ledger: Ledger, *, blind: bool) -> None:
    if told.player is not None:
        seat_of(ledger.start, told.player)
    check_cards(ledger.start, cards, told.unseen)
    if ledger.collecting:
        raise InputError("That grab has been called already: correct it instead.")
    if ledger.finished_early:
        raise InputError("The game is over already.")
    if ledger.phase is Phase.OVER and not ledger.start.quick:
        raise InputError("The game is over: correct a pile if it should go on.")
    if not blind and not counted(cards):
        raise InputError("There are no face-up cards for that grab to be about.")


def check_between_rounds(ledger: Ledger, table: tuple[TableCard, ...]) -> None:
    if ledger.phase is Phase.OVER:
        raise InputError("The game is over already.")
    if ledger.collecting or any(card.card for card in table):
        raise InputError("Players can join or leave only between rounds, when no card is face up.")


def recount(ledger: Ledger, number: int | None, t: float) -> Recount:
    """How things stand after a change, which may have been to the grab of this `number`."""
    counts = Recount(
        t=t, piles=ledger.piles, heaps=ledger.heaps, provisional=ledger.provisional, winners=ledger.winners
    )
    if number is None or number > len(ledger.calls):
        return counts
    call = ledger.call(number)
    return replace(counts, grab=number, player=call.player, verdict=call.verdict, void=call.void)


def _completed_verdict(change: Amend, call: Call) -> Amend | None:
    """A verdict that the cards give anyway is no ruling: it must not stand against later corrections of those cards."""
    rest = replace(change, verdict=None)
    if change.verdict is Verdict.UNSURE:
        return change  # For the ledger to refuse.
    if change.verdict is call.verdict and rest == Amend(change.grab, by=change.by):
        return None
    by_the_cards = replace(call.changed(rest), ruled=None).verdict is change.verdict
    return replace(change, by_the_cards=by_the_cards)


def _completed_card(change: SetCard, ledger: Ledger, table: tuple[TableCard, ...]) -> SetCard:
    on_table = ledger.collecting.number if ledger.collecting else len(ledger.calls) + 1
    grab = on_table if change.grab is None else change.grab
    cards = table if grab == on_table else ledger.call(grab).cards
    players = (ledger.start if grab == on_table else ledger.call(grab).start).players
    if change.id is not None:
        _check_ids((change.id,), cards)
        return replace(change, grab=grab)
    if change.card is None:
        raise InputError("Say which card was missed.")
    # Everyone turns at the same moment, so a missed card is most likely that of whoever has turned the fewest.
    turned = [players[card.seat] for card in cards if card.card and not card.late]
    fewest = min(players, key=lambda player: (ledger.piles.get(player) == 0, turned.count(player)))
    owners = [players[card.seat] for card in cards if card.late and card.card == change.card]
    # The camera's ids are never negative.
    added_id = min([0, *(card.id for card in cards)]) - 1
    return replace(change, grab=grab, id=added_id, player=change.player or [*owners, fewest][0])


def _check_ids(ids: tuple[int, ...], cards: tuple[TableCard, ...]) -> None:
    if not set(ids) <= {card.id for card in cards}:
        raise InputError("That card is not on this table.")
