"""The installed command, from pixels through the real models to the log and the real firmware."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from redhanded.paths import games_dir
from tablesim.games import Director, Film, demo_game, write_video
from tablesim.stream import MjpegStream
from tests.support.command import COMMAND, TIMEOUT_S, json_of, refusal_of, run
from vision.sources.pictures import encode_jpeg

PLAYERS = ("Ana", "Ștefan")
HEADLESS = ("--players", ",".join(PLAYERS), "--headless")

# Python's own sockets are reported by an audit hook, as they are made.
SPY = """
import sys
def spy(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", event, arguments[-1], file=sys.stderr)
    if event == "import" and arguments[0] in ("torch", "ultralytics"):
        print("HEAVY", arguments[0], file=sys.stderr)
sys.addaudithook(spy)
print("SPYING", file=sys.stderr)
"""


def only(kind, events):
    return [event for event in events if event["event"] == kind]


def assert_refereed(script, players, events):
    """Every grab of the script, and no other, with the piles that follow it."""
    calls = [event for event in events if event["event"] in ("grab", "settle")]
    assert [event["event"] for event in calls] == ["grab", "settle"] * len(script.grabs)
    for truth, grab, settle in zip(script.grabs, calls[::2], calls[1::2], strict=True):
        assert (grab["verdict"], grab["player"]) == (truth.verdict, players[truth.seat])
        assert sorted(grab["table"]) == list(truth.table)
        assert grab["t"] == pytest.approx(truth.t, abs=0.35)
        assert grab["decided_t"] <= truth.t + 0.6
        assert settle["piles"] == dict(zip(players, truth.piles, strict=True))


@pytest.fixture(scope="module")
def film():
    """Ana sees a theft; then Ștefan grabs although two cards are red and one is green."""
    director = Director(2).turn("diamond-red-1", "thief-green-2").turn("thief-red-3", "fingerprints-blue-3")
    director.grab(0).sweep().turn("diamond-red-1", "thief-red-2").turn("diamond-blue-2", "fingerprints-green-3")
    return Film(director.grab(1).sweep().script())


@pytest.fixture(scope="module")
def video(film, tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "două runde.mp4"
    write_video(path, film)
    return path


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo, run once, in a folder that holds a user's own modules of the same names as ours."""
    folder, spy = tmp_path_factory.mktemp("own-code"), tmp_path_factory.mktemp("spy")
    for name in ("rules", "models", "vision", "tablesim", "firmware"):
        (folder / f"{name}.py").write_text(f"raise SystemExit('the user\\'s own {name}.py was imported')\n")
    (spy / "sitecustomize.py").write_text(SPY)
    done = run("demo", "--headless", "--json", "--port", "none", "--games", "games", cwd=folder, PYTHONPATH=str(spy))
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr, folder / "games"


@contextmanager
def playing(*arguments):
    command = [*COMMAND, "play", "--json", "--port", "none", *map(str, arguments)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(kind, process):
    events = []
    while not only(kind, events):
        line = process.stdout.readline()
        assert line, process.stderr.read()
        events.append(json.loads(line))
    return events


def test_the_demo_is_refereed_to_its_winner(demo):
    events, script = demo[0], demo_game().script
    players = events[0]["players"]
    assert_refereed(script, players, events)
    assert {grab["verdict"] for grab in only("grab", events)} == {"theft", "arrest", "false-alarm"}
    assert [end["winners"] for end in only("end", events)] == [[players[seat] for seat in script.winners]]


def test_the_log_holds_what_the_demo_printed(demo):
    events, _, games = demo
    assert json_of("log", "last", "--games", games) == events


def test_the_demo_opens_no_connection_and_needs_no_pytorch(demo):
    assert demo[1].split() == ["SPYING"]


def test_from_video_frames_to_the_boards_pins(film, video, board):
    assert_refereed(film.script, PLAYERS, json_of("play", "--source", video, "--port", board.port, *HEADLESS))
    board.wait_until(lambda: "false-alarm" in [played.name for played in board.played()])
    theft, false_alarm = [played for played in board.wait_for_signals(2) if played.name != "ready"]
    assert (theft.name, false_alarm.name) == ("theft", "false-alarm")
    assert ("green" in theft.leds, "red" in theft.leds) == (True, False)
    assert ("green" in false_alarm.leds, "red" in false_alarm.leds) == (False, True)
    assert min(note.hz for note in theft.notes) > max(note.hz for note in false_alarm.notes)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_leaves_a_game_that_resumes_to_the_right_piles(film, video):
    with playing("--source", video, "--no-clips", *HEADLESS) as process:
        before = read_until("grab", process)
        process.send_signal(signal.SIGINT)
        before += map(json.loads, process.stdout)
        assert process.wait(TIMEOUT_S) == 0
        assert process.stderr.read().startswith("Stopped. To carry on: redhanded play --resume")
    after = json_of("play", "--resume", "--headless", "--no-clips", "--port", "none")
    assert_refereed(film.script, PLAYERS, before + after)
    assert json_of("log", "last") == before + after


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_a_live_stream_is_refereed_over_the_one_connection_that_was_asked_for(film):
    empty_table = [encode_jpeg(image) for _, image in film.frames(0, 0.4)]
    first_round = [encode_jpeg(image) for _, image in film.frames(0.4, film.script.grabs[0].cleared_t + 1)]
    # The empty table runs on while the command starts.
    with (
        MjpegStream(empty_table * 25 + first_round, fps=30) as stream,
        playing("--source", stream.url, *HEADLESS) as process,
    ):
        events = read_until("settle", process)
        # This sees the sockets of FFmpeg and ONNX Runtime too, which an audit hook does not.
        peers = {f"{peer.raddr.ip}:{peer.raddr.port}" for peer in psutil.Process(process.pid).net_connections("inet")}
        assert peers == {stream.url.split("/")[2]}
        process.send_signal(signal.SIGTERM)
        assert process.wait(TIMEOUT_S) == 0
    ((grab,), (settle,)) = only("grab", events), only("settle", events)
    assert (grab["verdict"], grab["player"], settle["piles"]) == ("theft", "Ana", {"Ana": 28, "Ștefan": 32})


def test_without_a_box_the_game_plays_on_and_says_so_once(film, tmp_path):
    write_video(tmp_path / "short.mp4", film.frames(0, 1.0))
    done = run("play", "--source", tmp_path / "short.mp4", *HEADLESS)
    assert (done.returncode, done.stderr.count("without a buzzer box")) == (0, 1)
    assert done.stdout.strip() == "0:00.0  Playing: Ana, Ștefan."


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--source", __file__], Path(__file__).name),
        (["--source", "no-such-video.mp4"], "no-such-video.mp4"),
        (["--source", "61"], "61"),
        (["--source", "VIDEO", "--port", "no-such-port"], "no-such-port"),
        (["--source", "VIDEO", "--detector", __file__], Path(__file__).name),
        (["--diamond", "middle"], "--diamond"),
        (["--players", "Ana"], "2 to 6"),
        (["--resume"], "game"),
        (["game.mp4"], "--source"),
        (["--show-me"], "--headless"),
    ],
)
def test_what_cannot_be_played_gets_one_sentence_and_leaves_no_game(flags, named, video):
    flags = [video if flag == "VIDEO" else flag for flag in flags]
    assert named in refusal_of("play", "--headless", "--port", "none", *flags)
    assert not games_dir().exists()
