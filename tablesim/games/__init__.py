"""Rendered games whose truth is known.

A `Director` writes a `Script` move by move, or `random_game` plays a whole one. A `Film` renders a script with any
deck, `Appearance` and `SimulatedCamera`. `random_film` chooses all of those for a seed and a mix of `Condition`s.
"""

from tablesim.games.appearance import Appearance
from tablesim.games.camera import Aiming, Outage, SimulatedCamera
from tablesim.games.cloth import Drag
from tablesim.games.conditions import Condition
from tablesim.games.dealer import endless_game, random_game
from tablesim.games.director import Director
from tablesim.games.film import Film
from tablesim.games.layout import Layout
from tablesim.games.random_film import random_film
from tablesim.games.scenes import arrest_scene, demo_game, false_alarm_scene, theft_scene
from tablesim.games.script import Landing, Script, TrueGrab
from tablesim.games.video import write_video

# The names under which these were released.
Camera = SimulatedCamera
Grab = TrueGrab
Look = Appearance

__all__ = [
    "Aiming",
    "Appearance",
    "Camera",
    "Condition",
    "Director",
    "Drag",
    "Film",
    "Grab",
    "Landing",
    "Layout",
    "Look",
    "Outage",
    "Script",
    "SimulatedCamera",
    "TrueGrab",
    "arrest_scene",
    "demo_game",
    "endless_game",
    "false_alarm_scene",
    "random_film",
    "random_game",
    "theft_scene",
    "write_video",
]
