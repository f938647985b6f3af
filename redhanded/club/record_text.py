"""A game's log or result as plain JSON values. It works on a damaged one too, and on one from a later release."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from redhanded.club.names import name_key

# These hold the project's own words. Any other text is taken for a name if it equals one, so that no field which is
# added later can keep a removed name by oversight.
_NEVER_NAMES = frozenset(
    {"event", "input", "verdict", "via", "by", "about", "code", "card", "others", "table", "thefts", "arrests"}
    | {"deck", "deck_source", "colour_names"}
)
_JSON_STRING = re.compile(r'"((?:[^"\\\r\n]++|\\.)*+)("|\r?$)', re.MULTILINE)


def text_of(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), "replace")


def entries(content: bytes) -> list[Any]:
    """The value of each line, or its text if it is not JSON. A result is one value, however it is laid out."""
    whole = _parsed(text := text_of(content))
    return [whole] if isinstance(whole, dict) else [_parsed(line) for line in text.split("\n") if line.strip()]


def players_in(record: list[Any]) -> list[str]:
    """Those who began the game, by seat, and then any who joined it."""

    def named() -> Iterator[object]:
        for entry in record:
            if isinstance(entry, dict):
                yield from players if isinstance(players := entry.get("players"), list) else ()
                yield from piles if isinstance(piles := entry.get("piles"), dict) else ()

    return list(dict.fromkeys(name for name in named() if isinstance(name, str)))


def mentions(content: bytes, name_keys: Collection[str]) -> bool:
    """Whether any text in the record is one of these names. It is far quicker than parsing every line."""
    strings = {string for string, _ in _JSON_STRING.findall(text_of(content))}
    return any(_name_key_of(string) in name_keys for string in strings)


def with_names_replaced(content: bytes, stand_ins: Mapping[str, str]) -> bytes | None:
    """`stand_ins` goes by `name_key`. None if the record holds none of those names."""
    before = entries(content)
    after = [_in_damaged(entry, stand_ins) if isinstance(entry, str) else _in(entry, stand_ins) for entry in before]
    if after == before:
        return None
    lines = (entry if isinstance(entry, str) else json.dumps(entry, ensure_ascii=False) for entry in after)
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "backslashreplace")


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text.rstrip("\r")


def _name_key_of(escaped: str) -> str:
    return name_key(str(_parsed(f'"{escaped}"')))


def _in(value: Any, stand_ins: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return stand_ins.get(name_key(value), value)
    if isinstance(value, list):
        return [_in(item, stand_ins) for item in value]
    if not isinstance(value, dict):
        return value
    if all(type(count) is int for count in value.values()):  # Cards by player, such as the piles.
        return {_in(name, stand_ins): count for name, count in value.items()}
    return {key: item if key in _NEVER_NAMES else _in(item, stand_ins) for key, item in value.items()}


def _in_damaged(line: str, stand_ins: Mapping[str, str]) -> str:
    def replaced(string: re.Match[str]) -> str:
        stand_in = stand_ins.get(_name_key_of(string[1]))
        return f'"{stand_in}{string[2]}' if stand_in else string[0]

    return _JSON_STRING.sub(replaced, line)
