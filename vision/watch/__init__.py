"""Follows a table from frame to frame: its cards, its diamond and the arms over it. Start at `watcher`."""

from vision.watch.seats import even_seats
from vision.watch.watcher import TableWatcher

__all__ = ["TableWatcher", "even_seats"]
