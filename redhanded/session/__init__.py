"""A running game: source, watcher, referee, buzzer, log and listeners, joined up."""

from redhanded.session.session import Session
from redhanded.session.snapshot import Snapshot

__all__ = ["Session", "Snapshot"]
