"""The manual's page of commands is held to the commands themselves."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import redhanded
from redhanded.cli import app
from tests.support.command import run

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = get_command(app).commands


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented_under_its_command(name):
    (section,) = [part for part in page("commands.md").split("\n## ") if name in part.splitlines()[0].split()]
    flags = {flag for parameter in COMMANDS[name].params for flag in parameter.opts if flag.startswith("--")}
    assert flags <= set(re.findall(r"--[a-z-]+", section))


def test_every_public_name_is_documented():
    assert all(f"| `{name}" in page("commands.md") for name in redhanded.__all__)


def test_the_python_example_is_true():
    results = doctest.testfile(str(DOCS / "commands.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, 4)


@pytest.mark.parametrize("name", ["commands.md", "rules.md"])
def test_the_console_example_is_true(name):
    ((command, printed),) = re.findall(r"```console\n\$ redhanded (.*)\n(.*)\n```", page(name))
    assert run(*shlex.split(command)).stdout == printed + "\n"
