"""A dispute from a photo or a video that someone took: what `redhanded read` and `redhanded review` would say."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from redhanded.decks import open_deck
from redhanded.evidence.review import Review
from redhanded.locales import Language
from redhanded.page.errors import PageError, problem
from redhanded.page.job_slot import CancelledError, JobSlot
from redhanded.page.views import Json, in_each_language, photo_view, saved_deck_view
from redhanded.paths import safe_name
from redhanded.referee.events import View
from rules.errors import UserError
from vision.cards.deck import Deck
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.cards.still import read_table
from vision.sources.pictures import load_photo
from vision.types import Image

# Room for the clips that are cut from the video, beside the video itself.
_SPARE_BYTES = 200 * 2**20
# Watching the whole video takes about this share of the time, and the second looks the rest.
_WATCHING_SHARE = 0.7


class Uploads:
    """Holds the result of the latest upload, in memory. A video is deleted as soon as it has been gone over."""

    def __init__(self, finder: Callable[[], CardFinder], on_change: Callable[[], None]) -> None:
        self.jobs = JobSlot()
        self.revision = 0
        self.result: Json | None = None
        self.photo: Image | None = None
        self.deck: Deck | None = None
        self.reports: dict[str, str] = {}
        """By language."""
        self._finder = finder
        self._on_change = on_change

    def read_photo(self, content: bytes, deck_id: str | None) -> None:
        with self.jobs.running():
            image, deck = load_photo(content).image, open_deck(deck_id)
            reading = read_table(image, self._finder(), DeckReader(deck))
            found = photo_view(reading, image.shape[1::-1], deck.colour_names)
            self._publish({"photo": found, "deck": saved_deck_view(deck)}, image, deck)

    def make_room(self, stack: ExitStack, name: str, size_bytes: int) -> Path:
        """Where to write a video. Closing `stack` removes it, and lets the next upload in."""
        stack.callback(self._on_change)
        stack.enter_context(self.jobs.running())
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory("", "redhanded-", ignore_cleanup_errors=True)))
        if shutil.disk_usage(scratch).free < size_bytes + _SPARE_BYTES:
            raise NoRoomError
        (scratch / "upload").mkdir()
        # With no extension, nothing can pass for a playlist that names other files.
        return scratch / "upload" / safe_name(Path(name).stem)

    def review_video(self, stack: ExitStack, video: Path, deck_id: str | None, language: Language) -> None:
        """Returns at once, and takes `stack` over."""
        self.jobs.report(0.0)
        self._publish(None)
        arguments = (stack.pop_all(), video, deck_id, language)
        threading.Thread(target=self._review, args=arguments, name="upload", daemon=True).start()

    def _review(self, stack: ExitStack, video: Path, deck_id: str | None, language: Language) -> None:
        warnings: list[str] = []
        with stack:
            try:
                review = Review.of_video(
                    video,
                    video.parents[1],
                    deck_id,
                    None,
                    View(),
                    language,
                    warnings.append,
                    progress=lambda share: self.jobs.report(share * _WATCHING_SHARE),
                )
                numbers = review.numbers()
                for done, number in enumerate(numbers):
                    self.jobs.report(_WATCHING_SHARE + (1 - _WATCHING_SHARE) * done / len(numbers))
                    if found := review.look(number, disputed=False):
                        review.accept(found)
                result = {"grabs": [_grab_view(review, number) for number in numbers], "warnings": warnings}
                self._publish({"video": result}, reports=in_each_language(review.report))
            except CancelledError:
                self._publish(None)
            except UserError as error:
                refusal = problem(error, language)
                refusal["detail"] = str(refusal["detail"]).replace(str(video), video.name)
                self._publish({"problem": refusal})

    def _publish(
        self,
        result: Json | None,
        photo: Image | None = None,
        deck: Deck | None = None,
        reports: dict[str, str] | None = None,
    ) -> None:
        self.result, self.photo, self.deck, self.reports = result, photo, deck, reports or {}
        self.revision += 1
        self._on_change()


class NoRoomError(PageError):
    def __init__(self) -> None:
        super().__init__("no-room", "This computer's disk has no room for that video.")


def _grab_view(review: Review, number: int) -> Json:
    record = review.record(number, "en")
    return {
        "verdict": record["verdict"] or "unsure",
        "lines": in_each_language(lambda language: review.lines(number, language)),
    }
