"""The remembered set-up, as the page writes it and as people edit it."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from redhanded.demo import demo_setup
from redhanded.game_setup import GameSetup
from redhanded.page.choices import Choices
from redhanded.settings import Settings, SettingsError, load_settings, settings_path, update_settings

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-1.json").read_text(encoding="utf-8")
FAMILY = Settings(
    language="ro",
    camera="USB Camera",
    players=("Ana", "Ștefan", "Zoe"),
    seats=((0.5, 1), (0, 0.3), (1, 0.3)),
    diamond=(0.48, 0.52),
    show_me=True,
    coach_s=5,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_first_format_reads_however_an_editor_saved_it(encoding, newline):
    settings_path().write_text(SAMPLE, encoding=encoding, newline=newline)
    assert load_settings() == FAMILY


def test_nothing_is_remembered_at_first_and_then_everything_is():
    assert load_settings() == Settings()
    update_settings(FAMILY.model_dump())
    assert load_settings() == FAMILY


def test_a_player_added_by_hand_puts_everyone_back_in_even_seats():
    settings_path().write_text(SAMPLE.replace('"Zoe"', '"Zoe", "Radu"').replace('"ro"', '"RO"'), encoding="utf-8")
    assert load_settings() == FAMILY.changed({"players": (*FAMILY.players, "Radu"), "seats": ()})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 2, "players": {}}', "newer format"),
        (b'{\n"quick": true,\n,}', "line 3"),
        (b'{"play_area": [[0, 0], [1, 1]]}', "'play_area' is not valid"),
        (b'{"diamond": [2, 0]}', "'diamond' is not valid"),
        (b'{"players": ["Ana"]}', "'players' is not valid"),
        ('{"players": ["Zoé", "Ana"]}'.encode("cp1252"), "UTF-8"),
        (b"[]", "JSON object"),
        (b"[" * 60_000, "nested too deeply"),
        (b" " * 70_000, "over 64 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(content, cause):
    settings_path().write_bytes(content)
    with pytest.raises(SettingsError, match=cause) as refused:
        load_settings()
    with pytest.raises(SettingsError, match=cause):
        update_settings({"quick": True})
    assert str(settings_path()) in str(refused.value)
    assert settings_path().read_bytes() == content


def test_unknown_keys_in_the_file_are_ignored_and_kept():
    settings_path().write_text('{"version": 1, "theme": {"dark": true}, "Show-Me": true}')
    assert load_settings() == Settings(show_me=True)
    update_settings({"show_me": False})
    assert load_settings() == Settings()
    assert json.loads(settings_path().read_bytes())["theme"] == {"dark": True}
    with pytest.raises(SettingsError, match="no setting 'qiuck'"):
        update_settings({"qiuck": True})


def test_referees_that_change_different_settings_at_once_lose_none():
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    changes = {"quick": True, "language": "ro", "mirrored": True, "table_corners": square, "play_area": square[:3]}
    with ThreadPoolExecutor(len(changes)) as referees:
        list(referees.map(update_settings, [{name: value} for name, value in changes.items()]))
    assert load_settings() == Settings(**changes)


def test_what_is_changed_during_the_demo_is_not_remembered():
    update_settings(FAMILY.model_dump())
    chosen = Choices(demo_setup(GameSetup()), ())
    chosen.change({"players": ["X", "Y"], "quick": True, "diamond": [0.1, 0.1]})
    chosen.remember()
    assert load_settings() == FAMILY


def test_two_pages_keep_what_the_other_has_changed():
    one, other = Choices(GameSetup(), ()), Choices(GameSetup(), ())
    for page, change in ((one, {"quick": True}), (other, {"language": "ro"})):
        page.change(change)
        page.remember()
    assert load_settings() == Settings(quick=True, language="ro")
