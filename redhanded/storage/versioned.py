"""The rule of every stored format: it says its version, and a newer one is refused in so many words."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from rules.errors import UserError, why

# The largest of these files, the evidence of a busy grab, takes about 0.3 MB.
MAX_JSON_MB = 20

Value = TypeVar("Value")


def refuse_newer(record: object, known: int, path: Path, error: type[UserError]) -> None:
    """Check this before anything else in the record, since a newer format may differ in any other way."""
    version = record.get("version") if isinstance(record, dict) else None
    if isinstance(version, int | float) and version > known:
        raise error(
            "{path} is in a newer format (version {version}, not {known}): update Red-Handed to read it.",
            path=path,
            version=version,
            known=known,
        )


def read_versioned(path: Path, shape: TypeAdapter[Value], known: int, error: type[UserError]) -> Value:
    """The value in a JSON file, in whichever Unicode encoding an editor has saved it."""
    try:
        if path.stat().st_size > MAX_JSON_MB * 1e6:
            raise error("{path} is larger than {limit} MB, the limit for such a file.", path=path, limit=MAX_JSON_MB)
        record = json.loads(path.read_bytes())
        refuse_newer(record, known, path, error)
        return shape.validate_json(json.dumps(record))
    except OSError as problem:
        raise error("{path} cannot be read: {cause}.", path=path, cause=why(problem)) from None
    except (ValueError, RecursionError):
        raise error("{path} is damaged, or is not the kind of file that it is named as.", path=path) from None
