"""Who may talk to the page: Host, Origin, membership, role and the size of a request.

The checks wrap the whole application, so no route, file or WebSocket can forget them.
"""

import html
import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redhanded.locales import Language, Sentence, translate
from redhanded.page.access.members import Member
from redhanded.page.access.permissions import HOST_ONLY, may_request
from redhanded.page.controller import Controller
from redhanded.page.limits import in_units, limit_for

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


class Guard:
    """Refuses what does not come from the page itself, and tells the application who is asking.

    If it is `open_to_network`, every screen must have joined by an invitation, this computer's own browser too:
    a proxy on this computer would make any stranger look local.
    """

    def __init__(self, app: ASGIApp, controller: Controller, *, open_to_network: bool) -> None:
        self._app = app
        self._controller = controller
        self._members = controller.members
        self._open_to_network = open_to_network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = limit_for(scope["path"])
        answer = self._intercept(HTTPConnection(scope), limit)
        if answer is None:
            await self._app(scope, _limited(receive, limit, self._controller.language), _with_safety_headers(send))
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
        member: Member | None = self._members.this_computer
        if self._open_to_network:
            # Browsers share cookies between the ports of one host, so two listeners need two names.
            cookie = f"redhanded-key-{request.url.port}"
            member = self._members.holding(request.cookies.get(cookie, ""))
            if _is_front_door(request) and (role := self._members.role_of(request.query_params.get("key", ""))):
                welcome = RedirectResponse("/", status_code=303)  # takes the key out of the address bar
                if member is None or member.role is not role:
                    token = self._members.admit(role, request.client.host if request.client else "")
                    welcome.set_cookie(cookie, token, httponly=True, samesite="lax", secure=_is_secure(request))
                return welcome
        if member is None:
            return self._refusal(request, 403, Sentence("Scan the QR code on the table screen to join."))
        session = self._controller.session
        method, game = request.scope.get("method", "GET"), session.folder.name if session else None
        if not may_request(member.role, method, request.scope["path"], game):
            return self._refusal(request, 403, HOST_ONLY)
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            return self._refusal(request, 413, _too_large(limit))
        request.state.member = member
        return None

    def _refusal(self, request: HTTPConnection, status: int, sentence: Sentence) -> Response:
        language = self._controller.language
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
            return ipaddress.ip_address(parts.hostname or "").is_loopback or self._open_to_network
        except ValueError:
            return False


def _comes_from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    if origin is not None:
        return origin != f"{'https' if _is_secure(request) else 'http'}://{request.headers['host']}"
    # An <img> or <video> on another site sends no Origin. A link to the front door is harmless.
    if request.headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    return not (_is_front_door(request) and request.headers.get("sec-fetch-dest") == "document")


def _is_front_door(request: HTTPConnection) -> bool:
    return request.scope.get("method") == "GET" and request.scope["path"] == "/"


def _is_secure(request: HTTPConnection) -> bool:
    return request.scope["scheme"] in ("https", "wss")


def _too_large(limit: int) -> Sentence:
    return Sentence("That is too large: the limit is {size}.", size=in_units(limit))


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
