"""Why a benchmark did not run."""

from rules.errors import UserError


class BenchError(UserError):
    """The benchmark cannot be run like that, or not on this computer now."""
