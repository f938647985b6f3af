"""Stands in for a browser: asks the page for all that the play screen does, but draws nothing.

Run as `python -m redhanded.bench.viewer PORT`. When the page goes away, it prints how many pictures it was sent.
"""

import socket
import sys
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect


def _open(port: int, name: str) -> ClientConnection:
    # A socket of our own, so that no proxy from the environment is asked.
    return connect(
        f"ws://127.0.0.1:{port}/ws/{name}", sock=socket.create_connection(("127.0.0.1", port)), max_size=None
    )


def _follow_state(port: int) -> None:
    with suppress(ConnectionClosed), _open(port, "state") as state:
        while True:
            state.recv()


def _count_pictures(port: int) -> int:
    pictures = 0
    with suppress(ConnectionClosed), _open(port, "picture") as picture:
        while True:
            picture.send("next")
            picture.recv()
            pictures += 1
    return pictures


if __name__ == "__main__":
    threading.Thread(target=_follow_state, args=(int(sys.argv[1]),), daemon=True).start()
    with suppress(KeyboardInterrupt):
        print(_count_pictures(int(sys.argv[1])))
