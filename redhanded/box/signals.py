"""The box's signals as data. The firmware has its own copy, and the tests compare the two on the board's pins."""

from typing import Literal, NamedTuple


class Note(NamedTuple):
    hz: int
    ms: int
    rest_ms: int
    led: Literal["green", "red", "both"]


SIGNALS: dict[str, tuple[Note, ...]] = {
    "theft": (*(Note(hz, 90, 40, "green") for hz in (1047, 1319, 1568)), Note(2093, 360, 40, "green")),
    "arrest": (Note(1760, 170, 30, "red"), Note(1319, 170, 30, "green")) * 3,
    "false-alarm": (Note(392, 400, 100, "red"), Note(262, 700, 40, "red")),
    "unsure": tuple(Note(hz, 70, 280, "both") for hz in (880, 880, 1175)),
    "win": (
        Note(784, 260, 40, "both"),
        Note(1047, 80, 30, "green"),
        Note(1319, 80, 30, "red"),
        Note(1568, 260, 40, "both"),
        Note(1319, 80, 30, "green"),
        Note(1568, 80, 30, "red"),
        Note(2093, 600, 0, "both"),
    ),
    "ready": (Note(1568, 60, 0, "green"),),
    "notice": (Note(698, 450, 80, "both"), Note(587, 90, 80, "both"), Note(523, 90, 0, "both")),
}
# What a box with older firmware plays for a signal that it lacks. "unsure", too, sends people to the screen.
STAND_INS = {"notice": "unsure"}


def duration_s(signal: str) -> float:
    return sum(note.ms + note.rest_ms for note in SIGNALS[signal]) / 1000
