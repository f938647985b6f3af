"""The `redhanded` command.

Each command imports what is heavy inside its function, so that `check` and `--help` start at once.
"""

import atexit
import gc
import os
import sys

import typer

from redhanded.allocator import tune_allocator
from redhanded.cli.backup import backup, restore
from redhanded.cli.bench import bench
from redhanded.cli.check import check
from redhanded.cli.doctor import doctor
from redhanded.cli.flash import flash
from redhanded.cli.learn import learn
from redhanded.cli.log import log
from redhanded.cli.missing_libraries import advice_on
from redhanded.cli.output import notice
from redhanded.cli.play import demo, play
from redhanded.cli.print import print_deck
from redhanded.cli.quick_start import QuickCommand, QuickGroup
from redhanded.cli.read import read
from redhanded.cli.review import review
from rules.errors import UserError

app = typer.Typer(
    cls=QuickGroup,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _redhanded() -> None:
    """A camera referee for the diamond-theft card game."""


app.command()(demo)
app.command()(play)
app.command(cls=QuickCommand)(check)
app.command()(read)
app.command()(learn)
app.command()(log)
app.command()(review)
app.command()(backup)
app.command()(restore)
app.command("print")(print_deck)
app.command()(flash)
app.command()(doctor)
app.command()(bench)


def main() -> None:
    """Run a command. This is the one place where an error that a user can cause becomes a sentence."""
    # NumPy and OpenCV read these on import. Our arrays are small, and their idle threads would spin on the other core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    tune_allocator()
    atexit.register(gc.freeze)  # Spares a last search for garbage through all that was imported.
    try:
        app(prog_name="redhanded")
    except UserError as error:
        notice(str(error))
        sys.exit(1)
    except ImportError as error:
        if not (advice := advice_on(error)):
            raise
        notice(advice)
        sys.exit(1)
