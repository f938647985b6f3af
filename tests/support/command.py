"""The `redhanded` command, run as a user runs it."""

import json
import os
import subprocess
import sys

COMMAND = (sys.executable, "-m", "redhanded")
TIMEOUT_S = 600


def run(*arguments, cwd=None, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT_S,
        cwd=cwd,
        env=os.environ | environment,
    )


def json_of(*arguments, **options):
    """The records that a successful command prints with --json."""
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal_of(*arguments):
    """The one sentence with which a command fails."""
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    (sentence,) = done.stderr.splitlines()
    return sentence
