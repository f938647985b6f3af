"""A stream's address as people type it, with a password that may hold any character."""

import re
from urllib.parse import quote

_HOST = r"(?:[\w.-]+|\[[\w:.%]+\])(?::\d*)?(?:[/?#]|$)"
# An IP address or a name with dots is a host beyond reasonable doubt. A bare word may be a user's name.
_SURE_HOST = re.compile(r"(?:([^/?#]*)@)?((?:[\w-]+(?:\.[\w-]+)+|localhost|\[[\w:.%]+\])(?::\d*)?(?:[/?#].*)?)", re.S)
_LOGIN_AND_HOST = re.compile(rf"([^/?#:]*:.*|[^/?#]*)@({_HOST}.*)", re.S)
# Some cameras take the password in the query, and some in the path.
_SECRET_TAIL = re.compile(r"[?#].*|(?<![a-z])(?:pass(?:word|wd)?|pwd)=.*", re.I | re.S)


def for_ffmpeg(url: str) -> str:
    """FFmpeg ends the host at the first `/`, `?` or `#`, even inside a password, and undoes percent escapes."""
    scheme, login, place = _split(url)
    return f"{scheme.lower()}://{quote(login, safe=':%', errors='replace')}{'@' if login else ''}{place}"


def without_secrets(url: str) -> str:
    """The address as it may be shown or logged: no user, password or query."""
    scheme, login, place = _split(url)
    # What we took for a host and a path could be the rest of a password after all.
    in_doubt = "@" in place and ":" in login + place.rpartition("@")[0]
    shown = "…" if in_doubt else _SECRET_TAIL.sub("", place)
    return f"{scheme}://{shown}" if scheme else shown


def lacks_scheme(text: str) -> bool:
    """Whether this is an address as a phone shows it, such as 192.168.1.5:8080/video."""
    return bool(re.match(r"[\w.-]+:\d+(/|$)", text) or re.match(rf"[\w.-]{{2,}}:.*@{_HOST}", text))


def _split(url: str) -> tuple[str, str, str]:
    """The scheme, `user:password`, and the host with all that follows it."""
    scheme, rest = url.split("://", 1) if re.match(r"[^:@]*://", url) else ("", url)
    parts = _SURE_HOST.fullmatch(rest) or _LOGIN_AND_HOST.fullmatch(rest)
    return (scheme, parts[1] or "", parts[2]) if parts else (scheme, "", rest)
