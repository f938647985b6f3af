"""Removing a child's name and pictures for good. This is the one thing that rewrites a log.

Their games stay, with a stand-in for the name, so that the others keep their wins and ratings.
"""

import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from redhanded.club.errors import ClubError
from redhanded.club.folders import GRABS_NAME, STAGING_NAME, folder_name, free_path, game_records, record_in
from redhanded.club.index import GameIndex
from redhanded.club.names import anonymous_name, name_key
from redhanded.club.record_text import entries, mentions, players_in, with_names_replaced
from redhanded.club.roster_file import read_roster, strike_from_roster
from redhanded.game_log.log import TORN_NAME, claim
from redhanded.game_log.summary import CACHE_NAME
from redhanded.settings import SettingsError, load_settings, update_settings
from redhanded.storage.disk import append_durably, replacing
from rules.errors import why

_WHEN = re.compile(r"^\d{4}-\d\d-\d\d-\d{6}")


def remove_person(index: GameIndex, name: str, demo_dir: Path | None = None) -> int:
    """Returns how many games held the name. If it is broken off, the name is still listed and can be removed again.

    `demo_dir` is where the demo's games are, whose seats may have been given the family's names.
    """
    games_dir = index.games_dir
    stand_in = anonymous_name({player for game in index.survey().games for player in game.players})
    stand_ins = {name_key(spelling): stand_in for spelling in read_roster(games_dir).roster.person(name).spellings}
    records = [*game_records(games_dir), *(game_records(demo_dir) if demo_dir else ())]
    try:
        # Not by the summaries: a log that is damaged, or in which joining was undone, holds the name too.
        suspects = [record.parent for record in records if mentions(record.read_bytes(), stand_ins)]
        for folder in suspects:  # Refuse before anything has changed.
            claim(folder).release()
        index.discard()
        _clear_leftovers(games_dir)
        changed = sum(anonymise(folder, stand_ins) is not None for folder in suspects)
    except OSError as error:
        raise ClubError("{name} could not be removed from every game: {cause}.", name=name, cause=why(error)) from None
    with suppress(SettingsError):  # The set-up screen reports settings that cannot be read.
        players = load_settings().players
        if any(name_key(player) in stand_ins for player in players):
            update_settings({"players": ["" if name_key(player) in stand_ins else player for player in players]})
    strike_from_roster(games_dir, name)
    return changed


def anonymise(folder: Path, stand_ins: Mapping[str, str]) -> Path | None:
    """The game's new folder, or None if it holds none of these names. Raises OSError."""
    record = record_in(folder)
    content = with_names_replaced(record.read_bytes(), stand_ins) if record else None
    if record is None or content is None:
        return None
    # The record goes last, as it is what finds the game again after a crash.
    if (folder / GRABS_NAME).exists():
        shutil.rmtree(folder / GRABS_NAME)
    for name in (TORN_NAME, CACHE_NAME):
        (folder / name).unlink(missing_ok=True)
    _clear_leftovers(folder)
    when = "".join(_WHEN.findall(folder.name))
    folder = folder.rename(free_path(folder.with_name(folder_name(when, players_in(entries(content))))))
    lock = claim(folder)
    try:
        with replacing(folder / record.name) as scratch:
            append_durably(scratch, content)
    finally:
        lock.release()
    return folder


def _clear_leftovers(folder: Path) -> None:
    """What a crash left half written may hold the name too."""
    if (folder / STAGING_NAME).exists():
        shutil.rmtree(folder / STAGING_NAME)
    for scratch in folder.glob(".*.part"):
        scratch.unlink(missing_ok=True)
