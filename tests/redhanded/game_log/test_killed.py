"""A referee that is killed outright loses nothing that it printed, and carries on to the right piles."""

import json
import multiprocessing
from random import Random

import pytest

from redhanded.game_log.history import latest_unfinished
from redhanded.game_log.log import read_log
from redhanded.referee.codec import to_json
from redhanded.referee.events import Grab, Settle
from tablesim.games import random_game
from tests.support.saved_games import ScriptedTable, play_until_killed, refereed, times

SCRIPT = random_game(seed=3, players=4, max_grabs=4)


@pytest.fixture(scope="module")
def processes():
    """Forking from a server that has done the imports makes a process cost milliseconds, where that is possible."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["pytest", "redhanded.terminal.runner", "tablesim.games", "tests.support.saved_games"]
    )
    return context


@pytest.mark.parametrize("seed", range(50))
def test_killed_at_a_seeded_point(seed, processes, tmp_path):
    rng, how = Random(seed), ("watching", "printed", "writing")[seed % 3]
    nth = rng.randrange(1, len(times(SCRIPT) if how == "watching" else refereed(SCRIPT).events))
    games, printed = tmp_path / "games", tmp_path / "printed.jsonl"
    child = processes.Process(target=play_until_killed, args=(SCRIPT, games, printed, how, nth, rng.random()))
    child.start()
    child.join(120)
    assert child.exitcode not in (None, 0, 1)

    folder = latest_unfinished(games)
    shown = [json.loads(line) for line in printed.read_bytes().splitlines()]
    before = read_log(folder).events
    assert [to_json(event) for event in before[: len(shown)]] == shown
    assert how != "printed" or len(shown) == nth + 1

    with ScriptedTable(SCRIPT).session(games, resume=folder) as session:
        assert session.wait(120)
    after = read_log(folder)
    assert after.events[: len(before)] == before
    assert after.notice is None
    assert [event.verdict for event in after.events if isinstance(event, Grab)] == [g.verdict for g in SCRIPT.grabs]
    piles = [tuple(event.piles.values()) for event in after.events if isinstance(event, Settle)]
    assert piles == [grab.piles for grab in SCRIPT.grabs]
