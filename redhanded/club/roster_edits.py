"""The changes that people make to the roster. Each is checked against the games, saved, and can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from redhanded.club.errors import ClubError
from redhanded.club.names import checked_name, is_anonymous
from redhanded.club.periods import Period
from redhanded.club.records import ClubRecords
from redhanded.club.roster_file import change_roster


@dataclass(frozen=True)
class RosterEditor:
    games_dir: Path
    records: ClubRecords

    def listed(self, name: str) -> str:
        """The present name of someone who has played or is on the roster."""
        if not self.records.roster.knows(name) or is_anonymous(name):
            raise ClubError('There is no player called "{name}".', name=name[:60])
        return self.records.roster.name_of(name)

    def add(self, names: Sequence[str]) -> None:
        new = tuple(name for name in map(checked_name, names) if not self.records.roster.knows(name))
        change_roster(self.games_dir, "add", new, lambda roster: roster.adding(new))

    def rename(self, name: str, to: str) -> None:
        name, to = self.listed(name), checked_name(to)
        self.records.roster.renaming(name, to)  # Refuses the name of someone who has only played, too.
        change_roster(self.games_dir, "rename", (name, to), lambda roster: roster.renaming(name, to))

    def merge(self, name: str, into: str) -> None:
        name, into = self.listed(name), self.listed(into)
        if self.records.have_met(name, into):
            raise ClubError(
                "{one} and {other} have played in the same game, so they are two people.", one=name, other=into
            )
        change_roster(self.games_dir, "merge", (name, into), lambda roster: roster.merging(name, into))

    def keep_apart(self, one: str, other: str) -> None:
        one, other = self.listed(one), self.listed(other)
        change_roster(self.games_dir, "apart", (one, other), lambda roster: roster.keeping_apart(one, other))

    def set_term(self, term: Period) -> None:
        change_roster(self.games_dir, "term", (term.name,), lambda roster: roster.with_term(term))

    def drop_term(self, name: str) -> None:
        change_roster(self.games_dir, "drop-term", (name,), lambda roster: roster.without_term(name))
