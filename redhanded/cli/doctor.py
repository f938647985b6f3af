"""`redhanded doctor`: try the camera and the box, and say how to mend what is wrong."""

from itertools import chain
from typing import Annotated

import typer

from redhanded.cli.output import say


def doctor(
    source: Annotated[str | None, typer.Option(help="Try this camera or stream URL, not every camera.")] = None,
    port: Annotated[str, typer.Option(help="The box's serial port, auto or none.")] = "auto",
    listen: Annotated[float, typer.Option(min=0, max=3600, metavar="SECONDS", help="How long to show presses.")] = 10,
    buzzer: Annotated[str | None, typer.Option(metavar="passive|active", help="Save the kind of buzzer.")] = None,
    buzzer_on: Annotated[str | None, typer.Option(metavar="high|low", help="Save the level that sounds it.")] = None,
    leds_on: Annotated[str | None, typer.Option(metavar="high|low", help="Save the level that lights them.")] = None,
    mute: Annotated[bool | None, typer.Option("--mute/--sound", help="Save whether the box is silent.")] = None,
) -> None:
    """Try the cameras and the buzzer box, and change the box's settings."""
    from redhanded.box import load_box_settings, update_box_settings
    from redhanded.diagnostics import examine_box, examine_cameras, examine_ports

    given = {"buzzer": buzzer, "buzzer_on": buzzer_on, "leds_on": leds_on, "mute": mute}
    changes = {name: value for name, value in given.items() if value is not None}
    if changes:
        update_box_settings(changes)
        say("The box's settings are saved.")
    settings = load_box_settings()

    failed = False
    for diagnosis in chain(examine_cameras(source), examine_ports(), examine_box(port, settings, listen)):
        say(f"{'  ' if diagnosis.kind == 'fact' else '! '}{diagnosis.text}")
        failed |= diagnosis.kind == "failure"
    if failed:
        raise typer.Exit(1)
