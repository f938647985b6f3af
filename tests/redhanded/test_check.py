import subprocess
import sys

import pytest

import redhanded
from tests.support.command import json_of, refusal_of, run


def test_check_lists_every_combination():
    (record,) = json_of("check", "Diamonds-Red-1,", "thief-red-2,FINGERPRINT-red-3", "red", "police")
    assert record["verdict"] == "theft"
    assert record["thefts"] == [["diamond-red-1", "thief-red-2", "fingerprints-red-3"]]
    assert record["arrests"] == [["police-red", "thief-red-2"]]


def test_a_false_alarm_is_no_failure_and_names_the_nearest_miss():
    done = run("check", "diamond-red-1", "thief-red-2", "fingerprints-green-3")
    assert done.returncode == 0
    assert "two are red and one is green" in done.stdout


def test_a_typo_gets_one_sentence_with_the_right_name():
    assert refusal_of("check", "theif-red-2") == 'There is no card called "theif-red-2"; did you mean thief-red-2?'


def test_json_is_utf8_and_words_survive_on_a_console_that_is_not():
    arguments = ("check", "lights-out", "--language", "ro")
    assert json_of(*arguments, PYTHONIOENCODING="ascii")[0]["reason"].startswith("Alarmă falsă!")
    assert run(*arguments, PYTHONIOENCODING="ascii").stdout.startswith("Alarm? fals?!")


@pytest.mark.parametrize(
    "arguments", [["check", "lights-out", "--json"], ["check", "--language", "ro", "lights-out"], ["--help"]]
)
def test_check_and_help_load_nothing_heavy(arguments):
    done = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "cv2", "av", "onnxruntime", "pydantic", "fastapi", "serial"}


def test_the_public_names_are_there_but_cost_nothing_until_used():
    assert all(callable(getattr(redhanded, name)) for name in redhanded.__all__)
    assert not hasattr(redhanded, "Referee")
    assert (
        subprocess.run([sys.executable, "-c", "import redhanded, sys; sys.exit('rules' in sys.modules)"]).returncode
        == 0
    )
