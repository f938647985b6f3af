"""Where the page is served: to this computer from the start, and to the network once someone asks for that."""

import threading
from typing import Self

from redhanded.page.access.guard import Guard
from redhanded.page.access.members import Role
from redhanded.page.access.networks import LOOPBACK, NetworkAddress, networks
from redhanded.page.app import build_app
from redhanded.page.controller import Controller
from redhanded.page.errors import NotFoundError
from redhanded.page.listener import Listener, listen

USUAL_PORT, USUAL_GUEST_PORT, USUAL_CAMERA_PORT = 8760, 8761, 8762
EVERY_NETWORK = "0.0.0.0"


class PageServer:
    """Serves from entering to leaving. `url` is for this computer; with `lan`, `join_url` is for phones.

    With `loopback_only`, as in a benchmark, even the guests' listeners can be reached only from this computer.
    """

    def __init__(
        self, controller: Controller, port: int | None = None, *, lan: bool = False, loopback_only: bool = False
    ) -> None:
        self._guest_address = LOOPBACK if loopback_only else EVERY_NETWORK
        self._controller = controller
        self._lan = lan
        self._guest_port = 0 if port == 0 else None
        self._lock = threading.Lock()
        listening = listen(self._guest_address if lan else LOOPBACK, port, USUAL_PORT)
        self._main = Listener(self._guarded(open_to_network=lan), listening)
        self._for_guests = {False: self._main} if lan else {}
        """By whether they speak HTTPS."""
        self.port: int = self._main.port

    @property
    def url(self) -> str:
        return self._main.url(LOOPBACK, self._controller.members.key(Role.HOST) if self._lan else None)

    @property
    def join_url(self) -> str | None:
        return self.invitation(Role.HOST) if self._lan else None

    @property
    def listeners(self) -> list[Listener]:
        return list(dict.fromkeys([self._main, *self._for_guests.values()]))

    @property
    def running(self) -> bool:
        return self._main.running

    def networks(self) -> list[NetworkAddress]:
        return [NetworkAddress(LOOPBACK, "")] if self._guest_address == LOOPBACK else networks()

    def open_for(self, role: Role) -> None:
        """Begin to listen on the network. Only the camera needs HTTPS, so only that phone meets a warning."""
        secure = role is Role.CAMERA
        with self._lock:
            if secure in self._for_guests:
                return
            certificate = None
            if secure:
                from redhanded.page.access.certificate import certificate_for  # Most games never need its library.

                certificate = certificate_for([network.address for network in self.networks()])
            usual_port = USUAL_CAMERA_PORT if secure else USUAL_GUEST_PORT
            listening = listen(self._guest_address, self._guest_port, usual_port)
            self._for_guests[secure] = listener = Listener(self._guarded(open_to_network=True), listening, certificate)
            listener.start()

    def invitation(self, role: Role, address: str | None = None) -> str:
        """The link for a phone, by default on the likeliest network."""
        listener = self._for_guests.get(role is Role.CAMERA)
        addresses = [network.address for network in self.networks()]
        if listener is None or address not in (None, *addresses):
            raise NotFoundError("invitation")
        return listener.url(address or addresses[0], self._controller.members.key(role))

    def __enter__(self) -> Self:
        self._main.start()
        return self

    def __exit__(self, *_: object) -> None:
        for listener in self.listeners:
            listener.stop()

    def _guarded(self, *, open_to_network: bool) -> Guard:
        return Guard(
            build_app(self._controller, self, lan=self._lan), self._controller, open_to_network=open_to_network
        )
