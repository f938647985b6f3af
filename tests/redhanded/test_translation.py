"""Everything that is said has its Romanian, and a catalogue is all that another language needs."""

import ast
import errno
import os
import pickle
import shutil
import subprocess
import sys
from string import Formatter

import pytest
from babel.messages.pofile import read_po, write_po
from hypothesis import given
from hypothesis import strategies as st

from redhanded.game_setup import GameSetup
from redhanded.locales import Sentence, as_clause, either, plural, translate
from redhanded.locales.catalogue import FOLDER, as_tuple, catalogue_of
from redhanded.locales.extraction import ROOT, all_messages, message_calls
from rules.errors import UserError, why
from tests.support.command import refusal_of

ROMANIAN = catalogue_of("ro").texts


def holes(*templates):
    """Which form of a word a hole asks for is the translator's choice."""
    parts = (part for template in templates for part in Formatter().parse(template))
    return {(name, conversion, spec.partition("@")[0]) for _, name, spec, conversion in parts if name}


def test_no_sentence_is_filled_in_before_it_can_be_translated():
    assert [ast.unparse(text) for _, _, (text, *_) in message_calls() if isinstance(text, ast.JoinedStr)] == []


def test_the_romanian_is_complete_with_the_same_holes():
    """`python -m redhanded.locales` adds what is missing to the catalogue, and removes what is stale."""
    english = {(each.context, as_tuple(each.id)[0]): as_tuple(each.id) for each in all_messages() if each.id}
    assert english.keys() ^ ROMANIAN.keys() == set()
    assert [key for key in english if holes(*english[key]) != holes(*ROMANIAN[key])] == []


def test_one_file_adds_a_language_and_what_it_lacks_stays_english(tmp_path):
    for package in (FOLDER, ROOT / "rules"):
        shutil.copytree(package, tmp_path / package.relative_to(ROOT))
    (tmp_path / "redhanded" / "__init__.py").touch()
    french = read_po(['msgid "False alarm! {why}"', 'msgstr "Fausse alerte ! {why}"'], locale="fr")
    with (tmp_path / FOLDER.relative_to(ROOT) / "fr.po").open("wb") as file:
        write_po(file, french)
    program = "from redhanded import locales; print(*locales.LANGUAGES, locales.explain([], 'fr'))"
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said == "en fr ro Fausse alerte ! No card is face up.\n"


@pytest.mark.parametrize(
    ("count", "romanian"), [(0, "0 încercări"), (1, "o încercare"), (19, "19 încercări"), (20, "20 de încercări")]
)
def test_plurals(count, romanian):
    assert translate(plural("{count} grab", "{count} grabs", count), "ro") == romanian


def test_a_commands_error_is_in_its_language():
    assert refusal_of("check", "theif-red-2", "--language", "RO").startswith("Nu există nicio carte")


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


@given(st.text() | st.sampled_from(["{path}", "{0!r:{", *(english for _, english in ROMANIAN)]))
def test_a_users_text_stays_as_it_was_typed(text):
    assert translate(Sentence("There is no file {path}.", path=text), "ro") == f"Nu există fișierul {text}."
    assert str(UserError(text)) == text
