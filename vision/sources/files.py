"""Opening a user's media file."""

import stat
from pathlib import Path
from typing import BinaryIO

from rules.errors import UserError, why


def open_media_file(path: Path, error: type[UserError]) -> BinaryIO:
    """Open a plain, non-empty file, or raise `error` with the reason.

    Python opens it, never a C library: those stumble on accents on Windows, and take some names for URLs.
    """
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise error("{path} is a folder, not a file.", path=path)
        if not stat.S_ISREG(status.st_mode):
            raise error("{path} is a device or a pipe, not a file.", path=path)
        if status.st_size == 0:
            raise error("{path} is empty.", path=path)
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise error("There is no file {path}.", path=path) from None
    except OSError as problem:
        raise error("{path} cannot be read: {cause}.", path=path, cause=why(problem)) from None
