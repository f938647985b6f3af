"""From what is remembered, what the flags say and what is plugged in, to the next game."""

import pytest

from redhanded.demo import SOURCE_NAME, open_demo
from redhanded.game_setup import GameSetup
from redhanded.page import choices
from redhanded.page.choices import Choices
from redhanded.settings import Settings, load_settings, save_settings
from tests.support.page import serving
from vision.sources import Camera


@pytest.fixture(autouse=True)
def cameras(monkeypatch):
    attached = [Camera(0, "Laptop"), Camera(2, "USB Camera"), Camera(4, "USB Camera")]
    monkeypatch.setattr(choices, "list_cameras", lambda: attached)
    return attached


def test_a_camera_is_found_again_by_its_name(cameras):
    save_settings(Settings(camera="USB Camera (2)"))
    assert Choices(GameSetup(), ()).equipment().source == "4"
    cameras[:] = [Camera(1, "Laptop")]
    assert Choices(GameSetup(), ()).equipment().source == "1"


def test_flags_beat_what_is_remembered_without_replacing_it():
    remembered = Settings(camera="USB Camera", players=("Ana", "Zoe"), show_me=True)
    save_settings(remembered)
    chosen = Choices(GameSetup(source="0", players=("A", "B", "C"), quick=True), {"source", "players", "quick"})
    game = chosen.game_setup()
    assert (game.source, game.players, game.quick, game.show_me) == ("0", ("A", "B", "C"), True, True)
    chosen.change({"language": "ro"})
    chosen.remember()
    assert load_settings() == remembered.changed({"language": "ro"})


def test_players_go_clockwise_wherever_they_were_dragged():
    save_settings(Settings(players=("Top", "Bottom", "Left", "Right"), seats=((0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5))))
    game = Choices(GameSetup(), ()).game_setup()
    assert game.players == ("Top", "Right", "Bottom", "Left")
    assert game.seats == ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))


def test_a_deck_that_has_gone_gives_way_to_the_built_in_one():
    save_settings(Settings(deck="Lost"))
    assert Choices(GameSetup(), ()).equipment().deck is None


def test_a_stream_s_password_is_not_shown():
    chosen = Choices(GameSetup(source="http://me:secret@127.0.0.1:1/video"), {"source"})
    assert "secret" not in next(iter(chosen.cameras().values())).name


def test_the_set_up_goes_on_when_it_cannot_be_remembered(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("REDHANDED_HOME", str(home / "file" / "inside"))
    with serving() as served:
        assert served.http.patch("/api/settings", json={"language": "ro"}).status_code == 200
        state = served.state()
    assert state["language"] == "ro"
    assert "cannot be remembered" in state["settings_trouble"]


def test_a_player_left_blank_gets_a_number():
    save_settings(Settings(language="ro", players=("Ana", " ")))
    assert Choices(GameSetup(), ()).game_setup().players == ("Ana", "Jucătorul 2")


def test_a_real_game_resumed_during_the_demo_watches_a_camera(tmp_path):
    save_settings(Settings(camera="USB Camera"))
    chosen = Choices(GameSetup(source=open_demo), ())
    assert chosen.resuming(tmp_path, "0").source == "2"
    assert chosen.resuming(tmp_path, SOURCE_NAME).source is open_demo
