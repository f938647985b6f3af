"""A deck that is being learned or mended on the page. Nothing is written until it is saved."""

import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import cv2
import numpy as np

from redhanded.decks import BUILT_IN, checked_name, deck_called, save_deck
from redhanded.page.errors import NotFoundError, PageError
from redhanded.page.job_slot import JobSlot
from vision.cards.belief import LABELS
from vision.cards.deck import Deck
from vision.cards.finder import CardFinder
from vision.cards.outline import Outline
from vision.decks.contact import Problem, problems
from vision.decks.guide import SHEETS, LayoutError, Sheet, read_sheet
from vision.decks.learn import learn_deck
from vision.decks.snapshot import read_snapshot
from vision.types import Image

# Enough to see on a television which card has no ring.
_MISS_SIDE_PX = 1280
_RING = (255, 0, 255)  # No table and few cards are magenta.


@dataclass(frozen=True)
class Miss:
    """The last photo of a sheet that was refused, with a ring round each card that was found in it."""

    subject: str
    error: LayoutError
    picture: Image


class DeckDraft:
    """There is one for all viewers, so a phone can take the photos while the television shows the guide."""

    def __init__(self, finder: Callable[[], CardFinder], on_change: Callable[[], None]) -> None:
        self.name = ""
        self.colour_names: Mapping[str, str] = {}
        self.examples: Mapping[str, list[Image]] = {}
        self.learned: Deck | None = None
        """None while the examples hold something that has not been learned."""
        self.problems: list[Problem] = []
        self.miss: Miss | None = None
        self.version = ""
        self.jobs = JobSlot()
        self.wanted: str | None = None
        """The sheet or card that the lesson is at, which the phone that is the camera may photograph."""
        self._mending: str | None = None
        self._finder = finder
        self._on_change = on_change

    @property
    def progress(self) -> dict[str, object]:
        return {"version": self.version, "share": self.jobs.share}

    @property
    def replaces(self) -> bool:
        """Whether a saved deck has its name."""
        return bool(self.name) and deck_called(self.name) is not None

    def begin(self, deck: Deck | None) -> None:
        """Start afresh, or from a saved deck."""
        with self._changing():
            self._reset(deck)

    def rename(self, name: str, colour_names: Mapping[str, str]) -> None:
        with self._changing():
            if checked_name(name).casefold() == BUILT_IN != self._mending:
                raise _name_taken(name)
            self.name = checked_name(name)
            self.colour_names = {slot: text.strip() for slot, text in colour_names.items() if text.strip()}

    def add_photo(self, subject: str, photo: Callable[[], Image]) -> None:
        """`subject` is the key of a sheet, or the label of a single card. The photo replaces what was there."""
        sheet = next((sheet for sheet in SHEETS if sheet.key == subject), None)
        with self._changing():
            if sheet:
                self._replace(self._sheet_in(photo(), sheet))
            else:
                self._replace({_known(subject): [self._only_card(photo())]})

    def swap(self, label: str, other: str) -> None:
        """The pictures under `label` really show `other`, which most likely lay in its place."""
        with self._changing():
            self._replace({_known(label): self.examples.get(other, []), _known(other): self.examples.get(label, [])})

    def turn(self, label: str) -> None:
        with self._changing():
            self._replace({_known(label): [cv2.rotate(one, cv2.ROTATE_180) for one in self.examples.get(label, [])]})

    def remove(self, label: str) -> None:
        with self._changing():
            self._replace({_known(label): []})

    def learn(self) -> None:
        """Takes some seconds, during which `progress` moves."""
        with self._changing():
            self._learned()

    def save(self, *, may_replace: bool) -> str:
        """Returns the deck's id. One that it replaces is kept among the replaced decks."""
        with self._changing():
            if self.replaces and not (may_replace or self._mending == self.name):
                raise _name_taken(self.name)
            known = set(self.problems)
            deck = self._learned()
            unseen = [found for found in self.problems if found not in known and found.kind != "missing"]
            if not unseen:
                saved = save_deck(replace(deck, name=self.name, colour_names=self.colour_names))
                self._reset(None)
                return saved
        raise PageError("unchecked", "Some faces look wrong now: check them, and save again.")

    def _reset(self, deck: Deck | None) -> None:
        self.name, self.colour_names = (deck.name, deck.colour_names) if deck else ("", {})
        self.examples = {label: list(images) for label, images in deck.examples.items()} if deck else {}
        self.learned, self._mending, self.wanted = deck, deck.name if deck else None, None
        self.problems, self.miss = problems(deck) if deck else [], None

    def _learned(self) -> Deck:
        if not self.examples:
            raise PageError("no-photos", "Take a photo of some cards first.")
        if self.learned is None:
            self.jobs.report(0.0)
            deck = learn_deck(self.examples, progress=self.jobs.report)
            self.learned, self.problems = deck, problems(deck)
        return self.learned

    def _replace(self, changes: Mapping[str, list[Image]]) -> None:
        self.examples = {label: images for label, images in {**self.examples, **changes}.items() if images}
        self.learned = self.miss = None
        self.problems = [found for found in self.problems if not set(found.labels) & set(changes)]

    def _sheet_in(self, photo: Image, sheet: Sheet) -> Mapping[str, list[Image]]:
        try:
            return read_sheet(photo, self._finder(), sheet)
        except LayoutError as error:
            self.miss = Miss(sheet.key, error.with_traceback(None), _with_rings(photo, error.outlines))
            raise

    def _only_card(self, photo: Image) -> Image:
        snapshot = read_snapshot(photo, self._finder())
        if snapshot.card is None:
            raise PageError("no-card", "No card can be found in that photo.")
        # Among several cards on the table, the largest need not be the one that is meant.
        if snapshot.on_a_table and (found := len(self._finder().find(photo))) > 1:
            raise PageError(
                "card-count", f"The photo should show one card, but shows {found}.", found=found, expected=1
            )
        return snapshot.card

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Even a refusal may have changed something, such as `miss`."""
        with self.jobs.running():
            try:
                yield
            finally:
                self.version = uuid.uuid4().hex
                self._on_change()


def _with_rings(photo: Image, outlines: Sequence[Outline]) -> Image:
    scale = min(1.0, _MISS_SIDE_PX / max(photo.shape))
    picture = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    rings = [np.rint(outline.polygon * scale).astype(np.int32) for outline in outlines]
    return cv2.polylines(picture, rings, True, _RING, 6, cv2.LINE_AA)


def _name_taken(name: str) -> PageError:
    return PageError("name-taken", f'There is already a deck called "{name}".', name=name)


def _known(label: str) -> str:
    if label not in LABELS:
        raise NotFoundError("card")
    return label
