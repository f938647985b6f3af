"""`redhanded flash`: turn an Uno or a Nano into the buzzer box."""

from typing import Annotated

import typer

from redhanded.cli.output import say


def flash(
    port: Annotated[str, typer.Option(help="The board's serial port, or auto if there is only one board.")] = "auto",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before overwriting the board.")] = False,
) -> None:
    """Write the box's firmware to an Arduino Uno or Nano, and verify it."""
    from rich.console import Console
    from rich.progress import Progress

    from firmware import SHIPPED_HEX
    from redhanded.box import BoxError, load_box_settings, open_box
    from redhanded.box.bootloader import program_from_hex, write_program
    from redhanded.box.ports import choose_board

    program = program_from_hex(SHIPPED_HEX.read_text(encoding="ascii"))
    settings = load_box_settings()  # With the defaults, a buzzer that is on when low would sound without end.
    device = choose_board(port)
    if not yes and not _confirmed(f"This replaces the program on the board at {device}. Go on?"):
        raise BoxError("The board was left as it was; answer y, or give --yes, to flash it.")

    console = Console()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Flashing", total=1)
        write_program(device, program, lambda share: bar.update(task, completed=share))
    say(f"Wrote and verified {len(program)} bytes.")

    with open_box(device, settings, lambda _: None, lambda _: None) as box:
        if not box.wait_for_first_search().connected:
            raise BoxError(f"The box on {device} does not answer yet: plug it in again, then run 'redhanded doctor'.")
    say("The box answers. Run 'redhanded doctor' to hear it and to try the buttons.")


def _confirmed(question: str) -> bool:
    try:
        return typer.confirm(question)
    except typer.Abort:  # Nobody is there to ask.
        say("")
        return False
