"""Ready-made scripts: three short scenes for tests, and the demo."""

from rules.shapes import Shape
from tablesim.games.dealer import Dealer
from tablesim.games.director import Director
from tablesim.games.film import Film
from tablesim.games.layout import Layout
from tablesim.games.script import Script

_DEMO_SEED = 2107
"""A shuffle in which the demo's players meet a theft, an arrest and a false alarm, and finish early."""


def theft_scene() -> Script:
    """Two players; the one at the bottom spots a theft among four cards."""
    director = Director(2).turn("diamond-red-1", "thief-green-2").turn("thief-red-3", "fingerprints-blue-3")
    return director.grab(0).sweep().script()


def false_alarm_scene() -> Script:
    """Two players; the one at the top grabs although two cards are red and one is green."""
    director = Director(2).turn("diamond-red-1", "thief-red-2").turn("diamond-blue-2", "fingerprints-green-3")
    return director.grab(1).sweep().script()


def arrest_scene() -> Script:
    """Two players; the one at the bottom sees the blue officer beside a blue thief."""
    return Director(2).turn("police-blue", "thief-blue-2").grab(0).sweep().script()


def demo_game() -> Film:
    """Five players with octagons and a big diamond, from an honest shuffle of all 60 cards to a winner."""
    return Film(_demo_script(_DEMO_SEED))


def _demo_script(seed: int) -> Script:
    dealer = Dealer(5, seed, layout=Layout(Shape.OCTAGON, diamond_cards=1.3))
    director = dealer.director

    def turn_until_valid() -> None:
        while not dealer.valid:
            dealer.turn()
        director.wait(0.4)

    turn_until_valid()
    dealer.grab(0)
    dealer.turn()
    director.feint(3)
    dealer.turn()
    dealer.grab(1)
    turn_until_valid()
    dealer.grab(0, rival=2, gap_s=0.2)
    while not dealer.over:
        turn_until_valid()
        dealer.grab(0)
    return director.script()
