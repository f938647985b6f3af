"""The names in a pasted class list: typed in a message, or copied from a document or a spreadsheet."""

import csv
import re

from redhanded.club.errors import ClubError
from redhanded.club.names import checked_name, look, name_key, tidied

# A whole school year. The page's limit on a request is reached at about this many, too.
MAX_NAMES = 1000
_LIST_MARK = re.compile(r"^(\d+\s*[.):]\s*|\d+\s+(-\s+)?|[-*•·–—]\s*)(?=\D)")
_NAME_HEADING = re.compile(
    r"((first|last|given|family|full|sur|student|pupil|player)?names?|students?|pupils?|players?|child(ren)?"
    r"|(pre)?nume(le)?((si)?prenume(le)?)?(elev(ului)?)?|elevi?|jucatori?)"
)
_FIRST_NAME = ("first", "given", "prenume")

Row = list[str]


def names_in(text: str) -> list[str]:
    """Each name once, in order. One line is a list of names; of several lines, each is one child."""
    rows = _rows(text)
    children = _under_a_heading(rows)
    names: dict[str, str] = {}
    for words in _without_a_heading(rows) if children is None else children:
        if any(map(_has_letters, words)):
            name = checked_name(" ".join(words).replace(",", " "))
            names.setdefault(name_key(name), name)
    if not names:
        raise ClubError("There are no names in that text.")
    if len(names) > MAX_NAMES:
        raise ClubError("A class list can have at most {limit} names.", limit=MAX_NAMES)
    return list(names.values())


def _rows(text: str) -> list[Row]:
    """Without empty lines, titles that end in a colon, and the numbers or bullets of a list."""
    lines = [f"{line}\n" for line in text.lstrip("\ufeff").splitlines() if not line.rstrip().endswith(":")]
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = [list(map(tidied, row)) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    except csv.Error:
        raise ClubError("That text is not a list of names.") from None
    return [[_LIST_MARK.sub("", row[0]), *row[1:]] for row in rows if any(map(_has_letters, row))]


def _under_a_heading(rows: list[Row]) -> list[Row] | None:
    """The columns that hold names, the first name first. What stands above the heading is a title."""
    for at, heading in enumerate(rows):
        if columns := [column for column, cell in enumerate(heading) if _is_heading(cell)]:
            columns.sort(key=lambda column: not look(heading[column]).startswith(_FIRST_NAME))
            below = ([row[column] for column in columns if column < len(row)] for row in rows[at + 1 :])
            return [words for words in below if not any(map(_is_heading, words))]
    return None


def _without_a_heading(rows: list[Row]) -> list[Row]:
    if len(rows) == 1:
        return [[cell] for cell in rows[0]]
    children = [_name_cells(row) for row in rows]
    if crowded := next((words for words in children if len(words) > 2), None):
        raise ClubError(
            '"{line}" may be one child or several: put each child on a line of their own, or add a heading "Name".',
            line=", ".join(crowded)[:60],
        )
    return children


def _name_cells(row: Row) -> Row:
    """Beside a name, a cell with a digit or an @ is a class, a date or an address."""
    words = list(filter(_has_letters, row))
    return words if len(words) == 1 else [cell for cell in words if not re.search(r"[\d@]", cell)]


def _is_heading(cell: str) -> bool:
    return _NAME_HEADING.fullmatch(look(cell)) is not None


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
