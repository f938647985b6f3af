"""The table screen: a web page on which a game is set up, played and reviewed."""

import threading
import time
import webbrowser
from collections.abc import Callable, Collection, Iterator

from redhanded.game_setup import GameSetup
from redhanded.locales import Sentence, translate
from redhanded.page.choices import is_recording
from redhanded.page.controller import Controller
from redhanded.page.server import PageServer
from redhanded.session import Session
from vision.sources import refresh_camera_list

__all__ = ["serve"]

# How long a recorded game waits for the browser that was opened for it, so that its first grab is not missed.
BROWSER_WAIT_S = 8.0


def serve(
    setup: GameSetup,
    *,
    session: Session | None = None,
    given: Collection[str] = (),
    on_session: Callable[[Session], None],
    announce: Callable[[str], None],
    http_port: int | None = None,
    lan: bool = False,
    browser: bool = True,
) -> None:
    """Serve the page until Ctrl-C, then stop whatever game is running.

    The page opens on `session`, which must not have been started, or else on the set-up screen. `given` names the
    fields of `setup` that notify the remembered settings. `on_session` sees every session before it starts.
    """
    try:
        with (
            Controller(setup, given, on_session, announce) as controller,
            PageServer(controller, http_port, lan=lan) as server,
        ):
            for sentence in _directions(server):
                announce(translate(sentence, controller.language))
            if session:
                controller.adopt(session)
            if browser:
                _open_browser(
                    server.url, controller.watched, wait=session is not None and is_recording(session.setup.source)
                )
            if session:
                session.start()
            while server.running:
                refresh_camera_list()
                time.sleep(0.5)  # On Windows, Ctrl-C interrupts a sleep but not a join.
    finally:
        if session:
            session.stop()


def _directions(server: PageServer) -> Iterator[Sentence]:
    yield Sentence("The table screen is at {url} (Ctrl-C stops it).", url=server.url)
    if server.join_url:
        yield Sentence("Phones on this network can scan the code on that screen, or open {url}", url=server.join_url)


def _open_browser(url: str, watched: threading.Event, *, wait: bool) -> None:
    def launch() -> None:
        if not webbrowser.open(url):
            watched.set()  # Nobody is coming.

    # Some browsers do not return until they are closed.
    threading.Thread(target=launch, name="browser", daemon=True).start()
    if wait:
        watched.wait(BROWSER_WAIT_S)
