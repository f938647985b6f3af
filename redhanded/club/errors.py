"""What can go wrong with a club's records."""

from rules.errors import UserError


class ClubError(UserError):
    """The roster or a result cannot be read, or changed like that."""


class BackupError(UserError):
    """A backup cannot be made or restored."""
