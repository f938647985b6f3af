"""What each role may do. Whatever is not listed here is the host's alone, so a new route is closed to guests."""

import re

from redhanded.locales import Sentence
from redhanded.page.access.members import Member, Role
from redhanded.referee.inputs import Claim, Input, Press
from redhanded.referee.ledger import Ledger

HOST_ONLY = Sentence("Only the host may do that.")

# GAME stands for the game that is being played. Past games are not for guests.
_ANYONE = (r"GET /", r"GET /static/.+", r"GET /api/me")
_AT_THE_TABLE = (
    r"GET /ws/state",
    r"GET /api/(box/tunes|examples)",
    r"GET (/api|GAME)/deck(/faces/[^/]+)?",
    r"GET GAME/grabs/\d+/cards/-?\d+",
)
_REQUESTS = {
    Role.VIEWER: (*_ANYONE, *_AT_THE_TABLE, r"GET /ws/picture", r"GET GAME(/grabs/\d+(/clip\.mp4|/still\.jpg)?)?"),
    Role.PLAYER: (*_ANYONE, *_AT_THE_TABLE, r"PUT /api/me/player", r"POST GAME/inputs"),
    Role.CAMERA: (*_ANYONE, r"POST /api/camera/(frames|photo)"),
}
_NO_GAME = "(?!)"


def may_request(role: Role, method: str, path: str, running_game: str | None) -> bool:
    if role is Role.HOST:
        return True
    game = re.escape(f"/api/games/{running_game}") if running_game else _NO_GAME
    return any(re.fullmatch(pattern.replace("GAME", game), f"{method} {path}") for pattern in _REQUESTS[role])


def may_tell(member: Member, told: Input, ledger: Ledger) -> bool:
    """A player grabs for themselves, and shows the cards of their own grab once."""
    if member.role is Role.HOST:
        return True
    if member.role is not Role.PLAYER or member.player not in ledger.start.players:
        return False
    if isinstance(told, Press):
        return told.seat == ledger.start.players.index(member.player)
    if isinstance(told, Claim):
        call = ledger.call(told.grab)
        return call.player == member.player and any(question.about == "claim" for question in call.questions)
    return False
