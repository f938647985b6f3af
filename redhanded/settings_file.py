"""Changing a file of settings that another running referee may be changing too."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock

from redhanded.storage.disk import write_whole

# A change takes milliseconds, so a lock that is held this long belongs to a process that is stuck.
_LOCK_WAIT_S = 5.0


def rewrite(path: Path, new_content: Callable[[], Mapping[str, object]]) -> None:
    """Write what `new_content` returns. Nobody else writes between its reading the file and that. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_WAIT_S):
        text = json.dumps(new_content(), indent=2, ensure_ascii=False)
        write_whole(path, f"{text}\n".encode(errors="replace"))


def plain_key(key: object) -> str:
    """A key as we spell it, however it was retyped."""
    return str(key).strip().lower().replace("-", "_")
