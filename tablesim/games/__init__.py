"""Rendered games whose truth is known.

A `Director` writes a `Script` move by move, or `random_game` plays a whole one. A `Film` renders a script with any
deck, `Look` and `Camera`.
"""

from tablesim.games.camera import Camera
from tablesim.games.dealer import endless_game, random_game
from tablesim.games.director import Director
from tablesim.games.film import Film
from tablesim.games.look import Look
from tablesim.games.scenes import arrest_scene, demo_game, false_alarm_scene, theft_scene
from tablesim.games.script import Grab, Landing, Script
from tablesim.games.video import write_video

__all__ = [
    "Camera",
    "Director",
    "Film",
    "Grab",
    "Landing",
    "Look",
    "Script",
    "arrest_scene",
    "demo_game",
    "endless_game",
    "false_alarm_scene",
    "random_game",
    "theft_scene",
    "write_video",
]
