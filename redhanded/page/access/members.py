"""The screens that have joined, and the invitations that let them in. Nothing here outlives the run."""

import itertools
import secrets
import threading
import time
from dataclasses import dataclass, field
from enum import StrEnum

from redhanded.page.errors import NotFoundError, RefusedError

# Twice the screens that can watch at once. Past it, the one that has been away longest has to scan again.
MAX_MEMBERS = 64


class Role(StrEnum):
    HOST = "host"
    PLAYER = "player"
    VIEWER = "viewer"
    CAMERA = "camera"


@dataclass(eq=False)
class Member:
    """One browser. `player` is the name that a player's phone has chosen."""

    id: int
    role: Role
    address: str = ""
    player: str | None = None
    removed: bool = False
    seen_at: float = field(default_factory=time.monotonic)


class Members:
    """An invitation's key is shown in a QR code, and is traded for a token that only that browser has."""

    def __init__(self) -> None:
        self.this_computer = Member(0, Role.HOST)
        """Whoever comes to a listener that only this computer can reach."""
        self._keys = {role: _new_secret() for role in Role}
        self._by_token: dict[str, Member] = {}
        self._ids = itertools.count(1)
        self._lock = threading.Lock()

    @property
    def joined(self) -> list[Member]:
        with self._lock:
            return list(self._by_token.values())

    def key(self, role: Role) -> str:
        return self._keys[role]

    def role_of(self, key: str) -> Role | None:
        return next((role for role, own in self._keys.items() if _same(key, own)), None)

    def admit(self, role: Role, address: str) -> str:
        """Returns the new member's token. The table has one camera, so a new one takes over."""
        token = _new_secret()
        with self._lock:
            for member in list(self._by_token.values()):
                if member.role is role is Role.CAMERA:
                    self._drop(member)
            if len(self._by_token) >= MAX_MEMBERS:
                self._drop(min(self._by_token.values(), key=lambda member: (member.role is Role.HOST, member.seen_at)))
            self._by_token[token] = Member(next(self._ids), role, address)
        return token

    def holding(self, token: str) -> Member | None:
        with self._lock:
            member = next((member for own, member in self._by_token.items() if _same(token, own)), None)
        if member:
            member.seen_at = time.monotonic()
        return member

    def remove(self, member_id: int) -> None:
        """Its invitation is renewed too, or the link in its history would let it straight back in."""
        with self._lock:
            member = next((member for member in self._by_token.values() if member.id == member_id), None)
            if member is None:
                raise NotFoundError("screen")
            self._drop(member)
            self._keys[member.role] = _new_secret()

    def choose_player(self, member: Member, player: str, players: tuple[str, ...]) -> None:
        """A phone keeps its name for as long as that name plays, so that nobody grabs for another."""
        if player not in players:
            raise NotFoundError("player")
        with self._lock:
            if member.player in players or any(other.player == player for other in self._by_token.values()):
                raise RefusedError("Each player has one phone. To change it, ask the host to remove the old one.")
            member.player = player

    def _drop(self, member: Member) -> None:
        member.removed = True
        self._by_token = {token: other for token, other in self._by_token.items() if other is not member}


def _new_secret() -> str:
    """128 random bits, which fit in a small QR code."""
    return secrets.token_urlsafe(16)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
