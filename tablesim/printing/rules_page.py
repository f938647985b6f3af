"""The rules on one page, with pictured examples."""

from typing import NamedTuple

from reportlab.lib.units import mm

from rules import FACE_NAMED, reason
from rules.sentence import Sentence, joined
from rules.shapes import Shape
from tablesim.art.palette import PLUM
from tablesim.printing.document import BODY, CAPTION, HEADING, TITLE, Document

_MARGIN, _GUTTER = 16 * mm, 8 * mm
_EXAMPLE_WIDTHS = {Shape.RECTANGLE: 13 * mm, Shape.OCTAGON: 15 * mm}
_EXAMPLE_HEIGHT = 25.2 * mm
_HOUSE = joined([f'<font color="{PLUM}"><b>', Sentence("House&nbsp;rule:"), "</b></font>"], "")


class _Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...]


_INTRODUCTION = Sentence(
    "For 2 to 6 players, aged 7 and up; about 15 minutes. You need the 60 cards and any small object as "
    "the diamond. <b>Be the first to have no cards left.</b> A <b>house rule</b> settles a point on which "
    "the published game's rule sheet is silent."
)

_LEFT = (
    _Section(
        Sentence("The cards"),
        (
            Sentence(
                "18 diamonds, 18 thieves, 18 fingerprints, 3 police and 3 lights out. Red cards have circles at their "
                "edge, green cards triangles and blue cards squares."
            ),
            Sentence(
                "{house} each 18 is three colours, counts from 1 to 3, and two copies. Each colour has one police "
                "card.",
                house=_HOUSE,
            ),
        ),
    ),
    _Section(
        Sentence("Play"),
        (
            Sentence(
                "Stand the diamond in the middle and deal all the cards into equal face-down piles. Everyone turns a "
                "card at the same moment, again and again, laying each beside the earlier ones so that all stay "
                "visible. When you see a theft or an arrest, grab the diamond and show the cards."
            ),
            Sentence(
                "<b>Theft:</b> one diamond, one thief and one fingerprints card whose colours are all the same or all "
                "different, and whose counts are all the same or all different."
            ),
            Sentence("<b>Arrest:</b> a police card and a thief of the same colour, whatever the thief's count."),
            Sentence(
                "<b>Lights out:</b> while this card is face up, colours do not matter, for thefts or for arrests. "
                "Counts still do."
            ),
            Sentence(
                "{house} the cards that count are those that lay face up when the diamond was touched, even under a "
                "hand. One that lands later does not count, but is collected with the rest. Touching the diamond "
                "without lifting it is not a grab. A table with both a theft and an arrest is called a theft.",
                house=_HOUSE,
            ),
        ),
    ),
)

_RIGHT = (
    _Section(
        Sentence("After a grab"),
        (
            Sentence(
                "<b>You were right:</b> all the face-up cards are shared evenly among the other players and go under "
                "their piles. {house} deal them one at a time, clockwise, from your left.",
                house=_HOUSE,
            ),
            Sentence(
                "<b>False alarm:</b> you put all the face-up cards under your own pile. If you cannot show the cards, "
                "it is a false alarm even if they lie there. {house} the camera referee accepts any valid cards on "
                "the table, unless <i>show me</i> is on.",
                house=_HOUSE,
            ),
        ),
    ),
    _Section(
        Sentence("Winning"),
        (
            Sentence(
                "You win when you have no cards, in your pile or face up. With an empty pile you turn nothing but may "
                "still grab, and you win when the table is next cleared and you are given no card. Players who get "
                "there together all win. {house} so does a player with an empty pile whom a short share-out passes "
                "by.",
                house=_HOUSE,
            ),
        ),
    ),
    _Section(
        Sentence("The quick game"),
        (
            Sentence(
                "Cards that you are given go to a heap at your side. When all the cards have been played, the "
                "smallest heap wins. {house} if the last cards allow a grab, wait for it. Cards left on the table go "
                "to no one, and equal heaps share the win.",
                house=_HOUSE,
            ),
        ),
    ),
)

_EXAMPLES = (
    ("diamond-red-1", "thief-red-2", "fingerprints-red-3"),
    ("diamond-blue-2", "thief-green-2", "fingerprints-red-2"),
    ("police-blue", "thief-blue-3"),
    ("lights-out", "police-red", "thief-green-1"),
    ("diamond-green-1", "thief-green-1", "fingerprints-blue-1"),
    ("diamond-blue-3", "thief-blue-3", "fingerprints-blue-2"),
)


def draw_rules(document: Document) -> None:
    full_width = document.width - 2 * _MARGIN
    column_width = (full_width - _GUTTER) / 2
    lefts = (_MARGIN, _MARGIN + column_width + _GUTTER)
    top = document.text("Red-Handed", _MARGIN, document.height - _MARGIN, full_width, TITLE)
    top = document.text(_INTRODUCTION, _MARGIN, top - 2 * mm, full_width)
    columns = zip(lefts, (_LEFT, _RIGHT), strict=True)
    top = min(_draw_column(document, sections, left, top, column_width) for left, sections in columns)
    top = document.text(Sentence("Would you grab?"), _MARGIN, top - 3 * mm, full_width, HEADING) - 2 * mm
    for index, names in enumerate(_EXAMPLES):
        row, column = divmod(index, 2)
        _draw_example(document, names, lefts[column], top - row * _EXAMPLE_HEIGHT, column_width)
    document.canvas.showPage()


def _draw_column(document: Document, sections: tuple[_Section, ...], left: float, top: float, width: float) -> float:
    for heading, paragraphs in sections:
        top = document.text(heading, left, top - 3.5 * mm, width, HEADING)
        for paragraph in paragraphs:
            top = document.text(paragraph, left, top - 1.3 * mm, width, BODY)
    return top


def _draw_example(document: Document, names: tuple[str, ...], left: float, top: float, width: float) -> None:
    """The caption is the referee's own explanation, so the page cannot disagree with it."""
    card_width = _EXAMPLE_WIDTHS[document.shape]
    step, scale = card_width + 0.6 * mm, card_width / document.card_width
    for index, name in enumerate(names):
        document.card(name, left + index * step, top - scale * document.card_height, scale, edged=True)
    verdict, _, why = document.translate(reason(FACE_NAMED[name] for name in names)).partition("!")
    indent = 3 * step + 1.5 * mm
    document.text(f"<b>{verdict}!</b>{why}", left + indent, top, width - indent, CAPTION)
