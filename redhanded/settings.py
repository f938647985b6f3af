"""What the set-up screen remembers from one game to the next, in settings.json in the data directory."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from redhanded.game_setup import MAX_COACH_S, MAX_NAME_LENGTH
from redhanded.locales import Language
from redhanded.paths import data_dir
from redhanded.settings_file import plain_key, rewrite
from redhanded.storage.versioned import refuse_newer
from rules import MAX_PLAYERS, MIN_PLAYERS
from rules.errors import UserError, why

VERSION = 1
# Six players with the longest names take under 2 kB.
MAX_FILE_BYTES = 64_000
# More than anyone taps round a table.
MAX_PLAY_AREA_POINTS = 64

_Fraction = Annotated[float, Field(ge=0, le=1)]
_Place = tuple[_Fraction, _Fraction]
_Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class SettingsError(UserError):
    """Settings that cannot be read, written or used."""


class Settings(BaseModel):
    """The set-up as it was left, which may be half done: a player's name can still be blank."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    language: Annotated[Language, BeforeValidator(lambda text: str(text).strip().lower())] = "en"
    camera: str | None = None
    """By name, since numbers change when cameras are plugged in. None for the first one."""
    deck: str | None = None
    players: Annotated[tuple[_Name, ...], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)] = ("", "")
    seats: tuple[_Place, ...] = ()
    diamond: _Place | None = None
    quick: bool = False
    show_me: bool = False
    coach_s: Annotated[float, Field(ge=0, le=MAX_COACH_S)] | None = None
    clips: bool = True
    mirrored: bool = False
    """The camera shows the table as a mirror would."""
    play_area: Annotated[tuple[_Place, ...], Field(max_length=MAX_PLAY_AREA_POINTS)] = ()
    """A polygon round the part of the picture in which cards count. Empty for all of it."""
    table_corners: Annotated[tuple[_Place, ...], Field(max_length=4)] = ()
    """The corners of anything oblong on the table. Empty to find the table's plane from the cards."""
    checked_table: str = ""
    """A digest of the table that last passed the ready check, or was played on."""

    @field_validator("play_area", "table_corners")
    @classmethod
    def _whole_or_empty(cls, points: tuple[_Place, ...], field: ValidationInfo) -> tuple[_Place, ...]:
        fewest = 4 if field.field_name == "table_corners" else 3
        if 0 < len(points) < fewest:
            raise ValueError(f"it takes {fewest} points, or none")
        return points

    @model_validator(mode="before")
    @classmethod
    def _forget_stale_seats(cls, fields: dict[str, object]) -> dict[str, object]:
        """Someone who adds a player to the file by hand need not work out a seat for them."""
        players, seats = fields.get("players", ("", "")), fields.get("seats")
        if isinstance(players, list | tuple) and isinstance(seats, list | tuple) and len(players) != len(seats):
            return {**fields, "seats": ()}
        return fields

    def changed(self, changes: Mapping[str, object]) -> Self:
        try:
            return self.model_validate({**self.model_dump(), **changes})
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0] if first["loc"] else "")[:40]
            if first["type"] == "extra_forbidden":
                raise SettingsError("There is no setting {name!r}.", name=name) from None
            raise SettingsError(
                "The setting {name!r} is not valid ({fault}).", name=name, fault=first["msg"].lower()
            ) from None


def settings_path() -> Path:
    return data_dir() / "settings.json"


def load_settings() -> Settings:
    """The defaults if nothing is saved. A file that cannot be understood is refused, and left as it is."""
    return _settings_in(_stored())


def update_settings(changes: Mapping[str, object]) -> None:
    """Remember only these, so that whatever another referee or an editor has changed meanwhile stays."""

    def content() -> dict[str, object]:
        stored = _stored()
        unknown = {key: value for key, value in stored.items() if plain_key(key) not in Settings.model_fields}
        return {**unknown, "version": VERSION, **_settings_in(stored).changed(changes).model_dump()}

    try:
        rewrite(settings_path(), content)
    except OSError as error:
        raise SettingsError(
            "The set-up cannot be remembered in {path}: {cause}.", path=settings_path(), cause=why(error)
        ) from None


def _stored() -> dict[str, object]:
    path = settings_path()
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError("{path} cannot be read: {cause}.", path=path, cause=why(error)) from None
    stored = _parsed(content, path)
    refuse_newer(stored, VERSION, path, SettingsError)
    return stored


def _settings_in(stored: Mapping[str, object]) -> Settings:
    """Unknown keys are ignored: a later release may add settings without changing the version."""
    known = {plain_key(key): value for key, value in stored.items() if plain_key(key) in Settings.model_fields}
    try:
        return Settings().changed(known)
    except SettingsError as error:
        raise SettingsError(
            "{fault} in {path}: mend or delete that file.", fault=str(error).removesuffix("."), path=settings_path()
        ) from None


def _parsed(content: bytes, path: Path) -> dict[str, object]:
    fault = f"it is over {MAX_FILE_BYTES // 1000} kB"
    if len(content) <= MAX_FILE_BYTES:
        try:
            stored = json.loads(content or b"{}")  # From bytes, json sees to BOMs and UTF-16.
            if isinstance(stored, dict):
                return stored
            fault = "it does not hold a JSON object"
        except json.JSONDecodeError as error:
            fault = f"line {error.lineno} is not valid JSON"
        except UnicodeDecodeError:
            fault = "it is not saved as UTF-8"
        except (ValueError, RecursionError):
            fault = "it is nested too deeply, or holds an endless number"
    raise SettingsError("{path} cannot be used, as {fault}: mend or delete that file.", path=path, fault=fault)
