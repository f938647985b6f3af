"""Games and statistics in plain words, as `redhanded log` prints them."""

from collections.abc import Iterator, Sequence

from redhanded.game_log.stats import Stats
from redhanded.game_log.summary import GameSummary
from redhanded.game_log.timings import overlooked
from redhanded.game_log.wording import (
    OVERLOOKED,
    PROVISIONAL,
    SOMEONE,
    VERDICT_NAMES,
    by_player,
    clock,
    times_in_words,
    who_grabbed,
)
from redhanded.locales import Language, Sentence, as_clause, joined, listed, plural, translate
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab, Start
from redhanded.referee.ledger import Ledger

_UNCOUNTED = Sentence("Some cards went unseen, so that is provisional until the piles are counted.")
_STATS_HEADINGS = (
    Sentence("Player"),
    Sentence("Games"),
    Sentence("Wins"),
    Sentence("Good grabs"),
    Sentence("False alarms"),
    Sentence("Usual reaction"),
    Sentence("Best reaction"),
)


def tell_game(ledger: Ledger, language: Language = "en") -> Iterator[str]:
    """The lines of a game's story, with every call as it stands after corrections."""
    yield translate(_opening(ledger.start, ledger.everyone), language)
    for call in ledger.calls:
        yield ""
        yield headline(call, language)
        yield from (f"    {translate(line, language)}" for line in _details(call, language))
    yield ""
    yield translate(_outcome(ledger), language)


def headline(call: Call, language: Language) -> str:
    """When, who, and the verdict with its reason."""
    who = "" if call.unclaimed else f"{translate(who_grabbed(call), language)} "
    return f"{call.number}. [{clock(call.t)}] {who}{call.reason(language)}"


def _opening(start: Start, players: Sequence[str]) -> Sentence:
    game = Sentence("the quick game") if start.quick else Sentence("the full game")
    if start.show_me:
        game = Sentence("{game} with show me", game=game)
    if start.started:
        game = Sentence("{game} on {day} at {time}", game=game, day=start.started[:10], time=start.started[11:16])
    if start.deck:
        game = Sentence('{game}, with the deck "{deck}"', game=game, deck=start.deck)
    return Sentence("{players} played {game}.", players=listed(players), game=game)


def _outcome(ledger: Ledger) -> Sentence:
    won = plural("{players} won.", "{players} won.", len(ledger.winners), players=listed(ledger.winners))
    if ledger.start.quick:
        counts = Sentence("Heaps: {counts}.", counts=by_player(ledger.heaps))
    else:
        counts = Sentence("Piles: {counts}.", counts=by_player(ledger.piles))
    remarks = (
        ledger.departed and Sentence("Left before the end: {players}.", players=listed(ledger.departed)),
        ledger.finished_early and Sentence("The game was finished early."),
        won if ledger.winners else Sentence("The game is not finished."),
        counts,
        ledger.provisional and (PROVISIONAL if ledger.questions else _UNCOUNTED),
    )
    return joined(remark for remark in remarks if isinstance(remark, str))


def _details(call: Call, language: Language) -> Iterator[str]:
    first = call.original
    if call.corrected and isinstance(first, Grab):
        verdict, player = as_clause(VERDICT_NAMES[first.verdict]), first.player or SOMEONE
        yield Sentence("Corrected; the referee had said: {verdict}, by {player}.", verdict=verdict, player=player)
    if call.void:
        return
    if call.player is None and len(call.candidates) > 1:
        yield Sentence("Too close to tell between {players}.", players=listed(call.candidates))
    yield from times_in_words(call, language)
    if overlooked(call):
        yield OVERLOOKED
    if takes := {player: cards for player, cards in call.takes.items() if cards}:
        yield Sentence("Cards taken: {takes}. Piles: {piles}.", takes=by_player(takes), piles=by_player(call.piles))


def list_lines(games: Sequence[GameSummary], language: Language = "en") -> Iterator[str]:
    return columns([(game.name, translate(game.problem or _in_brief(game), language)) for game in games])


def _in_brief(game: GameSummary) -> Sentence:
    grabs = plural("{count} grab", "{count} grabs", game.grabs) if game.refereed else Sentence("without the referee")
    state = Sentence("won by {players}", players=listed(game.winners)) if game.finished else Sentence("not finished")
    brief = Sentence("{players}: {grabs}, {state}", players=", ".join(game.players), grabs=grabs, state=state)
    remarks = {"provisional": Sentence("(provisional)"), "demo": Sentence("(the demo)")}
    heaps = Sentence("(heaps: {counts})", counts=by_player(game.heaps)) if game.heaps else None
    return joined(filter(None, (brief, remarks.get(game.state), heaps)))


def seconds_cell(value: float | None, language: Language) -> str:
    return "-" if value is None else translate(Sentence("{seconds:.2f} s", seconds=value), language)


def stats_lines(stats: Stats, language: Language = "en") -> Iterator[str]:
    rows = [[translate(heading, language) for heading in _STATS_HEADINGS]]
    for name, player in stats.players.items():
        counts = map(str, (player.games, player.wins, player.good_grabs, player.false_alarms))
        times = (seconds_cell(seconds, language) for seconds in (player.median_reaction_s, player.best_reaction_s))
        rows.append([name, *counts, *times])
    yield from columns(rows)
    yield translate(Sentence("Thefts and arrests that everyone missed: {count}", count=stats.missed_thefts), language)


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
