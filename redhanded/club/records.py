"""A club's games and roster, read together, with everyone under their present name."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Self

from redhanded.club.errors import ClubError
from redhanded.club.index import GameIndex
from redhanded.club.names import is_anonymous
from redhanded.club.periods import ALL_TIME, Period, evening_of
from redhanded.club.roster import Roster
from redhanded.club.roster_file import RosterStep, read_roster
from redhanded.club.standings import Standing, standings
from redhanded.game_log.stats import Stats
from redhanded.game_log.summary import GameSummary


@dataclass(frozen=True)
class ClubRecords:
    games: list[GameSummary]
    """Newest first."""
    roster: Roster
    """The saved one, with everyone who has played added to it."""
    undoable: RosterStep | None = None
    problem: str | None = None
    """Why the roster cannot be read. Names are then as they were typed."""

    @classmethod
    def read(cls, games_dir: Path) -> Self:
        return cls.of(games_dir, GameIndex(games_dir).survey().games)

    @classmethod
    def of(cls, games_dir: Path, games: list[GameSummary]) -> Self:
        try:
            saved = read_roster(games_dir)
            roster, steps, problem = saved.roster, saved.steps, None
        except ClubError as error:
            roster, steps, problem = Roster(), (), str(error)
        spellings = Counter(name for game in games if not game.demo for name in game.players)
        roster = roster.adding(name for name, _ in spellings.most_common())
        games = [game.renamed(game.present_names(roster.name_of)) for game in games]
        return cls(games, roster, steps[-1] if steps else None, problem)

    @cached_property
    def evenings(self) -> list[date]:
        """Those with a game that counts, the latest first."""
        return sorted({day for game in self.games if game.counts and (day := evening_of(game.started))}, reverse=True)

    def period(self, text: str) -> Period:
        """A term by its name, an evening by its date or as "last", or with no text all time."""
        if not text.strip():
            return ALL_TIME
        if term := self.roster.term(text):
            return term
        if text.strip().casefold() == "last":
            return Period.evening(self.evenings[0] if self.evenings else date.today())
        try:
            return Period.evening(date.fromisoformat(text.strip()))
        except ValueError:
            raise ClubError(
                '"{text}" is neither a term ({terms}) nor a day such as 2026-03-01.',
                text=text[:60],
                terms=", ".join(term.name for term in self.roster.terms) or "-",
            ) from None

    def during(self, period: Period) -> list[GameSummary]:
        return self.games if period == ALL_TIME else [game for game in self.games if period.holds(game.started)]

    def standings(self, period: Period = ALL_TIME) -> list[Standing]:
        return standings(self.during(period))

    def totals(self) -> Stats:
        """Unlike the standings, these take in the grabs of unfinished games."""
        total = Stats.total(game.stats for game in self.games if not game.demo)
        return replace(total, players={name: own for name, own in total.players.items() if not is_anonymous(name)})

    def have_met(self, one: str, other: str) -> bool:
        """Whether they have sat at one table, and so are two people."""
        one, other = self.roster.name_of(one), self.roster.name_of(other)
        return one != other and any({one, other} <= set(game.players) for game in self.games if not game.demo)

    def look_alikes(self) -> list[tuple[str, str]]:
        return [pair for pair in self.roster.look_alikes() if not self.have_met(*pair)]
