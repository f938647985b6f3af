"""The page's socket, and the thread that serves it."""

import ipaddress
import logging
import socket
import threading
from contextlib import suppress
from typing import Self

import psutil
import uvicorn

from redhanded.page.app import build_app
from redhanded.page.controller import Controller
from redhanded.page.errors import PageError
from redhanded.page.guard import Guard, new_key
from rules.errors import why

# Tried first so that a bookmark keeps working. If it is taken, any free port will do.
USUAL_PORT = 8760
LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
# A viewer only ever says "next".
MAX_SOCKET_MESSAGE_BYTES = 256
# A stalled viewer never says goodbye.
GOODBYE_S = 1


class PageServer:
    """Serves from entering to leaving. `url` is for this computer; with `lan`, `join_url` is for phones."""

    def __init__(self, controller: Controller, port: int | None = None, *, lan: bool = False) -> None:
        self._socket = _listen(EVERY_NETWORK if lan else LOOPBACK, port)
        self.port: int = self._socket.getsockname()[1]
        key = new_key() if lan else None
        door = f":{self.port}/?key={key}" if key else f":{self.port}/"
        self.url = f"http://{LOOPBACK}{door}"
        self.join_url = f"http://{_network_address()}{door}" if lan else None
        config = uvicorn.Config(
            Guard(build_app(controller, self.join_url), key, lambda: controller.language),
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # JPEGs do not shrink, and trying costs more than encoding them.
            timeout_graceful_shutdown=GOODBYE_S,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), name="page", daemon=True)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        # Requests that are cut off now are no fault, but uvicorn would print a traceback for each.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        self._server.should_exit = True
        self._thread.join(GOODBYE_S + 1)
        self._socket.close()


def _listen(address: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, USUAL_PORT))
    if not 0 <= (port or 0) <= 65535:
        raise PageError("port", f"There is no port {port}: choose one from 1024 to 65535.")
    try:
        return socket.create_server((address, port or 0))
    except OSError as error:
        cause = why(error).partition(" (while")[0]
        raise PageError("port", f"The page cannot use port {port} ({cause}): choose another --http-port.") from None


def _network_address() -> str:
    """The address that a phone most likely reaches, found without sending anything."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]

    def unlikeliness(address: ipaddress.IPv4Address) -> tuple[bool, ...]:
        # Home routers hand out 192.168 and 10; 172 is usually a container's or a virtual machine's.
        first = address.packed[0]
        return address.is_loopback, address.is_link_local, not address.is_private, first != 192, first != 10

    return str(min(addresses, key=unlikeliness, default=LOOPBACK))
