from rules.errors import UserError


class BoxError(UserError):
    """A port, a board or a box setting that cannot be used."""
