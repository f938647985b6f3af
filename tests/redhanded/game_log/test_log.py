"""The log keeps what it is given, whatever happens to the disk or the file."""

import errno
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redhanded.game_log import file_format, log
from redhanded.game_log.file_format import LOG_NAME, parse_log
from redhanded.game_log.log import TORN_NAME, GameLog, LogError, read_log
from redhanded.referee.events import Grab, Ready, Start
from redhanded.referee.inputs import Amend, GoOn, InputError, MissedGrab, Pause, Press, SetCard, SetPile, Undo
from redhanded.referee.referee import Referee
from rules import FACE_NAMED, Verdict
from tablesim.games import random_game
from tests.support.saved_games import (
    HOSTILE_NAMES,
    NAMES,
    ScriptedTable,
    observation_at,
    refereed,
    saved,
    three_rounds,
    times,
)

EVENTS = refereed(three_rounds(3)).events
CONTENT = b"".join(map(file_format.encode_line, EVENTS))
LATER = Ready(t=99.0)
SAMPLE = Path(__file__).parents[2] / "samples" / "game-v1"


@pytest.fixture
def game(tmp_path):
    return saved(tmp_path, EVENTS)


@pytest.fixture
def disk(monkeypatch):
    """Set `room` to the bytes that the disk will still take, and `error` to what it says then."""

    class Disk:
        room, error = 10**9, OSError(errno.ENOSPC, "No space left on device")

    write = log.append_durably

    def write_what_fits(path, content):
        fits = content[: Disk.room]
        write(path, fits)
        Disk.room -= len(fits)
        if fits != content:
            raise Disk.error

    monkeypatch.setattr(log, "append_durably", write_what_fits)
    return Disk


def test_each_event_is_one_line_and_the_first_has_the_version(game):
    records = [json.loads(line) for line in (game / LOG_NAME).read_bytes().splitlines()]
    assert [record["event"] for record in records[:4]] == ["start", "grab", "settle", "ready"]
    assert (records[0]["version"], records[0]["players"]) == (2, ["Ana", "Bogdan", "Ștefan"])
    assert list(read_log(game).events) == EVENTS


def test_a_log_of_version_1_still_reads():
    ledger = read_log(SAMPLE).ledger
    assert [(call.player, call.verdict) for call in ledger.calls] == [("Ștefan", "theft")]
    assert ledger.calls[0].original.player == "Ana"
    assert ledger.piles == {"Ana": 32, "Ștefan": 28}


def test_a_log_of_version_2_still_reads():
    ledger = read_log(SAMPLE.with_name("game-v2")).ledger
    assert [(call.player, call.void) for call in ledger.calls] == [("Bogdan", False), (None, True)]
    assert (ledger.calls[0].original.verdict, ledger.calls[0].verdict) == ("unsure", "theft")
    assert (ledger.piles, ledger.winners) == ({"Ana": 22, "Zoe": 20, "Bogdan": 18}, ("Bogdan",))


def test_a_verdict_tapped_in_version_1_stays_a_ruling(tmp_path):
    tapped = {"input": "amend", "grab": 1, "verdict": "theft"}
    misread = {"input": "card", "grab": 1, "id": read_log(SAMPLE).ledger.call(1).cards[0].id, "card": None}
    lines = "".join(json.dumps({"event": "correction", "t": 8, "change": each}) + "\n" for each in (tapped, misread))
    (tmp_path / LOG_NAME).write_bytes((SAMPLE / LOG_NAME).read_bytes() + lines.encode())
    call = read_log(tmp_path).ledger.call(1)
    assert (call.judgement.verdict, call.verdict) == ("false-alarm", "theft")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_corrections_are_found_without_reading_the_other_lines(tmp_path, encoding):
    start, *rest = (SAMPLE / LOG_NAME).read_text(encoding="utf-8").splitlines()
    (tmp_path / LOG_NAME).write_text("\n".join([start, "unreadable", *rest, '{"event": "correction", "t']), encoding)
    found = file_format.events_saying(tmp_path / LOG_NAME, [b'"correction"'])
    assert found == [event for event in read_log(SAMPLE).events if event.event in ("start", "correction")]
    assert len(found) == 2


def test_a_correction_is_a_new_line_and_the_call_is_kept(game):
    with GameLog.resume(game) as resumed:
        for event in Referee(resumed.events).tell(Amend(1, verdict=Verdict.FALSE_ALARM)):
            resumed.append(event)
    assert (game / LOG_NAME).read_bytes().startswith(CONTENT)
    call = read_log(game).ledger.call(1)
    assert (call.original.verdict, call.verdict) == ("theft", "false-alarm")


