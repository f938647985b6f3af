"""Holds what all screens share: the set-up, and either a running game or the camera and box standing by for one."""

import secrets
import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Self

from redhanded.box import BoxInput
from redhanded.game_setup import GameSetup
from redhanded.locales import Language, translate
from redhanded.page.access.members import Members
from redhanded.page.box_tester import BoxTester
from redhanded.page.change_signal import ChangeSignal
from redhanded.page.choices import NONE, PHONE, Choices
from redhanded.page.deck_draft import DeckDraft
from redhanded.page.errors import GameRunningError
from redhanded.page.job_slot import JobSlot
from redhanded.page.phone.camera import PhoneCamera
from redhanded.page.preview import Preview
from redhanded.page.ready_check import ReadyCheck
from redhanded.page.uploads import Uploads
from redhanded.paths import games_dir
from redhanded.session import Session
from redhanded.settings import Settings, SettingsError
from vision.cards.finder import CardFinder
from vision.observations import Observation
from vision.sources import Frame


class Controller:
    """A camera or a port can be open only once, so the lock is held while one changes hands. Reading needs none."""

    def __init__(
        self,
        setup: GameSetup,
        given: Collection[str],
        on_session: Callable[[Session], None],
        announce: Callable[[str], None],
    ) -> None:
        self.run = secrets.token_hex(4)
        """Differs after a restart, so that a tab that was left open knows to load itself again."""
        self.members = Members()
        self.phone = PhoneCamera(self._hear_phone)
        self.choices = Choices(setup, given, self.phone)
        self.games = setup.games or games_dir()
        self.session: Session | None = None
        self.preview: Preview | None = None
        self.box_tester: BoxTester | None = None
        self.check: ReadyCheck | None = None
        self.calls_before = 0
        """How many of the running game's calls were made before it was resumed."""
        self.revision = 0
        """Goes up whenever any game changes, so that a viewer knows to fetch it again."""
        self.settings_trouble: str | None = None
        self.changes = ChangeSignal()
        self.watched = threading.Event()
        self._finder = cache(lambda: CardFinder(setup.detector))
        self.draft = DeckDraft(self._finder, self.changes.notify)
        self.uploads = Uploads(self._finder, self.changes.notify)
        self.jobs = JobSlot()
        self._deck_before = self.choices.settings.deck
        self._on_session = on_session
        self._announce = announce
        self._lock = threading.RLock()
        self._closed = False

    @property
    def language(self) -> Language:
        return self.choices.settings.language

    def change_settings(self, changes: Mapping[str, object]) -> int:
        """Returns their new revision. A disk that takes nothing does not stop the set-up."""
        with self._lock:
            before = self.choices.settings
            self.choices.change(changes)
            after = self.choices.settings
            if before.camera != after.camera or "deck" in changes:  # A deck may have been saved under its old id.
                self._close_preview()
            elif self.preview:
                self.preview.view = self.choices.view()
            if self.check and self.check.table != self.choices.table_digest():
                self.begin_check()
            try:
                self.choices.remember()
                self.settings_trouble = None
            except SettingsError as error:
                if not self.settings_trouble:
                    self._announce(translate(str(error), self.language))
                self.settings_trouble = str(error)
            self.changes.notify()
            return self.choices.revision

    def edit_players(self, edit: Callable[[Settings], Mapping[str, object]]) -> int:
        """One player at a time, so that two screens that type different names do not undo each other."""
        with self._lock:
            return self.change_settings(edit(self.choices.settings))

    def begin_check(self) -> None:
        with self._lock:
            self.try_box()
            self.check = ReadyCheck(self.choices.view(), self.choices.table_digest(), self._has_a_box)
            if self.preview:
                self.preview.view = self.choices.view()

    def end_check(self) -> None:
        """The seats that it has found are kept. If it passed, this table is not checked again."""
        with self._lock:
            check, self.check = self.check, None
            self.close_box_tester()
            if check and check.view.seats != self.choices.view().seats:
                self.change_settings({"seats": check.view.seats})
            if check and check.step == "ready":
                self._remember_the_table()

    def frame(self) -> Frame | None:
        """The newest picture. Between games, asking for it is what keeps the camera on."""
        if session := self.session:
            return session.frame
        if self.choices.settings.camera == NONE or not self._lock.acquire(blocking=False):
            return None
        try:
            if not (self._closed or self.session or (self.preview and self.preview.keep_alive())):
                self.preview = Preview(self.choices.equipment(), self.choices.view(), self._finder, self._show_check)
            return self.preview.frame if self.preview else None
        finally:
            self._lock.release()

    def start(self) -> None:
        """Begin a game as the set-up screen shows it."""
        with self._lock:
            self._refuse_while_playing()
            self.end_check()
            self._play(self.choices.game_setup())
            self._remember_the_table()  # Whoever has skipped the check is not asked again either.

    def rematch(self) -> None:
        with self._lock:
            if not self.session or not self.session.snapshot().ledger.winners:
                raise GameRunningError
            setup, deck = self.session.setup.rematch(), self.choices.settings.deck
            self._play(setup if deck == self._deck_before else replace(setup, deck=deck))

    def resume(self, folder: Path, watched: str) -> None:
        with self._lock:
            self._refuse_while_playing()
            self._play(self.choices.resuming(folder, watched))

    def adopt(self, session: Session) -> None:
        """Show a session that has not been started yet."""
        self.calls_before = len(session.snapshot().ledger.calls)
        self._deck_before = self.choices.settings.deck
        self._on_session(session)
        session.subscribe(lambda _: self.game_changed())
        self.session = session
        self.game_changed()

    def stop(self) -> None:
        """End the running game, which can be resumed later, and free the camera and the box."""
        with self._lock:
            self._release()
            self.session = None
        self.game_changed()

    def session_of(self, game: str) -> Session | None:
        session = self.session
        return session if session and session.folder.name == game else None

    def game_changed(self) -> None:
        self.revision += 1
        self.changes.notify()

    def try_box(self) -> BoxTester:
        with self._lock:
            if self.session:
                raise GameRunningError
            self.box_tester = self.box_tester or BoxTester(
                self.choices.equipment(), self.changes.notify, self._hear_box
            )
            return self.box_tester

    def close_box_tester(self) -> None:
        with self._lock:
            tester, self.box_tester = self.box_tester, None
            if tester:
                tester.box.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self.stop()
        self.jobs.close()
        self.draft.jobs.close()
        self.uploads.jobs.close()

    def _remember_the_table(self) -> None:
        self.change_settings({"checked_table": self.choices.table_digest()})

    def _has_a_box(self) -> bool:
        tester = self.box_tester
        return tester is not None and tester.box.status.state == "connected"

    def _show_check(self, seen: Observation) -> None:
        """On the preview's thread, which must never wait for the lock: its holder may be waiting for that thread."""
        check, preview = self.check, self.preview
        if check and preview:
            check.see(seen)
            preview.view = check.view

    def _hear_box(self, heard: BoxInput) -> None:
        if (check := self.check) and heard.kind == "press" and heard.seat is not None:
            check.press(heard.seat)

    def _hear_phone(self, is_new: bool) -> None:
        """Between games a phone that joins becomes the camera, and may be held any way round."""
        with self._lock:
            if self.session or self._closed:
                return
            if is_new or self.choices.settings.camera == PHONE:
                self._close_preview()
                self.change_settings({"camera": PHONE})

    def _refuse_while_playing(self) -> None:
        now = self.session and self.session.snapshot()
        if now and not now.ledger.winners and not now.stopped:
            raise GameRunningError

    def _play(self, setup: GameSetup) -> None:
        # The last game stays on the screens until the next is ready.
        self._release()
        try:
            session = Session(setup)
        except BaseException:
            self.stop()
            raise
        self.adopt(session)
        session.start()

    def _release(self) -> None:
        if self.session:
            self.session.stop()
        self.check = None
        self._close_preview()
        self.close_box_tester()

    def _close_preview(self) -> None:
        preview, self.preview = self.preview, None
        if preview:
            preview.close()
