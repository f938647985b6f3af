"""What the commands print. Text is written as it is, never as markup."""

import json
import re
import sys
from typing import TextIO

from redhanded.locales import ENGLISH, Language, translate

# A file or player name must not be able to move the cursor or recolour the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

_language: Language = ENGLISH


def speak(language: Language) -> None:
    """Choose the language of what is said from now on, the error that may end the command included."""
    global _language
    _language = language


def emit(record: object) -> None:
    """One line of JSON on standard output, in UTF-8 whatever the console's encoding."""
    sys.stdout.flush()
    # A file name that is not valid Unicode comes out as the same escapes that JSON itself uses.
    sys.stdout.buffer.write(json.dumps(record, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n")
    sys.stdout.buffer.flush()


def say(text: str) -> None:
    """A result, for a person, on standard output."""
    _write(sys.stdout, text)


def notice(text: str) -> None:
    """A warning or an error on standard error, so that it never mixes with JSON."""
    _write(sys.stderr, text)


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    stream.write(_CONTROL.sub("?", translate(text, _language)).encode(encoding, "replace").decode(encoding) + "\n")
    stream.flush()
