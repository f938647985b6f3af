"""The watcher for a game, by its view of the table. Live play and the second look share it."""

from redhanded.referee.events import View
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.watch import TableWatcher, even_seats


def watcher_for(
    view: View, players: int, finder: CardFinder, reader: DeckReader, *, thorough: bool = False
) -> TableWatcher:
    return TableWatcher(
        finder,
        reader,
        view.seats or even_seats(players, mirrored=view.mirrored),
        view.diamond,
        thorough=thorough,
        mid_round=True,
        mirrored=view.mirrored,
        play_area=view.play_area or None,
        table_corners=view.table_corners or None,
    )
