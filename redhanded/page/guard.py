"""Who may talk to the page: Host, Origin, the key of ``--lan`` and the size of a request.

The checks wrap the whole application, so no route, file or WebSocket can forget them.
"""

import html
import ipaddress
import secrets
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redhanded.locales import Language, Sentence, translate

# A 48-megapixel phone photo is about 25 MB.
MAX_UPLOAD_BYTES = 40 * 2**20
# The largest real message, a second look's table of 60 cards, is about 15 kB.
MAX_MESSAGE_BYTES = 64 * 2**10
UPLOAD_PREFIX = "/api/learn/photo/"

# The page loads nothing from elsewhere, and no other site may frame it or embed its pictures.
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; media-src 'self'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Bare, since whoever sees it may not load the page's styles either.
_REFUSAL_PAGE = (
    '<!doctype html><html lang="{language}"><meta name="viewport" content="width=device-width">'
    "<title>Red-Handed</title><h1>{words}</h1></html>"
)


def new_key() -> str:
    """A key of 128 random bits that fits in a small QR code."""
    return secrets.token_urlsafe(16)


class Guard:
    """Refuses what does not come from the page itself.

    With a ``key`` the server is taken to be open to the network, and every viewer must show the key, this
    computer's own browser too: a proxy on this computer would make any stranger look local.
    """

    def __init__(self, app: ASGIApp, key: str | None, language: Callable[[], Language] = lambda: "en") -> None:
        self._app = app
        self._key = key
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = MAX_UPLOAD_BYTES if scope["path"].startswith(UPLOAD_PREFIX) else MAX_MESSAGE_BYTES
        answer = self._intercept(HTTPConnection(scope), limit)
        if answer is None:
            await self._app(scope, _limited(receive, limit, self._language()), _with_safety_headers(send))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, _with_safety_headers(send))

    def _intercept(self, request: HTTPConnection, limit: int) -> Response | None:
        """The answer to give in the application's place, or None to let the request through."""
        if not self._is_our_host(request.headers.get("host", "")):
            return self._refusal(request, 403, Sentence("Open the page by the address that Red-Handed printed."))
        if _comes_from_another_site(request):
            return self._refusal(request, 403, Sentence("Other sites may not use this page."))
        if self._key is not None:
            # Browsers share cookies between the ports of one host, so two referees need two names.
            cookie = f"redhanded-key-{request.url.port}"
            if _is_front_door(request) and _same(request.query_params.get("key", ""), self._key):
                welcome = RedirectResponse("/", status_code=303)  # takes the key out of the address bar
                welcome.set_cookie(cookie, self._key, httponly=True, samesite="lax")
                return welcome
            if not _same(request.cookies.get(cookie, ""), self._key):
                return self._refusal(request, 403, Sentence("Scan the QR code on the table screen to join."))
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            return self._refusal(request, 413, _too_large(limit))
        return None

    def _refusal(self, request: HTTPConnection, status: int, sentence: Sentence) -> Response:
        language = self._language()
        words = translate(sentence, language)
        if "text/html" in request.headers.get("accept", ""):  # A person, most likely with last night's link.
            return HTMLResponse(_REFUSAL_PAGE.format(language=language, words=html.escape(words)), status)
        return JSONResponse({"detail": words}, status)

    def _is_our_host(self, host: str) -> bool:
        """Only ``localhost`` and bare addresses pass: any other name could be pointed at us by its owner."""
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or parts.username is not None or parts.port == 0:
                return False
            if parts.hostname == "localhost":
                return True
            return ipaddress.ip_address(parts.hostname or "").is_loopback or self._key is not None
        except ValueError:
            return False


def _comes_from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    if origin is not None:
        return origin != f"http://{request.headers['host']}"
    # An <img> or <video> on another site sends no Origin. A link to the front door is harmless.
    if request.headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    return not (_is_front_door(request) and request.headers.get("sec-fetch-dest") == "document")


def _is_front_door(request: HTTPConnection) -> bool:
    return request.scope.get("method") == "GET" and request.scope["path"] == "/"


def _same(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


def _too_large(limit: int) -> Sentence:
    size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
    return Sentence("That is too large: the limit is {size}.", size=size)


def _limited(receive: Receive, limit: int, language: Language) -> Receive:
    """Counts the body as it arrives, since a chunked request declares no length."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, translate(_too_large(limit), language))
        return message

    return counted


def _with_safety_headers(send: Send) -> Send:
    async def stamped(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(SAFETY_HEADERS)
            headers.setdefault("Cache-Control", "no-cache")
        await send(message)

    return stamped
