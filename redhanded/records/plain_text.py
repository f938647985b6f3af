"""Games and statistics in plain words, as `redhanded log` prints them."""

from collections.abc import Iterator, Mapping, Sequence

from redhanded.records.stats import Stats
from redhanded.records.summary import GameSummary
from redhanded.records.timings import overlooked
from redhanded.records.wording import clock, grabber_in_words, times_in_words
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.referee.ledger import Ledger
from rules import Language


def tell_game(ledger: Ledger) -> Iterator[str]:
    """The lines of a game's story, with every call as it stands after corrections."""
    start = ledger.start
    game = ("the quick game" if start.quick else "the full game") + (" with show me" if start.show_me else "")
    when = f" on {_day_and_minute(start.started)}" if start.started else ""
    yield f"{_listed(start.players)} played {game}{when}" + (f', with the deck "{start.deck}".' if start.deck else ".")
    for call in ledger.calls:
        yield ""
        yield headline(call, "en")
        yield from (f"    {line}" for line in _details(call))
    yield ""
    counts = f"Heaps: {by_player(ledger.heaps)}" if start.quick else f"Piles: {by_player(ledger.piles)}"
    outcome = f"{_listed(ledger.winners)} won." if ledger.winners else "The game is not finished."
    yield f"{outcome} {counts}." + (" That depends on a question that is still open." if ledger.provisional else "")


def headline(call: Call, language: Language) -> str:
    """When, who, and the verdict with its reason."""
    who = "" if call.unclaimed else f"{grabber_in_words(call, language)} "
    return f"{call.number}. [{clock(call.t)}] {who}{call.reason(language)}"


def _details(call: Call) -> Iterator[str]:
    first = call.original
    if call.corrected and isinstance(first, Grab):
        yield f"Corrected; the referee had said: {first.verdict.replace('-', ' ')}, by {first.player or 'someone'}."
    if call.void:
        return
    if call.player is None and len(call.candidates) > 1:
        yield f"Too close to tell between {_listed(call.candidates)}."
    yield from times_in_words(call, "en")
    if overlooked(call):
        yield "Everyone missed it at first, and turned more cards."
    if takes := {player: cards for player, cards in call.takes.items() if cards}:
        yield f"Cards taken: {by_player(takes)}. Piles: {by_player(call.piles)}."


def list_lines(games: Sequence[GameSummary]) -> Iterator[str]:
    def outcome(game: GameSummary) -> str:
        grabs = f"{game.grabs} grab{'' if game.grabs == 1 else 's'}"
        state = f"won by {_listed(game.winners)}" if game.finished else "not finished"
        return game.problem or f"{', '.join(game.players)}: {grabs}, {state}"

    return _columns([(game.name, outcome(game)) for game in games])


def stats_lines(stats: Stats) -> Iterator[str]:
    def seconds(value: float | None) -> str:
        return "-" if value is None else f"{value:.2f} s"

    rows = [("Player", "Games", "Wins", "Good grabs", "False alarms", "Usual reaction", "Best reaction")]
    for name, player in stats.players.items():
        games, wins, good, false = map(str, (player.games, player.wins, player.good_grabs, player.false_alarms))
        rows.append(
            (name, games, wins, good, false, seconds(player.median_reaction_s), seconds(player.best_reaction_s))
        )
    yield from _columns(rows)
    yield f"Thefts and arrests that everyone missed: {stats.missed_thefts}"


def by_player(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{player} {count}" for player, count in counts.items())


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _day_and_minute(started: str) -> str:
    return started[:16].replace("T", " at ")


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
