"""The flags that several commands share, and how their values are read."""

from pathlib import Path
from typing import Annotated, Any

import typer

from redhanded.cli.output import speak
from redhanded.locales import ENGLISH, LANGUAGES, either
from rules.errors import UserError


class FlagError(UserError):
    """A flag's value cannot be understood, or does not go with another flag."""


def _chosen_language(code: str | None) -> str | None:
    code = code and code.lower()
    if code is not None and code not in LANGUAGES:
        raise typer.BadParameter(f"choose {either(LANGUAGES)}.")
    speak(code or ENGLISH)
    return code


def flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


def value(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


Headless = Annotated[bool, flag("--headless", "Serve no page, and read a file as fast as possible.")]
AsJson = Annotated[bool, flag("--json", "Print each event as a line of JSON.")]
Games = Annotated[Path | None, value("DIR", "Where games are kept (default: your data directory).")]
Port = Annotated[str | None, value("auto|none|PORT", "The buzzer box (default: auto).")]
NoBrowser = Annotated[bool, flag("--no-browser", "Serve the page, but do not open it.")]
HttpPort = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="The page's port; 0 for any.")]
Lan = Annotated[bool, flag("--lan", "Let phones on this network join, by a QR code.")]
Mute = Annotated[bool, flag("--mute", "The box shows its lights but makes no sound.")]
NoClips = Annotated[bool, flag("--no-clips", "Record no video clips of grabs.")]
_LANGUAGE = typer.Option(metavar="|".join(LANGUAGES), callback=_chosen_language, help="The language to speak.")
InLanguage = Annotated[str, _LANGUAGE]
InLanguageIfGiven = Annotated[str | None, _LANGUAGE]


def parse_players(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in text.replace(";", ",").strip().strip(",").split(","))
    if len(names) == 1:
        raise FlagError("--players takes 2 to 6 names with commas between them, such as Ana,Bogdan.")
    return names


def parse_place(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.strip("()[] ").replace(",", " ").split())
    except ValueError:
        raise FlagError(
            '--diamond takes two fractions of the picture, such as 0.5,0.5, not "{text}".', text=text[:40]
        ) from None
    return x, y
