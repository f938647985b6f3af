"""Both languages say everything, and the scripts ask for nothing else."""

import json
import re
from typing import get_args, get_type_hints

import pytest

from redhanded.box import SIGNALS
from redhanded.page.access.members import Role
from redhanded.page.app import STATIC
from redhanded.page.ready_check import Obstacle, Step
from redhanded.page.words import words_in
from redhanded.referee.events import Question
from redhanded.referee.ledger import Phase
from redhanded.referee.notices import NOTICE_TEXT
from rules import Verdict
from vision.decks.contact import Problem
from vision.decks.guide import SHEETS
from vision.observations import Picture

EN, RO = words_in("en"), words_in("ro")


def holes(entry):
    return set(re.findall(r"\{(\w+)\}", json.dumps(entry)))


def test_romanian_has_every_sentence_with_the_same_holes():
    assert {key: holes(entry) for key, entry in RO.items()} == {key: holes(entry) for key, entry in EN.items()}


def test_romanian_plurals_have_their_three_forms():
    assert {tuple(entry) for entry in RO.values() if isinstance(entry, dict)} == {("one", "few", "other")}


def test_every_key_that_a_script_names_has_words():
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    assert set(re.findall(r'\bt\("([^"]+)"', scripts)) - set(EN) == set()


@pytest.mark.parametrize(
    ("prefix", "codes"),
    [
        ("camera", Picture),
        ("phase", Phase),
        ("verdict", [*Verdict, *SIGNALS]),
        ("grabber", Verdict),
        ("ask", get_args(get_type_hints(Question)["about"])),
        ("problem", get_args(get_type_hints(Problem)["kind"])),
        ("role", Role),
        ("check", get_args(Step)),
        ("obstacle", get_args(Obstacle)),
        ("step", [sheet.key for sheet in SHEETS]),
    ],
)
def test_every_code_that_the_server_sends_has_words(prefix, codes):
    assert {f"{prefix}.{code}" for code in codes} - set(EN) == set()


def test_every_advice_and_obstacle_has_a_drawing():
    script, drawings = (
        (STATIC / name).read_text(encoding="utf-8") for name in ("js/parts/remedies.js", "remedies.svg")
    )
    named = dict(re.findall(r'^  "?([\w-]+)"?: "(\w+)",$', script, re.MULTILINE))
    assert {*NOTICE_TEXT, *get_args(Obstacle)} <= set(named)
    assert set(named.values()) <= set(re.findall(r'<g id="(\w+)"', drawings))


def test_nothing_comes_from_the_internet():
    for path in filter(lambda path: path.is_file(), STATIC.rglob("*")):
        assert set(re.findall(r"https?://[^/\s\"]+", path.read_text(encoding="utf-8"))) <= {"http://www.w3.org"}
