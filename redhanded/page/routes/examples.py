"""The examples in *How to play*. The rules judge them, so the pictures cannot disagree with a real call."""

from fastapi import APIRouter

from redhanded.page.views import Json, findings_view
from rules import FACE_NAMED, judge

router = APIRouter()

_TABLES = {
    "theft": ("diamond-red-1", "thief-red-2", "fingerprints-red-3"),
    "arrest": ("police-blue", "thief-blue-2"),
    "lights-out": ("diamond-red-2", "thief-red-2", "fingerprints-green-2", "lights-out"),
    "false-alarm": ("diamond-red-1", "thief-green-1", "fingerprints-blue-3"),
}


@router.get("/examples")
def examples() -> Json:
    return {key: _judged(names) for key, names in _TABLES.items()}


def _judged(names: tuple[str, ...]) -> Json:
    cards = [FACE_NAMED[name] for name in names]
    verdict = judge(cards).verdict
    return {"verdict": verdict, "proof": names, "findings": findings_view(cards, cards, verdict)}
