"""From what is remembered, what the flags say and what is plugged in, to the next game."""

import pytest

from redhanded.demo import SOURCE_NAME, open_demo
from redhanded.game_setup import GameSetup, SetupError
from redhanded.page import choices
from redhanded.page.choices import Choices
from redhanded.settings import Settings, load_settings, update_settings
from tests.support.page import serving
from vision.sources import ANY_CAMERA, Camera


@pytest.fixture(autouse=True)
def cameras(monkeypatch):
    attached = [Camera(0, "Laptop"), Camera(2, "USB Camera"), Camera(4, "USB Camera")]
    monkeypatch.setattr(choices, "list_cameras", lambda: attached)
    return attached


def test_a_camera_is_found_again_by_its_name(cameras):
    update_settings(Settings(camera="USB Camera (2)").model_dump())
    assert Choices(GameSetup(), ()).equipment().source == "4"
    cameras[:] = [Camera(1, "Laptop")]
    assert Choices(GameSetup(), ()).equipment().source == "1"


def test_with_several_cameras_and_no_choice_the_first_that_works_is_taken(cameras):
    assert Choices(GameSetup(), ()).equipment().source == ANY_CAMERA
    cameras.clear()
    assert Choices(GameSetup(), ()).camera_id() is None, "playing without a camera is never chosen for anyone"


def test_flags_beat_what_is_remembered_without_replacing_it():
    remembered = Settings(camera="USB Camera", players=("Ana", "Zoe"), show_me=True)
    update_settings(remembered.model_dump())
    chosen = Choices(GameSetup(source="0", players=("A", "B", "C"), quick=True), {"source", "players", "quick"})
    game = chosen.game_setup()
    assert (game.source, game.players, game.quick, game.show_me) == ("0", ("A", "B", "C"), True, True)
    chosen.change({"language": "ro"})
    chosen.remember()
    assert load_settings() == remembered.changed({"language": "ro"})


def test_players_go_clockwise_wherever_they_were_dragged():
    update_settings(
        Settings(
            players=("Top", "Bottom", "Left", "Right"), seats=((0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5))
        ).model_dump()
    )
    game = Choices(GameSetup(), ()).game_setup()
    assert game.players == ("Top", "Right", "Bottom", "Left")
    assert game.seats == ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
    assert [game.players[seat] for seat in game.buttons] == ["Top", "Bottom", "Left", "Right"], "each keeps their key"


def test_in_a_mirrored_picture_clockwise_is_the_other_way():
    update_settings(
        Settings(players=("Bottom", "Left", "Right"), seats=((0.5, 1), (0, 0.3), (1, 0.3)), mirrored=True).model_dump()
    )
    assert Choices(GameSetup(), ()).game_setup().players == ("Bottom", "Right", "Left")


def test_adding_and_removing_a_player_keeps_the_other_seats():
    update_settings(Settings(players=("Ana", "Zoe"), seats=((0.2, 1), (0.8, 1))).model_dump())
    with serving() as served:
        served.http.post("/api/setup/players", json={"name": "Dana"})
        *kept, (_, free_y) = load_settings().seats
        assert (kept, free_y) == ([(0.2, 1), (0.8, 1)], 0)
        served.http.delete("/api/setup/players/0")
        served.http.put("/api/setup/players/1", json={"name": "Dan"})
    assert (load_settings().players, load_settings().seats[0]) == (("Zoe", "Dan"), (0.8, 1))


def test_marks_belong_to_one_camera_and_must_enclose_something():
    chosen = Choices(GameSetup(), ())
    with pytest.raises(SetupError, match="not in a line"):
        chosen.change({"table_corners": [(0, 0), (0.1, 0.1), (0.2, 0.2), (0.3, 0.3)]})
    chosen.change({"play_area": [(0, 0), (1, 0), (1, 1)], "mirrored": True})
    assert (chosen.game_setup().play_area, chosen.game_setup().mirrored) == (((0, 0), (1, 0), (1, 1)), True)
    chosen.change({"camera": "USB Camera"})
    assert (chosen.game_setup().play_area, chosen.game_setup().mirrored) == ((), False)


def test_a_table_is_the_same_whoever_plays_at_it():
    chosen = Choices(GameSetup(), ())
    digest = chosen.table_digest()
    chosen.change({"players": ("Ana", "Zoe"), "quick": True})
    assert chosen.table_digest() == digest
    chosen.change({"seats": ((0, 0), (1, 1))})
    assert chosen.table_digest() != digest


def test_a_stream_plays_with_the_remembered_names():
    update_settings(Settings(players=("Ana", "Zoe")).model_dump())
    game = Choices(GameSetup(source="http://127.0.0.1:1/video"), {"source"}).game_setup()
    assert (game.source, game.players) == ("http://127.0.0.1:1/video", ("Ana", "Zoe"))


def test_a_deck_that_has_gone_gives_way_to_the_built_in_one():
    update_settings(Settings(deck="Lost").model_dump())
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
    update_settings(Settings(language="ro", players=("Ana", " ")).model_dump())
    assert Choices(GameSetup(), ()).game_setup().players == ("Ana", "Jucătorul 2")


def test_a_real_game_resumed_during_the_demo_watches_a_camera(tmp_path):
    update_settings(Settings(camera="USB Camera").model_dump())
    chosen = Choices(GameSetup(source=open_demo), ())
    assert chosen.resuming(tmp_path, "0").source == "2"
    assert chosen.resuming(tmp_path, SOURCE_NAME).source is open_demo
