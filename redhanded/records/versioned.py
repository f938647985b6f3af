"""The rule of every stored format: it says its version, and a newer one is refused in so many words."""

from pathlib import Path

from rules.errors import UserError


def refuse_newer(record: object, known: int, path: Path, error: type[UserError]) -> None:
    """Check this before anything else in the record, since a newer format may differ in any other way."""
    version = record.get("version") if isinstance(record, dict) else None
    if isinstance(version, int | float) and version > known:
        raise error(f"{path} is in a newer format (version {version}, not {known}): update Red-Handed to read it.")
