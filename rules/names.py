"""Card names as people type them: any case or word order, plurals, English or Romanian."""

import re
from difflib import get_close_matches

from rules.card_words import without_accents
from rules.cards import FACE_NAMED, Card, Colour, Kind
from rules.errors import UserError

MAX_TEXT_LENGTH = 4000  # a whole deck, written out in full, is about 1,100 characters
_QUOTED_LENGTH = 40  # as much of a wrong name as fits in a one-line error

_Part = Kind | Colour | int

# Without accents, which are dropped before a word is looked up.
_SPELLINGS: dict[_Part, str] = {
    Kind.DIAMOND: "diamond diamonds diamant diamante",
    Kind.THIEF: "thief thieves thiefs hot hoti",
    Kind.FINGERPRINTS: "fingerprints fingerprint amprente amprenta",
    Kind.POLICE: "police polices policeman policemen politist politistul politisti politia politie",
    Kind.LIGHTS_OUT: "lightsout luminastinsa",
    Colour.RED: "red reds rosu rosie rosii",
    Colour.GREEN: "green greens verde verzi",
    Colour.BLUE: "blue blues albastru albastra albastri albastre",
    1: "1 one un unu una o",
    2: "2 two doi doua",
    3: "3 three trei",
}
_MEANINGS = {word: part for part, words in _SPELLINGS.items() for word in words.split()}
_FILLERS = frozenset(("the", "and", "si"))
_TWO_WORD_KINDS = re.compile(r"(light)s?[\W_]*(out)s?|(finger)[\W_]*(prints?)|(lumina)[\W_]*(stinsa)")


class UnknownCardError(UserError):
    """The text names no card of the game."""


def parse_card(text: str) -> Card:
    """The one card that `text` names, such as "thief-red-2", "Thieves_Red_2" or "2 red thieves"."""
    if text in FACE_NAMED:
        return FACE_NAMED[text]
    card = _card_of(_words(_plain(text)))
    if card is None:
        raise _unknown(text)
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    """Every card that `text` names, with commas, semicolons or only spaces between them."""
    cards = []
    for phrase in re.split(r"[,;]", _plain(text)):
        pending: list[str] = []
        for chunk in phrase.split():
            if not _words(chunk):
                continue
            if pending and _repeats_a_role(_words(" ".join([*pending, chunk]))):
                raise _unknown(" ".join(pending))
            pending.append(chunk)
            words = _respelled(_words(" ".join(pending)))
            if _card_of(words) or not all(word in _MEANINGS for word in words):
                cards.append(parse_card(" ".join(pending)))
                pending = []
        if pending:
            raise _unknown(" ".join(pending))
    return tuple(cards)


def _plain(text: str) -> str:
    """Lower case, no accents, and each kind as one word."""
    if len(text) > MAX_TEXT_LENGTH:
        raise UnknownCardError(
            "That is too much text for card names: the limit is {limit} characters.", limit=MAX_TEXT_LENGTH
        )
    letters = without_accents(text)
    return _TWO_WORD_KINDS.sub(
        lambda found: "lightsout" if found[1] else "".join(filter(None, found.groups())), letters
    )


def _words(plain: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+|\d+", plain) if word not in _FILLERS]


def _respelled(words: list[str]) -> list[str]:
    return [word if word in _MEANINGS else [*get_close_matches(word, _MEANINGS, n=1), word][0] for word in words]


def _repeats_a_role(words: list[str]) -> bool:
    roles = [type(_MEANINGS[word]) for word in _respelled(words) if word in _MEANINGS]
    return len(set(roles)) < len(roles)


def _card_of(words: list[str]) -> Card | None:
    parts = {type(_MEANINGS[word]): _MEANINGS[word] for word in words if word in _MEANINGS}
    if len(parts) < len(words):
        return None
    return FACE_NAMED.get("-".join(str(parts[role]) for role in (Kind, Colour, int) if role in parts))


def _unknown(text: str) -> UnknownCardError:
    shown = " ".join(text.split())[:_QUOTED_LENGTH]
    words = _respelled(_words(_plain(shown)))
    meant = _card_of(words)
    known = "-".join(str(_MEANINGS.get(word, word)) for word in words)
    nearest = [meant.name] if meant else get_close_matches(known, FACE_NAMED, n=1, cutoff=0.6)
    if nearest:
        return UnknownCardError(
            'There is no card called "{name}"; did you mean {nearest}?', name=shown, nearest=nearest[0]
        )
    return UnknownCardError(
        'There is no card called "{name}"; names look like thief-red-2, police-blue or lights-out.', name=shown
    )
