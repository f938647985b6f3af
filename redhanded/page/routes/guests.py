"""Inviting phones, seeing who has joined, and the frames of the phone that is the camera."""

import io
import time
from dataclasses import asdict
from typing import Annotated, Protocol

import segno
from fastapi import APIRouter, Body, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from redhanded.page.access.members import Role
from redhanded.page.access.networks import NetworkAddress
from redhanded.page.errors import GameNotRunningError, NotFoundError, RefusedError
from redhanded.page.routes.common import TheController, TheMember
from redhanded.page.views import Json
from vision.sources.pictures import load_photo

router = APIRouter()


class Inviter(Protocol):
    def networks(self) -> list[NetworkAddress]: ...

    def open_for(self, role: Role) -> None: ...

    def invitation(self, role: Role, address: str | None = None) -> str: ...


async def _inviter(request: Request) -> Inviter:
    inviter: Inviter = request.app.state.inviter
    return inviter


TheInviter = Annotated[Inviter, Depends(_inviter)]


@router.post("/join")
def invite(role: Annotated[Role, Body(embed=True)], inviter: TheInviter) -> None:
    inviter.open_for(role)


@router.get("/join")
def invitation(inviter: TheInviter, role: Role = Role.HOST, address: str | None = None) -> Json:
    return {"url": inviter.invitation(role, address), "networks": [asdict(network) for network in inviter.networks()]}


@router.get("/join/qr.svg")
def invitation_code(inviter: TheInviter, role: Role = Role.HOST, address: str | None = None) -> Response:
    drawing = io.BytesIO()
    segno.make_qr(inviter.invitation(role, address), error="m").save(drawing, kind="svg", light="white", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml", headers={"Cache-Control": "no-store"})


@router.delete("/members/{member_id}")
def remove(member_id: int, me: TheMember, controller: TheController) -> None:
    if member_id == me.id:
        raise RefusedError("A screen cannot remove itself.")
    controller.members.remove(member_id)
    controller.changes.notify()


@router.get("/me")
async def who_am_i(me: TheMember, controller: TheController) -> Json:
    return {"role": me.role, "player": me.player, "language": controller.language}


@router.put("/me/player")
def choose_player(player: Annotated[str, Body(embed=True)], me: TheMember, controller: TheController) -> None:
    if controller.session is None:
        raise GameNotRunningError
    controller.members.choose_player(me, player, controller.session.snapshot().ledger.start.players)
    controller.changes.notify()


@router.post("/camera/frames")
async def frame(
    captured_ms: Annotated[float, Query(ge=0, le=1e15)],
    request: Request,
    me: TheMember,
    controller: TheController,
    angle: int = 0,
) -> Json:
    """`captured_ms` is on the phone's own clock, and `angle` is how far its screen is turned."""
    jpeg, phone = await request.body(), controller.phone
    await run_in_threadpool(phone.receive, me.id, jpeg, captured_ms / 1000, angle, time.monotonic())
    return {
        "watched": phone.watched,
        "turned": phone.turned,
        "photo_wanted": controller.draft.wanted,
        "language": controller.language,
    }


@router.post("/camera/photo")
async def photo(request: Request, controller: TheController) -> None:
    """The photo that the host's lesson is waiting for, and no other."""
    content, draft = await request.body(), controller.draft
    if (subject := draft.wanted) is None:
        raise NotFoundError("lesson")
    await run_in_threadpool(draft.add_photo, subject, lambda: load_photo(content).image)
