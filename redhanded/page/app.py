"""The web application: static files, routes and sockets, and the one place where errors become answers."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from redhanded.locales import Sentence, translate
from redhanded.page import sockets, words
from redhanded.page.controller import Controller
from redhanded.page.errors import NotFoundError, problem
from redhanded.page.routes import (
    backup,
    box,
    decks,
    evidence,
    examples,
    games,
    guests,
    history,
    learning,
    roster,
    setup,
    standings,
    uploads,
)
from rules.errors import UserError

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
for _kind, _suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
    mimetypes.add_type(_kind, _suffix)


def build_app(controller: Controller, inviter: guests.Inviter, *, lan: bool) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.controller, app.state.inviter = controller, inviter
    at_the_table = (setup, guests, box, decks, learning, examples, games, evidence, uploads)
    for routes in (*at_the_table, history, standings, roster, backup):
        app.include_router(routes.router, prefix="/api")
    app.include_router(sockets.router(controller, lan=lan), prefix="/ws")
    app.include_router(words.router, prefix="/static/words")
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    def front_door() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.exception_handler(UserError)
    async def refuse(_: Request, error: UserError) -> Response:
        return JSONResponse(
            problem(error, controller.language), status_code=404 if isinstance(error, NotFoundError) else 400
        )

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(ClientDisconnect)
    async def not_understood(_: Request, __: Exception) -> Response:
        detail = translate(Sentence("That request was not understood."), controller.language)
        return JSONResponse({"detail": detail}, status_code=400)

    return app
