import pytest

from redhanded.game_setup import GameSetup
from redhanded.paths import safe_name
from rules.errors import UserError


def test_names_are_tidied_but_stay_as_they_were_meant():
    typed = (" Ana  Maria ", "S\u0326tefan", "<b>=1+1</b>")
    assert GameSetup(players=typed).players == ("Ana Maria", "Ștefan", "<b>=1+1</b>")


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"players": ("Ana",)}, "2 to 6 players"),
        ({"players": tuple("ABCDEFG")}, "2 to 6 players"),
        ({"players": ("Ana", " ")}, "Player 2 has no name"),
        ({"players": ("Ana", "ANA")}, "Two players"),
        ({"players": ("Ana", "B" * 41)}, "longer than 40"),
        ({"players": ("Ana", "\x1b[2J")}, "cannot be printed"),
        ({"seats": ((0.5, 1.0),)}, "2 players but 1 seats"),
        ({"diamond": (640, 360)}, "fractions"),
        ({"diamond": (float("nan"), 0.5)}, "fractions"),
        ({"play_area": ((0, 0), (1, 1))}, "play area"),
        ({"play_area": ((0, 0), (0.5, 0.5), (1, 1))}, "play area"),
        ({"play_area": ((0, 0), (640, 0), (640, 360))}, "play area"),
        ({"table_corners": ((0, 0), (1, 0), (1, 1), (1, 1))}, "four points"),
        ({"buttons": (0, 0)}, "one button"),
        ({"coach_s": -1}, "coach"),
        ({"clip_budget_mb": 0}, "megabytes"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(choices, complaint):
    with pytest.raises(UserError, match=complaint):
        GameSetup(**choices)


@pytest.mark.parametrize(
    ("text", "name"),
    [("../../etc/passwd", "etc-passwd"), ("Ștefan's deck", "Ștefan-s-deck"), ("..", "unnamed"), ("NUL", "NUL_")],
)
def test_any_text_makes_one_harmless_file_name(text, name):
    assert safe_name(text) == name
