"""Follows a table from frame to frame: its cards, its diamond and the arms over it."""

from vision.watch.seats import even_seats

__all__ = ["even_seats"]
