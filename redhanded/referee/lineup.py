"""Who plays: their names, their seats and their buttons, as players join and leave."""

import math
import unicodedata
from dataclasses import replace

from redhanded.referee.events import NO_SEAT, Start
from redhanded.referee.inputs import InputError, Join, Leave
from rules import MAX_PLAYERS, MIN_PLAYERS
from rules.errors import UserError
from vision.observations import Observation, Point

MAX_NAME_LENGTH = 40  # fits a phone's screen, and any real first and last name


def seat_of(start: Start, player: str) -> int:
    if player not in start.players:
        raise InputError('Nobody called "{player}" is playing.', player=player[:MAX_NAME_LENGTH])
    return start.players.index(player)


def checked_names(players: tuple[str, ...], error: type[UserError]) -> tuple[str, ...]:
    """The names as they are kept, with single spaces and composed accents."""
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise error(
            "The game is for {least} to {most} players, not {players}.",
            least=MIN_PLAYERS,
            most=MAX_PLAYERS,
            players=len(players),
        )
    names = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in players)
    for at, name in enumerate(names):
        if not name:
            raise error("Player {number} has no name.", number=at + 1)
        if len(name) > MAX_NAME_LENGTH:
            raise error(
                "The name of player {number} is longer than {limit} characters.", number=at + 1, limit=MAX_NAME_LENGTH
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise error("The name of player {number} holds a character that cannot be printed.", number=at + 1)
        if name.casefold() in (earlier.casefold() for earlier in names[:at]):
            raise error('Two players are called "{name}": give each a name of their own.', name=name)
    return names


def reseated(start: Start, change: Join | Leave) -> Start:
    """The start with one player more or fewer. Everyone else keeps their place and their button."""
    players, seats = list(start.players), list(start.seats)
    buttons = list(start.buttons or range(len(players)))
    if isinstance(change, Leave):
        seat = seat_of(start, change.player)
        del players[seat], seats[seat : seat + 1]
        buttons = [NO_SEAT if other == seat else other - (other > seat) for other in buttons]
    else:
        seat = len(players) if change.after is None else seat_of(start, change.after) + 1
        if change.place and not all(0 <= fraction <= 1 for fraction in change.place):
            raise InputError("A seat is two fractions of the picture, each from 0 to 1.")
        players.insert(seat, change.player)
        if seats:
            seats.insert(seat, change.place or _between(seats[seat - 1], seats[seat % len(seats)], start.mirrored))
        buttons = [other + (other >= seat) for other in buttons]
        free = [*buttons, NO_SEAT].index(NO_SEAT)
        buttons[free : free + 1] = [seat]
    checked_names(tuple(players), InputError)
    return replace(start, players=tuple(players), seats=tuple(seats), buttons=tuple(buttons))


def _between(right: Point, left: Point, mirrored: bool) -> Point:
    """The place on the picture's edge that is halfway round the table from one neighbour to the other."""
    first, second = (math.atan2(y - 0.5, x - 0.5) for x, y in ((left, right) if mirrored else (right, left)))
    angle = first + (second - first) % math.tau / 2
    across, down = math.cos(angle), math.sin(angle)
    to_edge = 0.5 / max(abs(across), abs(down))
    return round(0.5 + across * to_edge, 4), round(0.5 + down * to_edge, 4)


def within_seats(observation: Observation, seats: int) -> Observation:
    """A frame that was on its way when a player left may still speak of a seat too many."""
    if all(card.seat < seats for card in observation.cards) and observation.lift is None:
        return observation
    cards = tuple(replace(card, seat=min(card.seat, seats - 1)) for card in observation.cards)
    lift = observation.lift
    if lift and any((seat or 0) >= seats for seat in (lift.seat, *(hand.seat for hand in lift.arrivals))):
        lift = replace(lift, seat=None, arrivals=())
    return replace(observation, cards=cards, lift=lift)
