"""The format of the game log: JSON Lines, one event a line, with the format's version on the first."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from redhanded.locales import Sentence, as_clause
from redhanded.referee.codec import from_json, to_json
from redhanded.referee.events import Event, Start
from redhanded.referee.ledger import Ledger, fold
from redhanded.storage.versioned import refuse_newer
from rules.errors import UserError, why

LOG_NAME = "game.jsonl"
# Version 2 has more kinds of event and of correction, which a reader of version 1 would take for damage.
VERSION = 2
# A game of 15 minutes writes about 0.15 MB.
MAX_LOG_MB = 20


class LogError(UserError):
    """A game's log cannot be found, read or taken over."""


@dataclass(frozen=True)
class Log:
    """`intact` is the lines that hold the events, as UTF-8 that ends in a line break. `torn` is what came after."""

    events: tuple[Event, ...]
    ledger: Ledger
    intact: bytes
    torn: bytes = b""
    notice: str | None = None


def encode_line(event: Event) -> bytes:
    record = to_json(event) | ({"version": VERSION} if isinstance(event, Start) else {})
    return json.dumps(record, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def log_path(game: Path) -> Path:
    """The log of a game, given its folder or the file itself."""
    return game / LOG_NAME if game.is_dir() else game


def log_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise LogError("There is no game log at {path}.", path=path)
        if path.stat().st_size > MAX_LOG_MB * 1e6:
            raise LogError("{path} is larger than {limit} MB, the limit for a game log.", path=path, limit=MAX_LOG_MB)
        return path.read_bytes()
    except OSError as error:
        raise LogError("{path} cannot be read: {cause}.", path=path, cause=why(error)) from None


def parse_log(content: bytes, path: Path) -> Log:
    """Read a log as we wrote it, or as an editor saved it again. Only its last line may be torn."""
    content = _as_utf8(content, path)
    numbered, notice = _numbered_lines(content), None
    events, torn = _parsed(numbered, path)
    if torn:
        content, number = content[: content.rindex(torn)], numbered[-1][0]
        notice = Sentence("Line {number} of {path} was only half written, and is set aside.", number=number, path=path)
    try:
        ledger = fold(events)
    except UserError:
        at = bisect_left(range(len(events)), True, key=lambda last: bool(_contradiction(events[: last + 1])))
        raise _damage(path, numbered[at][0], _contradiction(events[: at + 1])) from None
    return Log(tuple(events), ledger, content if content.endswith(b"\n") else content + b"\n", torn, notice)


def events_saying(path: Path, words: Sequence[bytes]) -> list[Event]:
    """The start, and the events whose line has one of these words. Far cheaper than reading a long game whole."""
    numbered = _numbered_lines(_as_utf8(log_bytes(path), path))
    wanted = [(number, line) for number, line in numbered[1:] if any(word in line for word in words)]
    return _parsed(numbered[:1] + wanted, path)[0]


def _as_utf8(content: bytes, path: Path) -> bytes:
    """Bytes that are not UTF-8 pass through, so that the line which holds them can be named or set aside."""
    try:
        return content.decode(json.detect_encoding(content), "surrogateescape").encode("utf-8", "surrogateescape")
    except UnicodeError:
        raise LogError("{path} is damaged, or is not the kind of file that it is named as.", path=path) from None


def _numbered_lines(content: bytes) -> list[tuple[int, bytes]]:
    lines = content.splitlines(keepends=True)
    return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]


def _parsed(numbered: Sequence[tuple[int, bytes]], path: Path) -> tuple[list[Event], bytes]:
    """The events, and the last line if it is torn."""
    events: list[Event] = []
    for number, line in numbered:
        try:
            record = json.loads(line.decode())
        except (ValueError, RecursionError) as error:
            if events and number == numbered[-1][0] and _looks_torn(line):
                return events, line
            cause = Sentence(
                "it is not {kind}", kind=Sentence("UTF-8 text") if isinstance(error, UnicodeError) else "JSON"
            )
            raise _damage(path, number, cause) from None
        if not events:
            refuse_newer(record, VERSION, path, LogError)
        try:
            events.append(from_json(record))
        except (ValueError, RecursionError) as error:
            raise _damage(path, number, str(error)) from None
    if not events:
        raise LogError("{path} is empty: the game never started.", path=path)
    return events, b""


def _looks_torn(line: bytes) -> bool:
    """A crash leaves the start of a line, or zeros in place of some of it. One that runs to its end was edited."""
    return b"\0" in line or not line.endswith((b"}\n", b"}\r\n"))


def _contradiction(events: Sequence[Event]) -> str:
    try:
        fold(events)
    except UserError as error:
        return as_clause(str(error))
    return ""


def _damage(path: Path, number: int, cause: str) -> LogError:
    return LogError(
        "Line {number} of {path} is damaged ({cause}); the file is left as it was.",
        number=number,
        path=path,
        cause=cause,
    )
