"""Every error and notice that can reach the page has its Romanian."""

import ast
import errno
import json
import os
import pickle
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import redhanded.translation
from redhanded.game_setup import GameSetup
from redhanded.translation import translate
from rules.errors import Sentence, UserError, as_clause, either, why

ROOT = Path(redhanded.__file__).parents[1]
ROMANIAN = json.loads(Path(redhanded.translation.__file__).with_name("ro.json").read_bytes())
# Only a command in a terminal says these. The page has words of its own for a `PageError` and a `LayoutError`.
TERMINAL_ONLY = ("cli/", "bench/", "bootloader.py", "gather.py", "rules/names.py", "evidence/review.py")
NOT_SENTENCES = ("PageError", "NotFoundError", "ValueError", "AttributeError", "OSError")
SPEAKERS = ("Sentence", "error", "notify", "_notice", "_on_notice", "_warn", "_warn_once")


def first_arguments():
    for path in (path for package in ("rules", "vision", "redhanded") for path in (ROOT / package).rglob("*.py")):
        if not any(part in path.relative_to(ROOT).as_posix() for part in TERMINAL_ONLY):
            for call in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(call, ast.Call) and call.args:
                    name = ast.unparse(call.func).rpartition(".")[2]
                    if name in SPEAKERS or (name.endswith("Error") and name not in NOT_SENTENCES):
                        yield call.args[0]


def holes(template):
    return {(name, conversion, spec) for _, name, spec, conversion in Formatter().parse(template) if name}


def test_no_sentence_is_filled_in_before_it_can_be_translated():
    assert [ast.unparse(text) for text in first_arguments() if isinstance(text, ast.JoinedStr)] == []


def test_the_catalogue_has_every_sentence_and_no_stale_one():
    templates = {text.value for text in first_arguments() if isinstance(text, ast.Constant)}
    assert templates - set(ROMANIAN) == set()
    assert {english for english in set(ROMANIAN) - templates if not english[0].islower()} == set()


def test_each_translation_has_the_same_holes():
    assert [english for english, romanian in ROMANIAN.items() if holes(english) != holes(romanian)] == []


def test_an_error_keeps_its_english_and_can_be_said_in_romanian():
    with pytest.raises(UserError) as refusal:
        GameSetup(players=("Ana", "ana"))
    error = pickle.loads(pickle.dumps(refusal.value))  # as it leaves a benchmark's process
    assert str(error) == 'Two players are called "ana": give each a name of their own.'
    assert translate(str(error), "ro") == "Doi jucători se numesc „ana”: dă-i fiecăruia alt nume."


def test_the_parts_of_a_sentence_are_translated_too():
    full = why(OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
    sentence = Sentence("{path} cannot be written: {cause}.", path="a.png", cause=full)
    assert translate(sentence, "ro") == "Nu pot scrie a.png: discul este plin."
    assert translate(either(["COM3", "COM4", "COM5"]), "ro") == "COM3 sau COM4 sau COM5"
    assert translate(as_clause("There is nothing to undo."), "ro") == "nu este nimic de anulat"


@given(st.text() | st.sampled_from(["{path}", "{0!r:{", *ROMANIAN]))
def test_a_users_text_stays_as_it_was_typed(text):
    assert translate(Sentence("There is no file {path}.", path=text), "ro") == f"Nu există fișierul {text}."
    assert str(UserError(text)) == text
