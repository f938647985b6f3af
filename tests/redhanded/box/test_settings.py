"""box.json."""

from pathlib import Path

import pytest

from redhanded.box import BoxError, BoxSettings, load_box_settings, save_box_settings, update_box_settings

SAMPLE = (Path(__file__).parents[2] / "samples" / "box-1.json").read_text(encoding="utf-8")
IN_SAMPLE = BoxSettings(buzzer="active", buzzer_on="low", mute=True)


def test_settings_are_remembered(home):
    assert load_box_settings() == BoxSettings()
    save_box_settings(IN_SAMPLE)
    assert load_box_settings() == IN_SAMPLE


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("active", " Active")
        .replace("buzzer_on", "Buzzer-On")
        .replace("true", '"TRUE"')
        .replace("1", "1.0")
        .encode(),
    ],
    ids=["as written", "Notepad", "PowerShell", "retyped"],
)
def test_the_first_format_is_read_however_it_was_saved(home, saved):
    (home / "box.json").write_bytes(saved)
    assert load_box_settings() == IN_SAMPLE


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        ('{"format": 2}', "newer"),
        ('{"buzzer": "loud"}', "must be passive or active, not 'loud'"),
        ("[]", "must be an object"),
        ('{\n"mute": true,\n"buzzer" "active"}', "not valid JSON at line 3"),
        pytest.param("[" * 9_000, "not valid JSON", id="nested"),
        pytest.param(" " * 20_000, "over the limit", id="huge"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(home, saved, complaint):
    (home / "box.json").write_text(saved)
    with pytest.raises(BoxError, match=rf"box\.json.*{complaint}"):
        load_box_settings()
    assert (home / "box.json").read_text() == saved


def test_unknown_keys_in_the_file_are_ignored_and_kept(home):
    (home / "box.json").write_text('{"format": 1, "volume": 3, "buzzer": "active"}')
    assert load_box_settings() == BoxSettings(buzzer="active")
    update_box_settings({"mute": True})
    assert load_box_settings() == BoxSettings(buzzer="active", mute=True)
    assert '"volume": 3' in (home / "box.json").read_text()
    with pytest.raises(BoxError, match="no setting 'muet'"):
        update_box_settings({"muet": True})
