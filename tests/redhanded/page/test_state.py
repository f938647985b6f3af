"""What the server sends to viewers, and what it keeps from them."""

import json
import socket
from types import SimpleNamespace

import numpy as np
import pytest

from redhanded.page import live_picture
from redhanded.page.live_picture import LivePicture
from rules import FACES
from tests.support.page import PATIENCE_S, serving_script
from tests.support.scripted_table import NEAR_MISS, THEFT, Table
from vision.sources import Frame


def all_that_is_sent(table):
    """The state and everything that can be asked for, less the game's own name and time."""
    with serving_script(table) as served:
        served.film.play_to(table.t - 0.5)
        paths = [served.game + end for end in ("", "/events.jsonl", "/grabs.csv", "/grabs/1", "/grabs/1/cards/1")]
        history = served.http.get("/api/games").json()["games"][0]
        sent = [
            json.dumps(served.state() | {"revision": 0, "run": ""}),
            *(served.http.get(path).text for path in paths),
        ]
        return "\n".join([*sent, json.dumps(history)]).replace(history["name"], "").replace(history["started"], "")


def test_a_table_with_a_theft_looks_exactly_like_one_without():
    with_theft, without = (all_that_is_sent(Table().turn(*cards).wait(5)) for cards in (THEFT, NEAR_MISS))
    assert with_theft == without
    assert '"Ana": 19' in with_theft
    assert not any(card.name in with_theft for card in FACES)


def test_the_coach_alone_points_out_a_theft():
    table = Table(coach_s=2.0).turn(*THEFT).wait(3)
    with serving_script(table) as served:
        served.film.play_to(1.5)
        assert served.state()["game"]["hint"] is None
        served.film.play_to(table.t)
        hinted = served.state(lambda state: state["game"]["hint"])
        assert hinted["game"]["hint"] == {"verdict": "theft", "cards": list(THEFT)}


def test_show_me_does_not_give_the_cards_away():
    table = Table(show_me=True).turn(*THEFT).lift(0).wait(1)
    with serving_script(table) as served:
        served.film.play_to(table.t)
        (call,) = served.state(lambda state: state["game"]["calls"])["game"]["calls"]
        assert (call["verdict"], call["proof"]) == ("unsure", [])


def test_a_claim_that_was_put_off_gets_its_verdict():
    table = Table(show_me=True).round(THEFT, 0).round(NEAR_MISS, 1).round(NEAR_MISS, 2).wait(1)
    with serving_script(table) as served:
        served.film.play_to(table.t - 0.5)
        served.tell("claim", grab=1, ids=[1, 2, 3])
        first = served.state()["game"]["calls"][0]
        assert (first["number"], first["verdict"]) == (1, "theft")


def test_a_stalled_viewer_holds_up_neither_the_verdict_nor_the_others():
    frames_before_the_grab = 30
    table = Table().turn(*THEFT).wait(frames_before_the_grab / 10).lift(0).wait(1)
    rng = np.random.default_rng(1)

    def noise():
        """It does not compress, so a few frames fill every buffer on the way to a viewer that does not read."""
        return rng.integers(0, 256, (720, 1280, 3), np.uint8)

    with serving_script(table, noise) as served:
        line = socket.create_connection(("127.0.0.1", served.server.port))
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        with (
            served.socket("picture", sock=line, max_queue=1, max_size=None, close_timeout=0) as stalled,
            served.socket("state", max_queue=1, close_timeout=0),
            served.socket("picture", max_size=None) as picture,
            served.socket("state") as state,
        ):
            pictures = set()
            for frame in range(1, frames_before_the_grab + 1):
                served.film.play_to(frame / 10)
                stalled.send("next")
                picture.send("next")
                pictures.add(picture.recv(PATIENCE_S))
            served.film.play_to(table.t)
            while not (calls := json.loads(state.recv(PATIENCE_S))["game"]["calls"]):
                continue
            assert calls[0]["verdict"] == "theft"
            assert len(pictures) == frames_before_the_grab
            backlog = 0
            with pytest.raises(TimeoutError):
                while stalled.recv(1):
                    backlog += 1
            assert backlog < frames_before_the_grab, "it skips what it missed"


def test_the_picture_is_encoded_only_for_a_viewer_and_once_for_all(monkeypatch):
    encoded = []
    monkeypatch.setattr(live_picture, "encode_jpeg", lambda image, _: encoded.append(image) or b"jpeg")
    table = Table().wait(1)
    with serving_script(table) as served:
        served.film.play_to(0.5)
        assert served.state()["camera"]["state"] == "good"
        assert encoded == []
        with served.socket("picture") as first, served.socket("picture") as second:
            for viewer in (first, second):
                viewer.send("next")
                assert viewer.recv(PATIENCE_S) == b"jpeg"
        assert len(encoded) == 1


def test_a_still_table_is_not_sent_again_but_a_hand_is(monkeypatch):
    monkeypatch.setattr(live_picture, "FRAME_GAP_S", 0)
    monkeypatch.setattr(live_picture, "STILL_GAP_S", 1e6)
    still = np.full((360, 640, 3), 100, np.uint8)
    reached = still.copy()
    reached[300:, 300:340] = 180
    frames = iter([Frame(0, still), Frame(1, still + 3), Frame(2, reached)])
    picture = LivePicture(lambda: next(frames))
    first = picture.jpeg()
    assert picture.jpeg() is first
    assert picture.jpeg() != first


def test_viewers_ask_less_often_while_nothing_moves(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(live_picture, "time", SimpleNamespace(monotonic=lambda: now[0]))
    picture = LivePicture(lambda: Frame(now[0], np.full((360, 640, 3), 100 if now[0] < 5 else 180, np.uint8)))
    gaps_s = []
    for t in (0, 3, 6):
        now[0] = t
        picture.jpeg()
        gaps_s.append(picture.gap_s)
    assert gaps_s[0] == gaps_s[2] < gaps_s[1]


def test_a_game_that_is_not_running_can_be_corrected_but_not_grabbed_in():
    table = Table().round(THEFT, 0)
    with serving_script(table) as served:
        served.film.play_to(table.observations[-2].t)  # With its last frame the game would stop.
        game = served.game
        assert served.http.delete(game).json()["code"] == "playing"
        served.http.post("/api/stop")
        assert served.http.post(f"{game}/inputs", json={"input": "press", "seat": 0}).json()["code"] == "not-playing"
        served.http.post(f"{game}/inputs", json={"input": "amend", "grab": 1, "verdict": "false-alarm"})
        assert served.http.get(game).json()["piles"] == {"Ana": 22, "Bogdan": 19, "Cristi": 19}


@pytest.mark.parametrize(
    "told",
    [
        {"input": "press", "seat": 7},
        {"input": "amend", "grab": 9, "void": True},
        {"input": "pile", "player": "Ana", "count": 10**30},
        {"input": "card", "grab": 1, "id": 1, "card": "../joker"},
        {"input": "dance"},
    ],
)
def test_an_input_that_does_not_fit_is_refused_and_the_game_goes_on(told):
    table = Table().round(THEFT, 0).wait(1)
    with serving_script(table) as served:
        served.film.play_to(table.t - 0.5)
        assert served.http.post(f"{served.game}/inputs", json=told).status_code == 400
        assert served.state(lambda state: state["game"]["phase"] == "playing")["game"]["piles"]["Ana"] == 19
