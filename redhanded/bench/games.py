"""How well whole games are refereed: seeded `tablesim` games, rendered, through the real watcher and referee.

Nobody answers a question or corrects a call, and the diamond's place is not given. The truth is used only to mark.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass

from models.trial_decks import trial_deck
from redhanded.referee.events import Event, Grab, Start
from redhanded.referee.ledger import fold
from redhanded.referee.referee import Referee
from rules import Verdict
from tablesim import games
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.sources import Frame
from vision.watch import TableWatcher, even_seats

GRABS = 300
# Four, so that the decks take turns out of step with the five numbers of players.
DECKS = ("built-in", "poster", "neon", "storybook")
# A call this near in time to a real grab is about that grab.
SAME_GRAB_S = 0.35
IN_TIME_S = 0.6
# Hands that arrive closer together than this may be left to the players.
TELLABLE_GAP_S = 0.1


@dataclass(frozen=True)
class Marks:
    """Counts over one game or many. A grab that went unnoticed is wrong on every count."""

    games: int = 0
    winners_right: int = 0
    grabs: int = 0
    verdicts_right: int = 0
    unsure: int = 0
    wrong_and_sure: int = 0
    tables_right: int = 0
    in_time: int = 0
    tellable: int = 0
    """Grabs with no rival, or one at least TELLABLE_GAP_S behind."""
    grabbers_right: int = 0
    """Among the tellable ones."""
    grabbers_wrong: int = 0
    """Among all: another player was named, where asking would have been no fault."""
    invented: int = 0
    faults: tuple[str, ...] = ()
    """A line for everything that went wrong."""

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def targets(self) -> dict[str, bool]:
        """Each target in words, with its figure, and whether it is met."""
        return {
            f"verdicts right: {self.verdicts_right} of {self.grabs} (at least 99%)": (
                self.verdicts_right >= 0.99 * self.grabs
            ),
            f"wrong and sure: {self.wrong_and_sure} (at most 1)": self.wrong_and_sure <= 1,
            f"grabber right when hands are 100 ms apart: {self.grabbers_right} of {self.tellable} (at least 98%)": (
                self.grabbers_right >= 0.98 * self.tellable
            ),
            f"invented grabs: {self.invented} (none)": not self.invented,
            f"right winner with no correction: {self.winners_right} of {self.games} games (at least 95%)": (
                self.winners_right >= 0.95 * self.games
            ),
        }


def measure_games(grabs: int = GRABS, seed: int = 0, progress: Callable[[Marks], None] | None = None) -> Marks:
    """Play whole games, from this seed on, until they have held so many grabs. `progress` gets the running total."""
    finder, total = CardFinder(), Marks()
    seeds = itertools.count(seed)
    while total.grabs < grabs:
        film, reader, title = seeded_game(next(seeds))
        total += mark(film.script, referee_film(film, finder, reader), title)
        if progress:
            progress(total)
    return total


def seeded_game(seed: int) -> tuple[games.Film, DeckReader, str]:
    """A film, the reader of its deck, and a title. Sixty seeds in a row pair every deck, game and number of players."""
    players, quick, deck = 2 + seed % 5, seed % 3 != 0, DECKS[seed % len(DECKS)]
    script = games.random_game(seed, players, quick)
    lulls = [grab.cleared_t for grab in script.grabs if grab.cleared_t]
    faces, reader = trial_deck(deck)
    film = games.Film(script, faces, games.Look.random(seed), games.Camera.random(seed, script.seconds, lulls))
    return film, reader, f"seed {seed} ({players} players, {'quick' if quick else 'full'}, {deck} deck)"


def referee_film(film: games.Film, finder: CardFinder, reader: DeckReader) -> list[Event]:
    """All that the referee announces when shown a film."""
    players, quick = film.script.players, film.script.quick
    watcher = TableWatcher(finder, reader, even_seats(players))
    referee = Referee([Start(players=tuple(map(_name, range(players))), quick=quick)])
    for t, image in film:
        referee.observe(watcher.see(Frame(t, image)))
    referee.finish()
    return referee.events


def mark(script: games.Script, events: Sequence[Event], title: str = "game") -> Marks:
    """Compare what the referee announced with what happened."""
    calls = [event for event in events if isinstance(event, Grab)]
    total = Marks()
    for truth in script.grabs:
        call = next((call for call in calls if abs(call.t - truth.t) <= SAME_GRAB_S), None)
        if call:
            calls.remove(call)
        total += _mark_grab(truth, call, f"{title}, {truth.t:.2f} s, {truth.case}")
    faults = [f"{title}, {call.t:.2f} s: invented a grab" for call in calls]
    winners, true_winners = sorted(fold(events).winners), sorted(map(_name, script.winners))
    if winners != true_winners:
        faults.append(f"{title}: the winners were {true_winners}, not {winners}")
    return total + Marks(games=1, winners_right=int(winners == true_winners), invented=len(calls), faults=tuple(faults))


def _mark_grab(truth: games.Grab, call: Grab | None, where: str) -> Marks:
    tellable = truth.gap_s is None or truth.gap_s >= TELLABLE_GAP_S
    if call is None:
        return Marks(grabs=1, tellable=int(tellable), faults=(f"{where}: not noticed",))
    return Marks(
        grabs=1,
        verdicts_right=int(call.verdict == truth.verdict),
        unsure=int(call.verdict is Verdict.UNSURE),
        wrong_and_sure=int(call.verdict not in (truth.verdict, Verdict.UNSURE)),
        tables_right=int(tuple(sorted(call.table)) == truth.table),
        in_time=int(call.decided_t - truth.t <= IN_TIME_S),
        tellable=int(tellable),
        grabbers_right=int(tellable and call.player == _name(truth.seat)),
        grabbers_wrong=int(call.player not in (None, _name(truth.seat))),
        faults=tuple(f"{where}: {fault}" for fault in _faults(truth, call, tellable=tellable)),
    )


def _faults(truth: games.Grab, call: Grab, *, tellable: bool) -> Iterator[str]:
    if call.verdict != truth.verdict:
        yield f"{call.verdict} for {truth.verdict}"
    if call.player != _name(truth.seat) and (tellable or call.player):
        yield f"{call.player or 'nobody'} for {_name(truth.seat)}"
    seen, lay = Counter(call.table), Counter(truth.table)
    if seen != lay:
        yield f"counted {sorted((seen - lay).elements())} for {sorted((lay - seen).elements())}"
    if call.decided_t - truth.t > IN_TIME_S:
        yield f"decided after {call.decided_t - truth.t:.2f} s"


def _name(seat: int) -> str:
    return f"Player {seat + 1}"
