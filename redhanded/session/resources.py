"""Open everything that a game needs, or nothing."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from redhanded.box import Box, BoxInput, open_box
from redhanded.decks import open_deck
from redhanded.evidence.budget import DEFAULT_BUDGET_MB
from redhanded.evidence.recorder import Recorder
from redhanded.game_log.log import GameLog
from redhanded.game_setup import GameSetup, SetupError
from redhanded.locales import Sentence
from redhanded.paths import data_dir, games_dir
from redhanded.referee.events import NO_CAMERA, Event, Resumed, Start, View
from redhanded.referee.ledger import fold
from redhanded.session.no_camera import NoCamera
from redhanded.watcher_factory import watcher_for
from vision.cards.deck import Deck
from vision.cards.finder import CardFinder, model_fingerprint
from vision.cards.reader import DeckReader
from vision.sources import Source, VideoFile, open_source
from vision.watch import TableWatcher, even_seats


@dataclass(frozen=True)
class Resources:
    setup: GameSetup
    """For a resumed game, with its own players and rules."""
    source: Source
    deck: Deck | None
    """None if the watcher was given."""
    watcher: TableWatcher | NoCamera
    box: Box
    log: GameLog
    recorder: Recorder
    same_video: bool
    """Whether a resumed game is shown the very video that it began with."""
    view: View
    close: Callable[[], None]


def open_resources(
    setup: GameSetup,
    watcher: TableWatcher | NoCamera | None,
    notify: Callable[[str], None],
    on_box_input: Callable[[BoxInput], None],
) -> Resources:
    """Raises a `UserError` if any part cannot be opened. A new game's folder is made last, so none is left empty."""
    with ExitStack() as stack:
        log = stack.enter_context(GameLog.resume(setup.resume, notify)) if setup.resume else None
        began = fold(log.events).start if log else None
        setup = setup.carrying_on(began, began.view) if began else setup
        if began and began.no_camera:
            setup = replace(setup, source=NO_CAMERA)
        elif began and setup.source == NO_CAMERA:
            raise SetupError("This game began with a camera, so it needs one to go on.")
        source = _open_source(setup, notify)
        watcher = source if isinstance(source, NoCamera) else watcher
        stack.enter_context(source)
        box = stack.enter_context(open_box(setup.port, setup.box, on_box_input, notify))
        start = _start_event(setup, source)
        same_video = log is not None and not source.live and _all_on_one_clock(log.events, start.source)
        deck = None
        if watcher is None:
            deck, finder = open_deck(setup.deck), CardFinder(setup.detector)
            watcher = watcher_for(start.view, len(start.players), finder, DeckReader(deck))
            start = _with_models(start, setup, deck)
            if began and began.deck_fingerprint != deck.fingerprint:
                notify(
                    Sentence(
                        'This game began with another deck, or another version of it; it goes on with "{name}".',
                        name=deck.name,
                    )
                )
        games = setup.games or (demo_games_dir() if start.demo else games_dir())
        log = log or stack.enter_context(GameLog.create(games, start, notify))
        recorder = Recorder(
            log.folder,
            replace(began, **vars(start.view)) if began else start,
            live=source.live,
            best_view=watcher.best_view,
            warn=notify,
            clips=setup.clips,
            budget_mb=setup.clip_budget_mb or DEFAULT_BUDGET_MB,
            whole_picture=setup.whole_picture,
        )
        stack.callback(recorder.close)
        return Resources(
            setup, source, deck, watcher, box, log, recorder, same_video, start.view, stack.pop_all().close
        )


def demo_games_dir() -> Path:
    """Apart from the family's own games, so that the demo is in nobody's history."""
    return data_dir() / "demo-games"


def wall_clock() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _open_source(setup: GameSetup, notify: Callable[[str], None]) -> Source:
    if setup.source == NO_CAMERA:
        return NoCamera()
    return open_source(setup.source, notify) if isinstance(setup.source, str) else setup.source()


def _start_event(setup: GameSetup, source: Source) -> Start:
    return Start(
        players=setup.players,
        quick=setup.quick,
        show_me=setup.show_me,
        coach_s=setup.coach_s,
        started=wall_clock(),
        source=_source_text(setup, source),
        seats=setup.seats or tuple(even_seats(len(setup.players), mirrored=bool(setup.mirrored))),
        diamond=setup.diamond,
        mirrored=bool(setup.mirrored),
        play_area=setup.play_area,
        table_corners=setup.table_corners,
        buttons=setup.buttons,
        clear_first=setup.clear_first,
    )


def _with_models(start: Start, setup: GameSetup, deck: Deck) -> Start:
    """Paths are made absolute, so that the game can be resumed from any folder."""
    return replace(
        start,
        deck=deck.name,
        deck_source=str(Path(setup.deck).resolve()) if setup.deck and Path(setup.deck).exists() else setup.deck,
        deck_fingerprint=deck.fingerprint,
        colour_names={str(slot): name for slot, name in deck.colour_names.items()},
        model=model_fingerprint(setup.detector),
        detector=str(setup.detector.resolve()) if setup.detector else None,
    )


def _source_text(setup: GameSetup, source: Source) -> str:
    """What would open the source again, without any password."""
    if isinstance(source, VideoFile):
        return str(source.path.resolve())
    return setup.source if isinstance(setup.source, str) and "://" not in setup.source else source.name


def _all_on_one_clock(events: list[Event], source_text: str) -> bool:
    return fold(events).start.source == source_text and all(e.same_clock for e in events if isinstance(e, Resumed))
