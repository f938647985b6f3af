"""Run games from a terminal: print their events, hear keys, and stop cleanly on Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from redhanded.game_log.log import LogError
from redhanded.locales import Language, Sentence, translate
from redhanded.referee.codec import to_json
from redhanded.referee.events import Event
from redhanded.referee.inputs import InputError
from redhanded.session import Session
from redhanded.terminal import keys
from redhanded.terminal.commentary import Commentary
from redhanded.terminal.hang_up import discard, surviving_hang_up

# Windows delivers Ctrl-C only between waits.
_WAIT_S = 0.25


@dataclass
class TerminalRunner:
    """`emit` prints a JSON record, `say` a line of commentary, and `notice` a warning."""

    as_json: bool
    emit: Callable[[object], None]
    say: Callable[[str], None]
    notice: Callable[[str], None]
    session: Session | None = None

    def attach(self, session: Session) -> None:
        """Follow this game from now on. A resumed game's past is not printed again."""
        self.session, resumed = session, session.setup.resume is not None
        commentary = Commentary(session.events if resumed else session.events[:1], session.setup.language)

        def show(event: Event) -> None:
            try:
                if self.as_json:
                    self.emit(to_json(event))
                elif line := commentary.line(event):
                    self.say(line)
            except BrokenPipeError:  # The log still wants the game.
                discard(sys.stdout)

        session.subscribe(show, past=not resumed)
        session.on_notice(lambda text: self.notice(translate(text, session.setup.language)))

    def run_to_the_end(self, session: Session) -> None:
        """Referee until the game is won or its source ends."""
        self.attach(session)
        session.start()
        while not session.wait(_WAIT_S):
            pass
        if session.failure:
            raise session.failure

    @contextmanager
    def listening(self, language: Language = "en") -> Iterator[None]:
        """Inside, keys reach the current game. On leaving, also by Ctrl-C, it is stopped and can be resumed.

        Raises `LogError` if the game could not be saved.
        """
        with ExitStack() as stack:
            if threading.current_thread() is threading.main_thread():
                for number in (signal.SIGINT, signal.SIGTERM):  # A script's background job is born deaf to the first.
                    signal.signal(number, signal.default_int_handler)
                stack.enter_context(surviving_hang_up(self._stop))
            try:
                with keys.listening(self._on_key) as has_keyboard:
                    if has_keyboard:
                        self.notice(translate(keys.HELP, language))
                    yield
            except KeyboardInterrupt:
                pass
            finally:
                self._close()
        if self.session and not self.session.saved:
            raise LogError("This game is not saved whole, so its log is missing some calls or all of them.")

    def _on_key(self, key: str) -> None:
        if self.session and (told := keys.meaning(key, self.session.snapshot().ledger)):
            try:
                self.session.submit(told)
            except InputError as error:
                self.notice(translate(str(error), self.session.setup.language))

    def _stop(self) -> None:
        if self.session:
            self.session.stop()

    def _close(self) -> None:
        if session := self.session:
            interrupted = session.snapshot().stopped in (None, "stopped")
            session.stop(patience_s=None)
            if interrupted and session.saved and not session.snapshot().ledger.winners:
                advice = Sentence('Stopped. To carry on: redhanded play --resume "{folder}"', folder=session.folder)
                self.notice(translate(advice, session.setup.language))
