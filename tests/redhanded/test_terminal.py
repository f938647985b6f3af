import os
import subprocess
import sys

import pytest

from redhanded.referee.inputs import Amend, Pause, Press, SetPile, Undo
from redhanded.terminal.commentary import Commentary
from redhanded.terminal.keys import meaning
from tests.support.scripted_table import ARREST, Table


def commentary(table, language):
    voice = Commentary([table.ledger.start], language)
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
