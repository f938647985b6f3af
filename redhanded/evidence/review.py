"""Going over a game afterwards: a saved one, or a video that was taken with no referee running."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from redhanded.evidence.capture import capture_card
from redhanded.evidence.grab_folder import EvidenceError
from redhanded.evidence.recorder import Recorder
from redhanded.evidence.report import game_report
from redhanded.evidence.second_look import Models, second_look
from redhanded.evidence.second_look_result import SecondLookResult
from redhanded.game_log.listing import headline
from redhanded.game_log.log import GameLog, Warn, read_log
from redhanded.game_log.timings import reaction_s
from redhanded.game_log.wording import times_in_words
from redhanded.game_setup import GameSetup
from redhanded.locales import Language, Sentence, translate
from redhanded.referee.events import Event, Grab, Notice, Start, View
from redhanded.referee.inputs import SetPile
from redhanded.referee.ledger import Ledger
from redhanded.referee.notices import COUNT_PILES, notice_text
from redhanded.referee.referee import Referee
from rules import FULL_DECK
from vision.sources import Frame, VideoFile

# When nobody says who sat where, a grabber is named after the side of the picture that the arm came from.
_SIDES = (Sentence("Bottom"), Sentence("Left"), Sentence("Top"), Sentence("Right"))
# Saved frame times are rounded to this.
_ROUNDING_S = 0.0001


@dataclass
class Review:
    """The game in a folder, and what has been found about it so far."""

    game: Path
    ledger: Ledger
    warn: Warn
    deck: str | None = None
    video: Path | None = None
    models: Models | None = None
    results: dict[int, SecondLookResult] = field(default_factory=dict)

    @classmethod
    def of_game(cls, game: Path, deck: str | None, warn: Warn) -> Self:
        """`deck` stands in for the game's own, if that has moved or has learned more since."""
        log = read_log(game)
        if log.notice:
            warn(log.notice)
        return cls(game, log.ledger, warn, deck)

    @classmethod
    def of_video(
        cls,
        path: Path,
        scratch: Path,
        deck: str | None,
        players: tuple[str, ...] | None,
        view: View,
        language: Language,
        warn: Warn,
        progress: Callable[[float], None] = lambda _: None,
        *,
        whole_picture: bool = False,
    ) -> Self:
        """Referee a video that may begin and end anywhere in a game. Its log and evidence go under `scratch`.

        `progress` hears the share that has been watched, and may raise to break off.
        """
        bottom, *others = (translate(side, language) for side in _SIDES)
        setup = GameSetup(players=players or (bottom, *others[:: -1 if view.mirrored else 1]), **vars(view))
        with VideoFile(path, on_notice=warn) as video:
            models = Models.open(deck)
            known = models.reader.deck
            start = Start(
                players=setup.players,
                **vars(view),
                deck=known.name,
                deck_fingerprint=known.fingerprint,
                colour_names=dict(known.colour_names),
            )
            video.tap(lambda frame: progress(min(1.0, frame.t / (video.duration_s or math.inf))))
            game = _referee(video, start, models, scratch, warn, whole_picture)
        return cls(game, read_log(game).ledger, warn, deck, path, models)

    def numbers(self, only: int | None = None) -> list[int]:
        return [call.number for call in self.ledger.calls] if only is None else [self.ledger.call(only).number]

    def look(self, number: int, *, disputed: bool) -> SecondLookResult | None:
        """Take a second look. None, after a warning, if the grab has no clip."""
        start = self.ledger.start
        self.models = self.models or Models.open(self.deck or start.deck_source, start.detector)
        original = partial(_frames_between, self.video) if self.video else None
        try:
            self.results[number] = second_look(
                self.game, number, models=self.models, original=original, disputed=disputed
            )
        except EvidenceError as error:
            self.warn(str(error))
        return self.results.get(number)

    def accept(self, result: SecondLookResult) -> None:
        """Write a result's correction into the log. Raises `LogError` if a referee has the game open."""
        if result.change:
            with GameLog.resume(self.game, self.warn) as log:
                referee = Referee(log.events)
                for event in referee.tell(result.change):
                    log.append(event)
            self.ledger = referee.ledger

    def lines(self, number: int, language: Language) -> list[str]:
        """A grab in words: the call as it stands, then what the second look adds."""
        call, result = self.ledger.call(number), self.results.get(number)
        details = dict.fromkeys([*times_in_words(call, language), *(result.reasons(language) if result else ())])
        return [headline(call, language), *(line for line in details if line != call.reason(language))]

    def record(self, number: int, language: Language) -> dict[str, Any]:
        """A grab as it stands, with the fields of a `grab` event."""
        call, result = self.ledger.call(number), self.results.get(number)
        return {
            "event": "sweep" if call.unclaimed else "grab",
            "number": number,
            "t": result.t if result and result.t is not None else call.t,
            "decided_t": call.original.decided_t if isinstance(call.original, Grab) else call.t,
            "player": call.player,
            "verdict": None if call.void or call.unclaimed else call.verdict,
            "table": call.table,
            "void": call.void,
            "reason": call.reason(language),
            "reaction_s": reaction_s(call),
            "second_look": result.to_json(language) if result else None,
        }

    def report(self, language: Language, only: int | None = None) -> str:
        grabs, video_name = None if only is None else [only], self.video.name if self.video else None
        return game_report(self.game, language, grabs=grabs, results=self.results, video_name=video_name)

    def capture(self, number: int, read: str, truth: str | None) -> bytes:
        """A capture file of the card that was first read as `read`; of two such, the more doubtful."""
        cards = [card for card in self.ledger.call(number).original.cards if card.card == read]
        if not cards:
            raise EvidenceError("No card of grab {number} was read as {read}.", number=number, read=read)
        return capture_card(self.game, number, max(cards, key=lambda card: len(card.others)).id, truth)


def _referee(
    frames: Iterable[Frame], start: Start, models: Models, games_dir: Path, warn: Warn, whole_picture: bool
) -> Path:
    watcher, referee = models.watcher(start.view, len(start.players)), Referee([start])
    with (
        GameLog.create(games_dir, start, warn) as log,
        Recorder(
            log.folder,
            start,
            live=False,
            best_view=watcher.best_view,
            warn=warn,
            budget_mb=math.inf,
            whole_picture=whole_picture,
        ) as recorder,
    ):

        def keep(events: list[Event]) -> None:
            for event in events:
                log.append(event)
                recorder.event(event)
                if isinstance(event, Notice) and event.active and event.code != COUNT_PILES:
                    warn(notice_text(event.code))

        for frame in frames:
            recorder.frame(frame)
            observation = watcher.see(frame)
            recorder.observe(observation)
            keep(referee.observe(observation))
            # Nobody knows the piles that the video began with, so they must never end the game.
            for player in referee.ledger.winners:
                keep(referee.tell(SetPile(player, len(FULL_DECK) // 2)))
        keep(referee.finish())
    return log.folder


def _frames_between(path: Path, start_t: float, end_t: float) -> Iterator[Frame]:
    with VideoFile(path, start_t - _ROUNDING_S) as video:
        yield from takewhile(lambda frame: frame.t <= end_t + _ROUNDING_S, video)
