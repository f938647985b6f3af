"""Who gets nothing: other sites, phones without the key, oversized uploads and requests that name files."""

import socket
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from redhanded.game_log.file_format import LOG_NAME
from redhanded.page import server
from redhanded.page.errors import RefusedError
from redhanded.page.limits import MAX_MESSAGE_BYTES, MAX_UPLOAD_BYTES
from tests.support.page import serving

EVERYTHING = ["/", "/static/js/main.js", "/api/setup", "/api/games", "/api/join/qr.svg"]


@pytest.fixture(scope="module")
def page():
    with serving() as served:
        yield served


@pytest.fixture
def lan():
    """The key is asked of everyone, so it can be tried without opening a port to the network."""
    with serving(lan=True) as served:
        yield served


def refusal_of(served, name, **options):
    with pytest.raises(InvalidStatus) as refused:
        served.socket(name, **options)
    return refused.value.response.status_code


def test_it_listens_on_loopback_only(page):
    with server.PageServer(page.controller, 0) as plain:
        assert [listener.address for listener in plain.listeners] == ["127.0.0.1"]
    assert page.http.get("/api/join").status_code == 404


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST", "[::1]"])
def test_its_own_names_are_served(page, host):
    assert page.http.get("/", headers={"Host": f"{host}:{page.server.port}"}).status_code == 200


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "evil.example@localhost", "192.0.2.1", "localhost:x", "["]
)
def test_a_name_that_was_pointed_at_us_gets_nothing(page, host):
    assert {page.http.get(path, headers={"Host": host}).status_code for path in EVERYTHING} == {403}


@pytest.mark.parametrize("name", ["state", "picture"])
def test_a_socket_checks_the_host_too(page, name):
    with socket.create_connection(("127.0.0.1", page.server.port)) as line, pytest.raises(InvalidStatus):
        connect(f"ws://evil.example/ws/{name}", sock=line, origin="http://evil.example")


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_another_site_can_neither_watch_nor_change_anything(page, origin):
    assert page.http.patch("/api/settings", json={"quick": True}, headers={"Origin": origin}).status_code == 403
    assert page.controller.choices.settings.quick is False
    assert refusal_of(page, "state", origin=origin) == refusal_of(page, "picture", origin=origin) == 403


def test_another_site_may_link_to_the_page_but_not_embed_it(page):
    def fetched(path, destination):
        return page.http.get(path, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination})

    assert fetched("/", "document").status_code == 200
    assert fetched("/", "iframe").status_code == fetched("/api/games.csv", "image").status_code == 403
    assert "frame-ancestors 'none'" in page.http.get("/").headers["content-security-policy"]


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=ț"])
def test_without_the_key_a_phone_gets_nothing(lan, query):
    assert {lan.http.get(path + query).status_code for path in EVERYTHING} == {403}
    assert lan.http.post("/api/start").status_code == 403
    assert refusal_of(lan, "state") == refusal_of(lan, "picture") == 403


def test_a_browser_with_an_old_link_is_told_what_to_do(lan):
    refusal = lan.http.get("/?key=old", headers={"Accept": "text/html,*/*"})
    assert (refusal.status_code, refusal.headers["content-type"]) == (403, "text/html; charset=utf-8")
    assert "<h1>Scan the QR code on the table screen to join.</h1>" in refusal.text


def test_the_key_lets_a_phone_in_and_leaves_the_address_bar(lan):
    welcome = lan.http.get(lan.server.url)
    assert (welcome.status_code, welcome.headers["location"]) == (303, "/")
    assert "httponly" in welcome.headers["set-cookie"].lower()
    assert {lan.http.get(path).status_code for path in EVERYTHING} == {200}
    assert lan.http.get("/api/join").json()["url"].endswith(lan.server.url.removeprefix("http://127.0.0.1"))
    assert lan.http.get("/", headers={"Host": f"192.0.2.1:{lan.server.port}"}).status_code == 200
    assert lan.http.get("/", headers={"Host": f"evil.example:{lan.server.port}"}).status_code == 403


def test_each_run_has_its_own_key(lan):
    with serving(lan=True) as other:
        assert other.http.get("/?" + lan.server.url.partition("?")[2]).status_code == 403


def test_an_oversized_upload_is_refused_before_it_is_sent(page):
    line = HTTPConnection("127.0.0.1", page.server.port)
    line.request("POST", "/api/learn/photo/diamond", headers={"Content-Length": str(MAX_UPLOAD_BYTES + 1)})
    answer = line.getresponse()
    assert answer.status == 413
    assert b"40 MB" in answer.read()
    line.close()


def test_a_backup_may_be_larger_than_a_message(page):
    assert page.http.post("/api/restore", content=bytes(2 * MAX_MESSAGE_BYTES)).json()["code"] == "BackupError"


def test_a_body_that_declares_no_length_is_cut_off(page):
    chunks = iter([b" " * MAX_MESSAGE_BYTES, b"{}"])
    assert page.http.patch("/api/settings", content=chunks).status_code == 413


@pytest.mark.parametrize(
    "body", [b"", b"[", b"[" * 8000, b'{"players": 3}', b'{"coach_s": NaN}', b'{"source": "a.mp4"}', b"\xff"]
)
def test_nonsense_gets_a_sentence(page, body):
    answer = page.http.patch("/api/settings", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 400
    assert isinstance(answer.json()["detail"], str)


def test_a_file_that_is_no_picture_gets_a_sentence(page):
    answer = page.http.post("/api/learn/photo/diamond", content=b"Dear diary")
    assert (answer.status_code, answer.json()["code"]) == (400, "PictureError")


def test_requests_cannot_name_files(page):
    outside = page.controller.games.parent / "outside"
    outside.mkdir(parents=True)
    (outside / LOG_NAME).write_text("private")
    for path in ("/api/games/..%2Foutside", "/api/games/%2E%2E", "/api/games/..%5Coutside", "/static/%2E%2E/app.py"):
        assert page.http.get(path).status_code == 404
        assert page.http.delete(path).status_code in (404, 405)
    for choice in ({"camera": str(outside / LOG_NAME)}, {"deck": str(outside / LOG_NAME)}):
        assert page.http.patch("/api/settings", json=choice).status_code == 404
    assert page.http.post("/api/learn/begin", json={"deck": "../outside"}).status_code == 404
    assert (outside / LOG_NAME).read_text() == "private"


def test_a_port_that_is_taken_gets_a_sentence(page):
    with pytest.raises(RefusedError, match=f"cannot use port {page.server.port}"):
        server.PageServer(page.controller, page.server.port)
