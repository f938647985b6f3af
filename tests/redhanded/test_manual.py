"""The manual is held to the product: its commands, examples, links, file names and buttons."""

import doctest
import importlib.util
import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

import redhanded
from redhanded.cli import app
from redhanded.page.words import words_in
from tablesim.games import Film, SimulatedCamera, theft_scene, write_video
from tests.support.command import run

ROOT = Path(__file__).parents[2]
DOCS, SAMPLES = ROOT / "docs", ROOT / "tests" / "samples"
PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *sorted(DOCS.glob("*.md"))]
GUIDES = {"en": DOCS / "guide.md", "ro": DOCS / "guide.ro.md"}
COMMANDS = get_command(app).commands
# The others need a device, a long wait or the user's own pictures, and have end-to-end tests of their own.
QUICK_COMMANDS = ("check", "log", "backup", "restore")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(page):
    return page.read_text(encoding="utf-8")


def tokens(page):
    blocks = MarkdownIt().enable("table").parse(text_of(page))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fenced(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def quoted(page):
    return [token.content for token in tokens(page) if token.type == "code_inline"]


def links(page):
    """The file and the anchor of each link and picture that stays inside the project."""
    targets = [token.attrs.get("href") or token.attrs.get("src") for token in tokens(page)]
    parts = [target.partition("#") for target in targets if target and "://" not in target]
    return [((page.parent / name).resolve() if name else page.resolve(), anchor) for name, _, anchor in parts]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def command_lines(page):
    """The arguments of each `redhanded` command that the page shows as one to type, and not as a synopsis."""
    lines = [*(line for block in fenced(page, "sh") for line in block.splitlines()), *quoted(page)]
    typed = [re.match(r"(?:redhanded|python3 run\.py) (?!test\b)([a-z][^>]*)", line) for line in lines]
    return [shlex.split(match[1], comments=True) for match in typed if match and not re.search(r"[\[|]", match[1])]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented_under_its_command(name):
    sections = text_of(DOCS / "commands.md").split("\n## ")
    (section,) = [part for part in sections if name in part.splitlines()[0].split()]
    flags = {flag for parameter in COMMANDS[name].params for flag in parameter.opts if flag.startswith("--")}
    assert flags <= set(re.findall(r"--[a-z-]+", section))


def test_every_public_name_is_documented():
    assert all(f"| `{name}" in text_of(DOCS / "commands.md") for name in redhanded.__all__)


@each_page
def test_the_commands_that_it_shows_are_understood(page):
    for name, *arguments in command_lines(page):
        if arguments:
            COMMANDS[name].make_context(name, arguments)
        assert name in COMMANDS
    for module in re.findall(r"python -m ([\w.]+)", text_of(page)):
        assert importlib.util.find_spec(module), module


def test_the_quick_commands_run(home, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "game-v2", home / "games" / "2026-03-01-183000-Ana-Bogdan")
    monkeypatch.chdir(tmp_path)
    lines = [line for page in PAGES for line in command_lines(page) if line[0] in QUICK_COMMANDS]
    assert {"log", "backup", "restore"} <= {line[0] for line in lines}
    for line in lines:
        done = CliRunner().invoke(app, ["last" if word == "GAME" else word for word in line])
        assert done.exit_code == 0, (line, done.exception)


@pytest.mark.parametrize("name", ["commands.md", "rules.md"])
def test_the_console_example_is_true(name):
    (example,) = fenced(DOCS / name, "console")
    command, printed = example.removeprefix("$ redhanded ").split("\n", 1)
    assert run(*shlex.split(command)).stdout == printed


@pytest.mark.parametrize("page", [page for page in PAGES if fenced(page, "python")], ids=lambda page: page.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "tests" / "samples")
    monkeypatch.chdir(tmp_path)
    for example in fenced(page, "python"):
        if "game.mp4" in example:
            write_video(Path("game.mp4"), Film(theft_scene(), camera=SimulatedCamera(height=360, fps=10)))
        if example.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(example, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
        else:
            exec(example, {})


@each_page
def test_its_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), (target.name, anchor)


@each_page
def test_the_source_files_that_it_names_exist(page):
    source = r"(\.ci|firmware|models|redhanded|rules|tablesim|tests|vision)/[\w./-]*"
    named = {name for name in quoted(page) if re.fullmatch(source, name)} - {"redhanded/locales/fr.po"}
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(PAGES[0])}


def test_only_contributors_hear_of_the_measuring_files():
    assert {page.name for page in PAGES if "../shared" in text_of(page)} <= {"architecture.md", "figures.md"}


@pytest.mark.parametrize("language", GUIDES)
def test_the_guide_is_short_and_calls_each_button_as_the_page_does(language):
    guide = text_of(GUIDES[language])
    assert len(guide.split()) <= 2000
    labels = {" ".join(label.split()) for label in re.findall(r"\*\*(.+?)\*\*", guide, re.DOTALL)}
    assert labels - {word for word in words_in(language).values() if isinstance(word, str)} == set()
