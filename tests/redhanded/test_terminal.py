import os
import subprocess
import sys

import pytest

from redhanded.referee.events import NO_CAMERA
from redhanded.referee.inputs import Amend, Leave, Pause, Press, Redo, SetPile, Undo
from redhanded.terminal.commentary import Commentary
from redhanded.terminal.keys import meaning
from rules import Verdict
from tests.support.scripted_table import ARREST, Table
from vision.observations import Advice


def commentary(table, language):
    voice = Commentary(table.referee.events[:1], language)
    return [line.strip() for line in map(voice.line, table.referee.events) if line]


@pytest.fixture
def table():
    table = Table().tell(SetPile("Ana", 1)).turn(*ARREST).lift(None, arrivals=[(1, 0), (0, 0.01)]).sweep()
    return table.tell(Amend(1, player="Ana"))


def test_a_game_is_told_in_plain_words(table):
    arrest = "Arrest! The blue police caught two blue thieves: they have the same colour."
    assert commentary(table, "en") == [
        "0:00.0  Playing: Ana, Bogdan, Cristi.",
        "0:00.0  Piles: Ana has 1, Bogdan has 20, Cristi has 20.",
        f"0:00.5  Too close to tell who grabbed: Bogdan / Ana? {arrest}",
        "0:01.9  Ana takes 1, Cristi takes 2. Piles: Ana has 1, Bogdan has 19, Cristi has 21. "
        "That depends on a question that is still open.",
        f"0:02.0  Grab 1 now stands like this. Ana grabbed. {arrest} Piles: Ana has 0, Bogdan has 21, Cristi has 20.",
        "0:02.0  Ana won!",
    ]


def test_and_in_romanian(table):
    assert commentary(table, "ro")[-1] == "0:02.0  Ana a câștigat!"


@pytest.mark.parametrize(
    ("key", "told"),
    [("3", Press(2, "key")), ("4", None), ("0", None), ("V", Amend(1, void=True)), ("u", Undo()), ("p", Pause())],
)
def test_keys(table, key, told):
    assert meaning(key, table.ledger) == told


def test_keys_stay_with_their_players_when_one_leaves():
    ledger = Table().tell(Leave("Ana")).ledger
    assert [meaning(key, ledger) for key in "1234"] == [None, Press(0, "key"), Press(1, "key"), None]


def test_with_no_camera_a_letter_gives_the_verdict_and_then_a_digit_the_turns():
    table = Table(source=NO_CAMERA).tell(Press(0)).wait(0.3)
    assert (meaning("2", table.ledger), meaning("a", table.ledger)) == (
        Press(1, "key"),
        Amend(1, verdict=Verdict.ARREST),
    )
    ledger = table.tell(meaning("a", table.ledger)).ledger
    assert [meaning(key, ledger).turns for key in "20"] == [2, 10]


def test_notices_and_undoing_are_told():
    table = Table().tell(Leave("Ana")).tell(Undo()).tell(Redo())
    for table.advice in ((Advice.TOO_DARK,), ()):
        table.frame()
    assert [line[8:] for line in commentary(table, "en") if "has" not in line][1:] == [
        "Ana left the game.",
        "Undone: Ana left the game.",
        "Redone: Ana left the game.",
        "It is too dark. Switch on a lamp.",
        "All is well again.",
    ]


LISTENER = """
import os, queue, sys, termios
from redhanded.terminal.keys import listening
os.close(os.open(os.ttyname(0), os.O_RDWR))  # Makes it this process's own terminal.
before, keys = termios.tcgetattr(0), queue.Queue()
with listening(keys.put) as has_keyboard:
    print(has_keyboard, flush=True)
    print(keys.get(timeout=60), keys.get(timeout=60))
print(termios.tcgetattr(0) == before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's way of acquiring a terminal")
def test_keys_are_heard_without_enter_and_the_terminal_is_left_as_it_was():
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-c", LISTENER]
    with subprocess.Popen(
        command, stdin=terminal, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        assert process.stdout.readline() == "True\n"
        os.write(keyboard, b"21")
        assert process.stdout.read() == "2 1\nTrue\n"
    os.close(keyboard)
    os.close(terminal)
