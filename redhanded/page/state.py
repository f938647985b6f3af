"""The state that is pushed to every viewer."""

from collections.abc import Sequence

from redhanded.locales import translate
from redhanded.page.access.members import Member, Role
from redhanded.page.choices import NONE, PHONE
from redhanded.page.controller import Controller
from redhanded.page.errors import problem
from redhanded.page.saved_game import SavedGame
from redhanded.page.views import Json, check_view, game_view
from redhanded.referee.notices import notice_text
from redhanded.referee.steps import grab_of
from redhanded.session import Session
from rules import MAX_PLAYERS
from rules.errors import UserError
from vision.observations import Observation
from vision.watch import even_seats

# Older calls are sent only while someone may be busy with them. The rest are in the history.
RECENT_CALLS = 2
RECENT_NOTICES = 10


def state_of(controller: Controller, member: Member) -> Json:
    session = controller.session
    return {
        "run": controller.run,
        "me": {"id": member.id, "role": member.role, "player": member.player},
        "language": controller.language,
        "revision": controller.revision,
        **(_for_the_host(controller) if member.role is Role.HOST else {}),
        **(_in_a_game(controller, session) if session else _between_games(controller)),
    }


def _for_the_host(controller: Controller) -> Json:
    check, uploads = controller.check, controller.uploads
    return {
        "learning": controller.draft.progress,
        "settings_revision": controller.choices.revision,
        "settings_trouble": controller.settings_trouble,
        "members": [
            {"id": one.id, "role": one.role, "player": one.player, "address": one.address}
            for one in controller.members.joined
        ],
        "phone_sending": controller.phone.sending,
        "check": check and check_view(check),
        "upload": {"revision": uploads.revision, "share": uploads.jobs.share},
    }


def _in_a_game(controller: Controller, session: Session) -> Json:
    now = session.snapshot()
    ledger, start = now.ledger, now.ledger.start
    recent = len(ledger.calls) - RECENT_CALLS
    answered = ledger.undoable and grab_of(ledger.undoable)  # Showing the cards late is no correction, but is news.
    calls = [
        call
        for call in ledger.calls
        if call.number > recent or call.questions or call.corrected or call.number == answered
    ]
    game = game_view(session.folder.name, ledger, calls, SavedGame(controller, session.folder).has_picture) | {
        "phase": "ended" if now.stopped and not ledger.winners else now.phase,
        "piles": now.piles,
        "seats": start.seats or even_seats(len(start.players)),
        "buttons": [start.seat_of_button(index) for index in range(MAX_PLAYERS)],
        "hint": now.hint and {"verdict": now.hint.verdict, "cards": now.hint.cards},
        "notices": [translate(notice, controller.language) for notice in now.notices[-RECENT_NOTICES:]],
        "log_trouble": now.log_trouble,
    }
    camera = _camera(controller, session.observation, UserError(now.error) if now.error else None)
    camera |= _advice(controller, ledger.notices)
    if start.no_camera:
        camera["state"] = "off"
    elif now.stopped and not now.error:
        camera |= {"state": "ended", **_advice(controller, ())}
    elif session.setup.source is controller.phone:
        camera["phone"] = "turned" if controller.phone.turned else "upright"
    return {"game": game, "camera": camera, "box": {"state": session.box.status.state}}


def _between_games(controller: Controller) -> Json:
    preview, tester = controller.preview, controller.box_tester
    camera = _camera(controller, preview.observation, preview.problem) if preview else _camera(controller, None, None)
    if preview and preview.frame and not preview.observation:
        camera["state"] = "unsettled"
    if controller.choices.settings.camera == NONE:
        camera["state"] = "off"
    if controller.choices.settings.camera == PHONE:
        camera["phone"] = "upright"
    if preview and (seen := preview.observation) and seen.diamond_at:
        camera["diamond"] = [round(at / size, 2) for at, size in zip(seen.diamond_at, seen.size_px, strict=True)]
    box: Json = {"state": "off"}
    if tester:
        status, heard = tester.box.status, tester.last_input
        last_input = heard and {"kind": heard.kind, "number": (heard.seat or 0) + 1}
        trouble = status.problem and translate(status.problem, controller.language)
        box = {"state": status.state, "port": status.port, "problem": trouble, "input": last_input}
    return {"game": None, "camera": camera, "box": box}


def _camera(controller: Controller, seen: Observation | None, error: UserError | None) -> Json:
    if error:
        return {"state": "failed", "advice": (), "problem": problem(error, controller.language)}
    return {"state": seen.picture if seen else "opening", **_advice(controller, seen.advice if seen else ())}


def _advice(controller: Controller, codes: Sequence[str]) -> Json:
    return {"advice": codes, "advice_words": [translate(notice_text(code), controller.language) for code in codes]}
