"""One listening socket, and the thread that serves it."""

import logging
import socket
import threading
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from redhanded.page.errors import RefusedError
from rules.errors import Sentence, why

# A viewer only ever says "next".
MAX_SOCKET_MESSAGE_BYTES = 256
# A stalled viewer never says goodbye.
GOODBYE_S = 1


class Listener:
    """Listens from creation, and answers from `start` to `stop`. With a `certificate` it speaks HTTPS."""

    def __init__(self, app: ASGIApp, listening: socket.socket, certificate: Path | None = None) -> None:
        self.address, self.port = listening.getsockname()
        self._scheme = "https" if certificate else "http"
        self._socket = listening
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ssl_certfile=certificate,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # JPEGs do not shrink, and trying costs more than encoding them.
            timeout_graceful_shutdown=GOODBYE_S,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listening],), name="page", daemon=True)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def url(self, address: str, key: str | None = None) -> str:
        return f"{self._scheme}://{address}:{self.port}/" + (f"?key={key}" if key else "")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        # Requests that are cut off now are no fault, but uvicorn would print a traceback for each.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        self._server.should_exit = True
        self._thread.join(GOODBYE_S + 1)
        self._socket.close()


def listen(address: str, port: int | None, usual_port: int) -> socket.socket:
    """With no `port`, the usual one is tried first so that a bookmark keeps working, and then any free one."""
    if port is None:
        with suppress(OSError):
            return _without_delay(socket.create_server((address, usual_port)))
    if not 0 <= (port or 0) <= 65535:
        raise RefusedError("There is no port {port}: choose one from 1024 to 65535.", port=port)
    try:
        return _without_delay(socket.create_server((address, port or 0)))
    except OSError as error:
        cause = Sentence(why(error).partition(" (while")[0])
        raise RefusedError(
            "The page cannot use port {port} ({cause}): choose another --http-port.", port=port, cause=cause
        ) from None


def _without_delay(listening: socket.socket) -> socket.socket:
    """Connections inherit this. Without it the body of each answer waits some 40 ms behind its headers."""
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
