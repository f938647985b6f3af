"""The two WebSockets: the state, pushed when it changes, and the live picture, sent when it is asked for.

Each viewer has tasks of its own and nothing is queued for it, so one that stalls holds up only itself.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

from redhanded.page.access.members import Member, Role
from redhanded.page.controller import Controller
from redhanded.page.live_picture import LivePicture
from redhanded.page.state import state_of

# Events wake a viewer at once. This is for what has no event, such as a pile going down or the camera's advice.
POLL_S = 0.25
# Six players, a television and a few tabs left open, at two sockets each.
MAX_SOCKETS = 64


def router(controller: Controller, *, lan: bool) -> APIRouter:
    routes = APIRouter()
    picture = LivePicture(controller.frame)
    places = asyncio.Semaphore(MAX_SOCKETS)

    async def attend(socket: WebSocket, send: Callable[[asyncio.Event], Awaitable[None]]) -> None:
        """Run `send` until the viewer leaves. Its argument is set whenever the viewer says anything."""
        if places.locked():
            await socket.close()
            return
        async with places:
            await socket.accept()
            asked = asyncio.Event()
            tasks = [asyncio.ensure_future(send(asked)), asyncio.ensure_future(_listen(socket, asked))]
            try:
                with suppress(WebSocketDisconnect):
                    await next(asyncio.as_completed(tasks))
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    @routes.websocket("/state")
    async def state(socket: WebSocket) -> None:
        member: Member = socket.state.member

        async def send(_: asyncio.Event) -> None:
            controller.watched.set()
            sent = None
            with controller.changes.listening() as changed:
                while not member.removed:
                    changed.clear()
                    text = json.dumps(await run_in_threadpool(state_of, controller, member) | {"lan": lan})
                    if text != sent:
                        await socket.send_text(sent := text)
                    with suppress(TimeoutError):
                        async with asyncio.timeout(POLL_S):
                            await changed.wait()

        await attend(socket, send)

    @routes.websocket("/picture")
    async def live_picture(socket: WebSocket) -> None:
        member: Member = socket.state.member

        async def send(asked: asyncio.Event) -> None:
            sent = None
            while await asked.wait() and not member.removed:
                # Only the host switches the camera on between games.
                jpeg = await run_in_threadpool(picture.jpeg) if controller.session or member.role is Role.HOST else None
                if jpeg is not None and jpeg is not sent:
                    asked.clear()
                    await socket.send_bytes(sent := jpeg)
                await asyncio.sleep(picture.gap_s)

        await attend(socket, send)

    return routes


async def _listen(socket: WebSocket, asked: asyncio.Event) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        asked.set()
