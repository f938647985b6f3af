"""The root of every error that a user can cause. It is here because the rules and the vision raise some too."""

from rules.sentence import Sentence

__all__ = ["Sentence", "UserError", "why"]


class UserError(Exception):
    """Bad input or a missing device. Its message is one plain sentence that names the cause.

    Any `values` fill the sentence's holes: `UserError("There is no file {path}.", path=path)`.
    """

    def __init__(self, *args: object, **values: object) -> None:
        super().__init__(*([Sentence(str(args[0]), **values)] if values else args))


def why(error: OSError) -> Sentence:
    """The system's word for the cause, to end a sentence with: "no space left on device"."""
    cause = error.strerror or str(error)
    return Sentence(cause[:1].lower() + cause[1:].removesuffix("."))
