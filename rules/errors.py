"""The root of every error that a user can cause."""


class UserError(Exception):
    """Bad input or a missing device. Its message is one plain sentence that names the cause."""