@pytest.mark.parametrize(
    "resaved",
    [
        b"\xef\xbb\xbf" + CONTENT,
        CONTENT.replace(b"\n", b"\r\n"),
        CONTENT.replace(b"\n", b"\r"),
        CONTENT.rstrip(),
        CONTENT.replace(b"\n", b" \n\n"),
        CONTENT.decode().replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["bom", "crlf", "cr", "no last line break", "blank lines", "utf-16"],
)
def test_a_log_saved_again_by_an_editor_reads_and_resumes_the_same(game, resaved):
    (game / LOG_NAME).write_bytes(resaved)
    assert list(read_log(game).events) == EVENTS
    warnings = []
    with GameLog.resume(game, warnings.append) as resumed:
        resumed.append(LATER)
    assert (list(read_log(game).events), warnings) == ([*EVENTS, LATER], [])


@pytest.mark.parametrize("torn", [b'{"event": "grab", "player": "\xc8', b"\0" * 300, b'{"event": "re\r\n'])
def test_a_torn_last_line_is_set_aside_with_a_notice(game, torn):
    (game / LOG_NAME).write_bytes(CONTENT + torn)
    assert f"Line {len(EVENTS) + 1} " in read_log(game).notice
    assert (game / LOG_NAME).read_bytes() == CONTENT + torn, "reading changes nothing"

    warnings = []
    with GameLog.resume(game, warnings.append) as resumed:
        resumed.append(LATER)
    assert len(warnings) == 1 and "set aside" in warnings[0]
    assert (game / TORN_NAME).read_bytes() == torn.rstrip() + b"\n"
    assert (game / LOG_NAME).read_bytes() == CONTENT + file_format.encode_line(LATER)


@given(st.integers(CONTENT.index(b"\n"), len(CONTENT)))
def test_cut_off_anywhere_it_keeps_every_whole_line(length):
    events = parse_log(CONTENT[:length], Path(LOG_NAME)).events
    assert list(events) == EVENTS[: CONTENT[: length + 1].count(b"\n")]


@given(st.integers(0, len(CONTENT)), st.integers(0, 40), st.binary(max_size=8) | st.sampled_from([b"-9", b"null"]))
def test_any_damage_gives_a_game_or_a_sentence(at, length, rubbish):
    try:
        assert parse_log(CONTENT[:at] + rubbish + CONTENT[at + length :], Path(LOG_NAME)).ledger.piles
    except LogError as error:
        assert LOG_NAME in str(error)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"event": "sett', "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1]", "not valid"),
        (b'{"event": "settle", "grab": 1, "t": NaN, "piles": {}}', "settle.t is not valid"),
        (b'{"event": "settle", "grab": 7, "t": 1, "piles": {}}', "no grab 7"),
    ],
    ids=["cut", "nested", "no event", "no number", "contradiction"],
)
def test_damage_in_the_middle_is_reported_by_line_and_left_alone(game, line, cause):
    rows = CONTENT.splitlines()
    damaged = b"\n".join([*rows[:2], line, *rows[3:]])
    (game / LOG_NAME).write_bytes(damaged)
    for attempt in (read_log, GameLog.resume, GameLog.resume):
        with pytest.raises(LogError, match=f"Line 3 .* damaged .*{cause}"):
            attempt(game)
    assert (game / LOG_NAME).read_bytes() == damaged


def test_a_last_line_that_was_spoilt_by_hand_is_damage_and_not_set_aside(game):
    (game / LOG_NAME).write_bytes(CONTENT + b'{"event": "ready", "t": 99,}\n')
    with pytest.raises(LogError, match=f"Line {len(EVENTS) + 1} .* damaged"):
        GameLog.resume(game)


def test_a_newer_format_is_refused_before_anything_else_is_judged(game):
    (game / LOG_NAME).write_text('{"version": 3, "kind": "opening"}\n')
    with pytest.raises(LogError, match=r"newer format \(version 3, not 2\)"):
        GameLog.resume(game)


def test_an_enormous_log_is_refused_unread(game):
    with (game / LOG_NAME).open("ab") as file:
        file.truncate(file_format.MAX_LOG_MB * 10**6 + 1)
    with pytest.raises(LogError, match="larger than 20 MB"):
        read_log(game)


def test_two_referees_cannot_write_to_one_game(tmp_path):
    with GameLog.create(tmp_path, EVENTS[0]) as first:
        with pytest.raises(LogError, match="open in another referee"):
            GameLog.resume(first.folder)
        assert list(read_log(first.folder).events) == EVENTS[:1]
    with GameLog.resume(first.folder) as second:
        assert second.events == EVENTS[:1]


