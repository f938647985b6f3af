"""Hand items to listeners, each on a thread of its own, so that a slow one holds up nobody."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Publisher(Generic[Item]):
    """Each listener hears every item once, in order. Safe to use from any thread."""

    def __init__(self, past: Iterable[Item] = ()) -> None:
        self.items = tuple(past)
        self._lock = threading.Lock()
        self._listeners: dict[threading.Thread, SimpleQueue[Item | None]] = {}

    def publish(self, item: Item) -> None:
        with self._lock:
            self.items += (item,)
            for queue in self._listeners.values():
                queue.put(item)

    def subscribe(self, listener: Callable[[Item], object], *, past: bool = True) -> Callable[[], None]:
        """Start telling `listener`, from the first item if `past`. Returns what unsubscribes it."""
        queue: SimpleQueue[Item | None] = SimpleQueue()
        thread = threading.Thread(target=_tell, args=(listener, queue), name="listener", daemon=True)
        with self._lock:
            for item in self.items if past else ():
                queue.put(item)
            self._listeners[thread] = queue
            thread.start()

        def unsubscribe() -> None:
            with self._lock:
                self._listeners.pop(thread, None)
            queue.put(None)

        return unsubscribe

    def close(self, patience_s: float | None = None) -> None:
        """Let the listeners hear what is left, waiting at most `patience_s` for them all."""
        with self._lock:
            listeners, self._listeners = self._listeners, {}
        for queue in listeners.values():
            queue.put(None)
        began = time.monotonic()
        for thread in listeners.keys() - {threading.current_thread()}:
            thread.join(None if patience_s is None else max(0.0, began + patience_s - time.monotonic()))


def _tell(listener: Callable[[Item], object], queue: SimpleQueue[Item | None]) -> None:
    while (item := queue.get()) is not None:
        try:
            listener(item)
        except Exception:
            logging.getLogger(__name__).exception("A listener failed; the game goes on.")
