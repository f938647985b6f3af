"""Each role is refused what it may not do, by the server."""

import json
import re
import socket
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from redhanded.page.access.networks import networks
from redhanded.page.app import build_app
from tests.support.page import PATIENCE_S, serving, serving_script
from tests.support.scripted_table import ARREST, THEFT, Table

ANYONE = {"GET /", "GET /api/me", "GET /static/words/languages.json", "GET /static/words/{language}.json"}
AT_THE_TABLE = {
    "GET /api/box/tunes",
    "GET /api/examples",
    "GET /api/deck",
    "GET /api/deck/faces/{label}",
    "GET /api/games/{name}/deck",
    "GET /api/games/{name}/deck/faces/{label}",
    "GET /api/games/{name}/grabs/{number}/cards/{card_id}",
}
REPLAYS = {f"GET /api/games/{{name}}/grabs/{{number}}{end}" for end in ("", "/clip.mp4", "/still.jpg")}
OPEN_TO = {
    "viewer": {*ANYONE, *AT_THE_TABLE, *REPLAYS, "GET /api/games/{name}"},
    "player": {*ANYONE, *AT_THE_TABLE, "PUT /api/me/player", "POST /api/games/{name}/inputs"},
    "camera": {*ANYONE, "POST /api/camera/frames", "POST /api/camera/photo"},
}


def socket_of(guest, name):
    cookies = "; ".join(f"{key}={value}" for key, value in guest.cookies.items())
    return connect(
        f"ws://127.0.0.1:{guest.base_url.port}/ws/{name}", proxy=None, additional_headers={"Cookie": cookies}
    )


@pytest.mark.parametrize("role", OPEN_TO)
def test_a_guest_is_refused_every_route_but_its_own(role):
    with serving_script(Table().wait(1)) as served, served.guest(role) as guest:
        name, let_in = served.controller.session.folder.name, set()
        for path, methods in build_app(served.controller, served.server, lan=False).openapi()["paths"].items():
            for method in map(str.upper, methods):
                if guest.request(method, re.sub(r"\{.*?\}", "1", path.replace("{name}", name))).status_code != 403:
                    let_in.add(f"{method} {path}")
        assert let_in == OPEN_TO[role]
        served.controller.stop()
        assert guest.get(f"/api/games/{name}").status_code == 403, "past games are not for guests"


def test_a_player_grabs_and_shows_only_for_themselves():
    table = Table(show_me=True).turn(*ARREST).wait(3)
    with serving_script(table) as served, served.guest("player") as ana, served.guest("player") as bogdan:

        def tell(phone, kind, **details):
            return phone.post(f"{served.game}/inputs", json={"input": kind, **details}).status_code

        served.film.play_to(1)
        assert tell(ana, "press", seat=0) == 403, "it has not said whose it is"
        for phone, name, status in (
            (ana, "Ana", 200),
            (bogdan, "Ana", 400),
            (bogdan, "Bogdan", 200),
            (ana, "Cristi", 400),
        ):
            assert phone.put("/api/me/player", json={"player": name}).status_code == status
        assert (tell(ana, "press", seat=1), tell(ana, "press", seat=0)) == (403, 200)
        served.film.play_to(table.t - 0.5)
        served.state(lambda state: state["game"]["calls"])
        assert tell(ana, "amend", grab=1, verdict="theft") == tell(ana, "undo") == tell(ana, "pause") == 403
        assert tell(bogdan, "claim", grab=1, ids=[]) == 403
        assert tell(ana, "claim", grab=1, ids=[1, 2]) == 200
        assert tell(ana, "claim", grab=1, ids=[1]) == 403, "there is no second try"
        assert served.http.get(served.game).json()["calls"][0]["verdict"] == "arrest"
        with pytest.raises(InvalidStatus):
            socket_of(ana, "picture")


def test_the_host_sees_who_has_joined_and_a_removed_screen_stays_out():
    with serving_script(Table().turn(*THEFT)) as served, served.guest("viewer") as viewer:
        link = served.invitation("viewer")
        (member,) = served.state()["members"]
        assert (member["role"], member["address"]) == ("viewer", "127.0.0.1")
        with socket_of(viewer, "state") as state:
            assert "members" not in json.loads(state.recv(PATIENCE_S))
            served.http.delete(f"/api/members/{member['id']}")
            with pytest.raises(ConnectionClosed):
                while state.recv(PATIENCE_S):
                    continue
        assert viewer.get("/api/me").status_code == viewer.get(link).status_code == 403


def test_nothing_more_listens_until_someone_is_invited():
    with serving() as served:
        assert len(served.server.listeners) == 1
        with served.guest("host") as second_host:
            assert second_host.patch("/api/settings", json={"quick": True}).status_code == 200
            second_host.cookies.clear()
            assert second_host.get("/").status_code == 403
        assert len(served.server.listeners) == 2
        assert served.http.get("/api/join", params={"address": "192.0.2.1"}).status_code == 404


@pytest.mark.parametrize(
    "other",
    [
        ("VirtualBox Host-Only Network", "192.168.56.1", "255.255.255.0"),
        ("Ethernet 2", "192.168.137.1", "255.255.255.0"),
        ("utun3", "192.168.200.6", "255.255.255.0"),
        ("corp", "192.168.9.6", "255.255.255.255"),
        ("docker0", "172.17.0.1", "255.255.0.0"),
        ("eth0", "169.254.3.4", "255.255.0.0"),
    ],
)
def test_the_code_carries_the_wifi_s_address_and_offers_the_other(monkeypatch, other):
    adapters = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask, ptp=None)]
        for name, address, mask in (("lo", "127.0.0.1", "255.0.0.0"), other, ("Wi-Fi", "10.0.0.23", "255.255.255.0"))
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    assert [network.address for network in networks()] == ["10.0.0.23", other[1]]
