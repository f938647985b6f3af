"""Whether an event fits the game before it. Each check raises `InputError`, for a tap and for a damaged log alike."""

from collections.abc import Iterable, Sequence

from redhanded.referee.calls import Call
from redhanded.referee.events import Start
from redhanded.referee.inputs import Amend, Change, Claim, Finish, InputError, Join, Leave, SetCard, SetPile
from redhanded.referee.lineup import reseated, seat_of
from redhanded.referee.table import TableCard
from rules import FACE_NAMED, FULL_DECK, Verdict
from rules.doubt import UnseenCard


def check_change(change: Change, start: Start, calls: Sequence[Call]) -> None:
    if isinstance(change, Join | Leave):
        reseated(start, change)
    elif isinstance(change, SetPile):
        seat_of(start, change.player)
        if not 0 <= change.count <= len(FULL_DECK) or not 0 <= change.face_up <= len(FULL_DECK):
            raise InputError("A pile holds from 0 to {limit} cards.", limit=len(FULL_DECK))
        if change.heap and not start.quick:
            raise InputError("Only the quick game has heaps.")
    elif not isinstance(change, Finish):
        in_play = isinstance(change, SetCard) and change.grab == len(calls) + 1
        _check_about_a_call(change, start if in_play else numbered(calls, change.grab).start)


def _check_about_a_call(change: Amend | SetCard | Claim, start: Start) -> None:
    if not isinstance(change, Claim) and change.player is not None:
        seat_of(start, change.player)
    if isinstance(change, SetCard):
        if change.id is None:
            raise InputError("A correction of a card must say which card it means.")
        _check_names([change.card])
    if isinstance(change, Amend):
        check_cards(start, change.cards or (), change.unseen)
        if change.verdict is Verdict.UNSURE:
            raise InputError("A verdict can be corrected to theft, arrest or false-alarm.")
        if change.turns is not None and not start.no_camera:
            raise InputError("The camera counts the cards of this game: correct a card or a pile instead.")
        if change.turns is not None and not 1 <= change.turns <= len(FULL_DECK):
            raise InputError("A player turns from 1 to {limit} cards in a round.", limit=len(FULL_DECK))


def check_cards(start: Start, cards: Sequence[TableCard], unseen: Sequence[UnseenCard] = ()) -> None:
    seats = [card.seat for card in cards] + [card.seat for card in unseen]
    if any(not 0 <= seat < len(start.players) for seat in seats):
        raise InputError("A card belongs to a seat that this game does not have.")
    _check_names(name for card in cards for name in card.plausible)


def numbered(calls: Sequence[Call], number: int | None) -> Call:
    if number is None or not 1 <= number <= len(calls):
        raise InputError("This game has no grab {number}.", number=number)
    return calls[number - 1]


def _check_names(names: Iterable[str | None]) -> None:
    for name in names:
        if name is not None and name not in FACE_NAMED:
            raise InputError('There is no card called "{name}".', name=name[:40])
