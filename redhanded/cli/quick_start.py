"""Typer loads pydantic to convert any value, even an absent --help, and that takes longer than all the rest of a check.

So `check`, whose values are only text, takes them as Typer has parsed them.
"""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from redhanded.cli.output import speak
from redhanded.locales import LANGUAGES


class QuickGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        self.add_help_option = args[:1] != ["check"]
        return super().parse_args(ctx, args)


class QuickCommand(TyperCommand):
    """Help, and whatever needs an error message, go the usual way."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        parsed, _, _ = self.make_parser(ctx).parse_args(list(args))
        if "help" in parsed or not parsed.get("cards") or parsed.get("language", "en") not in LANGUAGES:
            return super().parse_args(ctx, args)
        ctx.params.update({parameter.name: parameter.default for parameter in self.params} | parsed)
        speak(ctx.params["language"])
        return []
