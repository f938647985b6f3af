"""Who is who. Logs keep names as they were typed, and the roster says which person each one means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from redhanded.club.errors import ClubError
from redhanded.club.names import checked_name, is_anonymous, look, name_key, tidied
from redhanded.club.periods import Period
from redhanded.referee.lineup import MAX_NAME_LENGTH


@dataclass(frozen=True)
class Person:
    name: str
    aliases: tuple[str, ...] = ()
    """Earlier names, and the spellings that were merged into this one."""

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True)
class Roster:
    """Every change gives a new roster. A name that it does not list is simply a person of that name."""

    people: tuple[Person, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    """Names that look alike, but were said to be two people."""
    terms: tuple[Period, ...] = ()

    def knows(self, name: str) -> bool:
        return name_key(name) in self._by_key

    def person(self, name: str) -> Person:
        return self._by_key.get(name_key(name)) or Person(name)

    def name_of(self, name: str) -> str:
        return self.person(name).name

    def adding(self, names: Iterable[str]) -> "Roster":
        """Those who are already here, under any spelling, are not added again. Nor are removed players."""
        new: dict[str, Person] = {}
        for name in names:
            if not (self.knows(name) or is_anonymous(name)):
                new.setdefault(name_key(name), Person(name))
        return replace(self, people=(*self.people, *new.values()))

    def renaming(self, old: str, new: str) -> "Roster":
        person, new = self.person(old), checked_name(new)
        if self.knows(new) and self.person(new) != person:
            raise ClubError("{name} is already on the roster. Merge the two if they are one.", name=self.name_of(new))
        aliases = tuple(spelling for spelling in person.spellings if name_key(spelling) != name_key(new))
        return self._replacing([person], Person(new, aliases))

    def merging(self, name: str, into: str) -> "Roster":
        gone, kept = self.person(name), self.person(into)
        if name_key(gone.name) == name_key(kept.name):
            raise ClubError("{name} is one player already.", name=kept.name)
        return self._replacing([gone, kept], Person(kept.name, (*kept.aliases, *gone.spellings)))

    def keeping_apart(self, one: str, other: str) -> "Roster":
        return replace(self, apart=(*self.apart, (one, other)))

    def without(self, name: str) -> "Roster":
        gone = self.person(name)
        keys = set(map(name_key, gone.spellings))
        apart = tuple(pair for pair in self.apart if keys.isdisjoint(map(name_key, pair)))
        return replace(self, people=tuple(person for person in self.people if person != gone), apart=apart)

    def term(self, name: str) -> Period | None:
        return next((term for term in self.terms if name_key(term.name) == name_key(name)), None)

    def with_term(self, term: Period) -> "Roster":
        """It takes the place of a term of the same name."""
        name = tidied(term.name)
        if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
            raise ClubError("A term needs a name of up to {limit} characters.", limit=MAX_NAME_LENGTH)
        if term.last < term.first:
            raise ClubError("A term cannot end before it begins.")
        terms = (*self.without_term(name).terms, replace(term, name=name))
        return replace(self, terms=tuple(sorted(terms, key=lambda each: each.first, reverse=True)))

    def without_term(self, name: str) -> "Roster":
        return replace(self, terms=tuple(term for term in self.terms if term != self.term(name)))

    def joined_with(self, other: "Roster") -> "Roster":
        """Add what another computer's roster knows. Where the two disagree, this one stands."""
        joined = self
        for person in other.people:
            ours = next((joined.person(name) for name in person.spellings if joined.knows(name)), None)
            unknown = tuple(name for name in person.spellings if not joined.knows(name))
            if ours is None:
                joined = replace(joined, people=(*joined.people, person))
            elif unknown:
                joined = joined._replacing([ours], Person(ours.name, ours.aliases + unknown))
        terms = (*self.terms, *(term for term in other.terms if not self.term(term.name)))
        return replace(joined, apart=tuple(dict.fromkeys((*self.apart, *other.apart))), terms=terms)

    def look_alikes(self) -> list[tuple[str, str]]:
        """Pairs who may be one person, and of whom nobody has said that they are not."""
        settled = {frozenset(map(self.name_of, pair)) for pair in self.apart}
        groups: dict[str, dict[str, None]] = {}
        for person in self.people:
            for spelling in person.spellings:
                groups.setdefault(look(spelling), {})[person.name] = None
        pairs = dict.fromkeys(pair for names in groups.values() for pair in combinations(names, 2))
        return [pair for pair in pairs if frozenset(pair) not in settled]

    @cached_property
    def _by_key(self) -> dict[str, Person]:
        return {name_key(spelling): person for person in self.people for spelling in person.spellings}

    def _replacing(self, old: Sequence[Person], new: Person) -> "Roster":
        return replace(self, people=(*(person for person in self.people if person not in old), new))