def test_two_games_begun_in_the_same_second_get_a_folder_each(tmp_path):
    assert saved(tmp_path, EVENTS) != saved(tmp_path, EVENTS)


def test_names_stay_plain_in_the_folder_name(tmp_path):
    folder = saved(tmp_path, [Start(players=HOSTILE_NAMES, started="2026-03-01T18:30:00+02:00")])
    assert folder == tmp_path / "2026-03-01-183000-Ștefan-Q-script-alert-1-script-x-1-1"
    assert read_log(folder).ledger.start.players == HOSTILE_NAMES


def test_a_disk_that_fills_in_mid_line_is_warned_of_once_and_caught_up_with(tmp_path, disk):
    warnings = []
    with GameLog.create(tmp_path, EVENTS[0], warnings.append) as game:
        disk.room = 30
        for event in EVENTS[1:-1]:
            game.append(event)
        assert warnings == [game.trouble] and "no space left on device" in game.trouble
        disk.room = 10**9
        game.append(EVENTS[-1])
        assert game.trouble is None and "log is being saved again" in warnings[1]
    assert (game.folder / LOG_NAME).read_bytes() == CONTENT


def test_a_folder_removed_in_mid_game_is_written_again(tmp_path):
    with GameLog.create(tmp_path, EVENTS[0]) as game:
        shutil.rmtree(game.folder, ignore_errors=True)
        for event in EVENTS[1:]:
            game.append(event)
    assert (game.folder / LOG_NAME).read_bytes() == CONTENT


def test_a_log_that_something_else_changed_is_not_written_over(game):
    with GameLog.resume(game) as resumed:
        (game / LOG_NAME).write_bytes(b"somebody's notes\n")
        resumed.append(LATER)
        assert "something else has changed" in resumed.trouble
    assert (game / LOG_NAME).read_bytes() == b"somebody's notes\n"


@pytest.mark.parametrize("fault", ["full", "read-only", "no such place"])
def test_the_refereeing_goes_on_without_a_disk(tmp_path, disk, fault):
    games, script = tmp_path / "games", three_rounds()
    if fault == "no such place":
        games.write_text("a file, where the folder should be")
    else:
        disk.room, disk.error = 0, disk.error if fault == "full" else OSError(errno.EROFS, "Read-only file system")
    with ScriptedTable(script).session(games) as session:
        assert session.wait(120)
        snapshot = session.snapshot()
    assert [event.verdict for event in session.events if isinstance(event, Grab)] == ["theft", "false-alarm", "arrest"]
    assert tuple(snapshot.ledger.piles.values()) == script.grabs[-1].piles
    assert "is not being saved" in snapshot.log_trouble and snapshot.log_trouble in snapshot.notices


_PLAYER, _GRAB = st.sampled_from(NAMES[:3]), st.integers(1, 3)
_CARD = st.sampled_from([*FACE_NAMED, None])
_TOLD = st.one_of(
    st.builds(Amend, _GRAB, player=_PLAYER),
    st.builds(Amend, _GRAB, verdict=st.sampled_from(Verdict)),
    st.builds(Amend, _GRAB, void=st.booleans()),
    st.builds(SetCard, st.none() | _GRAB, st.none() | st.integers(1, 20), _CARD),
    st.builds(SetPile, _PLAYER, st.integers(0, 60), st.booleans()),
    st.builds(MissedGrab, _PLAYER, st.none(), st.none()),
    st.builds(Press, st.integers(0, 2), t=st.none()),
    st.sampled_from([Undo(), Undo(), GoOn(), Pause(), Pause(False)]),
)


@settings(max_examples=60)
@given(st.integers(0, 5), st.booleans(), st.lists(st.tuples(st.floats(0.1, 1), _TOLD), min_size=3, max_size=12))
def test_replaying_a_log_gives_exactly_the_live_state(seed, quick, interruptions):
    script = random_game(seed, players=3, quick=quick, max_grabs=3)
    referee, moments = Referee([Start(players=NAMES[:3], quick=quick)]), times(script)
    content = file_format.encode_line(referee.events[0])
    for step, t in enumerate(moments):
        events = referee.observe(observation_at(script, t))
        for told in (told for share, told in interruptions if int(share * (len(moments) - 1)) == step):
            try:
                events += referee.tell(told)
            except InputError:
                continue
        if events:
            content += b"".join(map(file_format.encode_line, events))
            replayed = parse_log(content, Path(LOG_NAME))
            assert (list(replayed.events), replayed.ledger) == (referee.events, referee.ledger)
