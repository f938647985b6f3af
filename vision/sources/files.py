"""Opening a user's media file."""

import stat
from pathlib import Path
from typing import BinaryIO

from rules.errors import UserError


def open_media_file(path: Path, error: type[UserError]) -> BinaryIO:
    """Open a plain, non-empty file, or raise `error` with the reason.

    Python opens it, never a C library: those stumble on accents on Windows, and take some names for URLs.
    """
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise error(f"{path} is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise error(f"{path} is a device or a pipe, not a file.")
        if status.st_size == 0:
            raise error(f"{path} is empty.")
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise error(f"There is no file {path}.") from None
    except OSError as problem:
        raise error(f"{path} cannot be read: {problem.strerror}.") from None
