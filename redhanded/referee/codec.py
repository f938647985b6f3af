"""Events and inputs to and from JSON values, with every field checked on the way in."""

import json
from functools import cache
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from redhanded.locales import Sentence
from redhanded.referee.events import Event
from redhanded.referee.inputs import Input, InputError


def to_json(event: Event) -> dict[str, Any]:
    """Plain lists, strings and numbers, with the kind of event under "event"."""
    record: dict[str, Any] = _adapter("event").dump_python(event, mode="json")
    return record


def from_json(record: object) -> Event:
    """The inverse of `to_json`. Unknown keys are ignored; a missing or mistyped field raises ValueError."""
    event: Event = _checked("event", record)
    return event


def input_from_json(record: object) -> Input:
    """An input from its fields, with its kind under "input"."""
    try:
        told: Input = _checked("input", record)
    except ValueError as error:
        raise InputError("The referee does not understand that ({fault}).", fault=str(error)) from None
    return told


def _checked(tag: str, record: object) -> Any:
    try:
        return _adapter(tag).validate_json(json.dumps(record), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or tag
        if first["type"] == "missing":
            raise ValueError(Sentence("{field} is missing", field=where[:80])) from None
        raise ValueError(Sentence("{field} is not valid", field=where[:80])) from None


@cache
def _adapter(tag: str) -> TypeAdapter[Any]:
    kinds: Any = Event if tag == "event" else Input
    return TypeAdapter(Annotated[kinds, Field(discriminator=tag)], config=ConfigDict(allow_inf_nan=False))
