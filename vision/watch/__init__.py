"""Puts the stages together, and shows the card models where to look. Start at `watcher`."""

from vision.scene.seats import even_seats
from vision.watch.watcher import TableWatcher

__all__ = ["TableWatcher", "even_seats"]
