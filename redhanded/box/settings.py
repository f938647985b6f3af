"""How the box is wired, and whether it is muted. Kept in box.json in the data directory."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, Self

from redhanded.box.errors import BoxError
from redhanded.locales import either
from redhanded.paths import data_dir
from redhanded.settings_file import plain_key, rewrite
from rules.errors import why

FORMAT = 1
MAX_FILE_BYTES = 10_000

_CHOICES: dict[str, tuple[str | bool, ...]] = {
    "buzzer": ("passive", "active"),
    "buzzer_on": ("high", "low"),
    "leds_on": ("high", "low"),
    "mute": (False, True),
}


@dataclass(frozen=True)
class BoxSettings:
    """`buzzer_on` and `leds_on` name the level of the pin that switches them on."""

    buzzer: Literal["passive", "active"] = "passive"
    buzzer_on: Literal["high", "low"] = "high"
    leds_on: Literal["high", "low"] = "high"
    mute: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: object) -> Self:
        """Checked settings, in any letter case. Those left out keep their defaults."""
        if not isinstance(fields, Mapping):
            raise BoxError('The box settings must be an object such as {"mute": true}.')
        chosen: dict[str, Any] = {}
        for key, value in fields.items():
            name = plain_key(key)
            if name not in _CHOICES:
                raise BoxError(
                    "The box has no setting {key!r:.40}; it has {choices}.", key=key, choices=", ".join(_CHOICES)
                )
            choices = {_plain(choice): choice for choice in _CHOICES[name]}
            if _plain(value) not in choices:
                raise BoxError(
                    "The box setting {name} must be {choices}, not {value!r:.40}.",
                    name=name,
                    choices=either(choices),
                    value=value,
                )
            chosen[name] = choices[_plain(value)]
        return cls(**chosen)


def settings_path() -> Path:
    return data_dir() / "box.json"


def load_box_settings() -> BoxSettings:
    return _read()[0]


def update_box_settings(changes: Mapping[str, object]) -> None:
    """Save only these, so that whatever another referee or an editor has changed meanwhile stays."""

    def content() -> dict[str, object]:
        saved, unknown = _read()
        return {"format": FORMAT, **BoxSettings.from_json({**saved.to_json(), **changes}).to_json(), **unknown}

    try:
        rewrite(settings_path(), content)
    except OSError as problem:
        raise BoxError("{path} cannot be written: {cause}.", path=settings_path(), cause=why(problem)) from None


def save_box_settings(settings: BoxSettings) -> None:
    update_box_settings(settings.to_json())


def _read() -> tuple[BoxSettings, dict[str, object]]:
    """The settings, and the keys that mean nothing to this release."""
    path = settings_path()
    try:
        with path.open("rb") as file:
            stored = _parse(file.read(MAX_FILE_BYTES + 1))
        unknown = {key: value for key, value in stored.items() if plain_key(key) not in _CHOICES}
        return BoxSettings.from_json({key: stored[key] for key in stored if key not in unknown}), unknown
    except (FileNotFoundError, NotADirectoryError):
        return BoxSettings(), {}
    except OSError as problem:
        raise BoxError("{path} cannot be read: {cause}.", path=path, cause=why(problem)) from None
    except BoxError as problem:
        raise BoxError("Mend or delete {path}. {problem}", path=path, problem=str(problem)) from None


def _parse(content: bytes) -> dict[str, object]:
    if len(content) > MAX_FILE_BYTES:
        raise BoxError("It is over the limit of {limit} bytes.", limit=MAX_FILE_BYTES)
    try:
        stored = json.loads(content or b"{}")  # From bytes, json detects UTF-16 and byte-order marks.
    except (ValueError, RecursionError) as problem:
        raise BoxError("It is not valid JSON at line {line}.", line=getattr(problem, "lineno", 1)) from None
    if not isinstance(stored, dict):
        raise BoxError('The box settings must be an object such as {"mute": true}.')
    if (version := stored.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise BoxError(
            "Its format is {version!r:.20}, not {format}: it may be from a newer Red-Handed.",
            version=version,
            format=FORMAT,
        )
    return stored


def _plain(value: object) -> str:
    return str(value).strip().lower()
