"""What keeps the referee from its job: a stable code for each trouble, and what people can do about it."""

from collections.abc import Sequence

from redhanded.locales import Sentence
from redhanded.referee.events import Notice
from redhanded.referee.ledger import Ledger, Phase
from vision.observations import Advice

NO_PICTURE = "no-picture"
COUNT_PILES = "count-piles"
CLEAR_TABLE = "clear-table"
OUT_OF_VIEW = "out-of-view"

NOTICE_TEXT: dict[str, Sentence] = {
    Advice.TOO_DARK: Sentence("It is too dark. Switch on a lamp."),
    Advice.TOO_BRIGHT: Sentence("The light is too strong. Turn the lamp away from the table."),
    Advice.GLARE: Sentence("A card is too bright to read. Move the lamp, or lay the cards out of its glare."),
    Advice.BLURRED: Sentence("The picture is blurred. Wipe the lens, or focus the camera."),
    Advice.TOO_FAR: Sentence("The cards look too small. Bring the camera closer."),
    Advice.NO_DIAMOND: Sentence("I cannot find the diamond. Put it in the middle of the table."),
    Advice.GRAINY: Sentence("The picture is grainy. Switch on another lamp."),
    Advice.TOO_FLAT: Sentence("The camera is too low. Put it higher, so that it looks down on the cards."),
    Advice.FEW_FRAMES: Sentence(
        "Too few pictures are arriving. Close other programs, add light, or move nearer the Wi-Fi."
    ),
    Advice.WRONG_DECK: Sentence("I do not know these cards. Choose their deck, or teach it to me."),
    NO_PICTURE: Sentence("I cannot see the table. Check that the camera is on, still and uncovered."),
    OUT_OF_VIEW: Sentence(
        "A card may lie outside the picture. Lay the cards nearer the diamond, or move the camera back."
    ),
    COUNT_PILES: Sentence("I did not see every card, so the piles may be wrong. Count them, and correct each one."),
    CLEAR_TABLE: Sentence("Cards of the last game are still face up. Clear the table, and then begin."),
}


def notice_text(code: str) -> Sentence:
    """Also for a code that only a later release knows."""
    return NOTICE_TEXT.get(code) or Sentence("{code}", code=code)


def due(ledger: Ledger, troubles: Sequence[str], t: float) -> list[Notice]:
    """The notices that begin or end now, given the codes of what is wrong at the table."""
    wanted = [] if ledger.phase in (Phase.OVER, Phase.PAUSED) else list(troubles)
    wanted += [COUNT_PILES] if ledger.uncounted else []
    changed = (code for code in (*ledger.notices, *wanted) if (code in wanted) != (code in ledger.notices))
    return [Notice(t=t, code=code, active=code in wanted) for code in changed]
