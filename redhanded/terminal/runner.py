"""Run games from a terminal: print their events, hear keys, and stop cleanly on Ctrl-C."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from redhanded.locales import Language, Sentence, translate
from redhanded.referee.codec import to_json
from redhanded.referee.events import Event
from redhanded.referee.inputs import InputError
from redhanded.session import Session
from redhanded.terminal import keys
from redhanded.terminal.commentary import Commentary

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
            except BrokenPipeError:  # Whoever was reading has gone, but the log still wants the game.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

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
        """Inside, keys reach the current game. On leaving, also by Ctrl-C, it is stopped and can be resumed."""
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):  # A script's background job is born deaf to the first.
                signal.signal(number, signal.default_int_handler)
        try:
            with keys.listening(self._on_key) as has_keyboard:
                if has_keyboard:
                    self.notice(translate(keys.HELP, language))
                yield
        except KeyboardInterrupt:
            pass
        finally:
            self._close()

    def _on_key(self, key: str) -> None:
        if self.session and (told := keys.meaning(key, self.session.snapshot().ledger)):
            try:
                self.session.submit(told)
            except InputError as error:
                self.notice(translate(str(error), self.session.setup.language))

    def _close(self) -> None:
        if session := self.session:
            interrupted = session.snapshot().stopped in (None, "stopped")
            session.stop(patience_s=None)
            if interrupted and not session.snapshot().ledger.winners:
                advice = Sentence('Stopped. To carry on: redhanded play --resume "{folder}"', folder=session.folder)
                self.notice(translate(advice, session.setup.language))
