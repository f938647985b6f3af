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

Row = list[str]


def names_in(text: str) -> list[str]:
    """Each name once, in order. One line is a list of names; of several lines, each is one child."""
    lines = [line for line in text.splitlines() if any(map(str.isalpha, line)) and not line.rstrip().endswith(":")]
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    rows = [_cells(line, delimiter) for line in lines]
    if len(rows) == 1:
        rows = [[cell] for cell in rows[0]]
    names: dict[str, str] = {}
    for row in _name_columns(rows):
        if words := [cell for cell in row if _may_be_a_name(cell, alone=len(row) == 1)]:
            name = checked_name(" ".join(words).replace(",", " "))
            names.setdefault(name_key(name), name)
    if not names:
        raise ClubError("There are no names in that text.")
    if len(names) > MAX_NAMES:
        raise ClubError("A class list can have at most {limit} names.", limit=MAX_NAMES)
    return list(names.values())


def _cells(line: str, delimiter: str) -> Row:
    try:
        cells = next(csv.reader([line.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise ClubError("That text is not a list of names.") from None
    return [_LIST_MARK.sub("", tidied(cell)) if at == 0 else tidied(cell) for at, cell in enumerate(cells)]


def _name_columns(rows: list[Row]) -> list[Row]:
    """Under a heading, only the columns that hold names. What stands above it is a title."""
    for at, row in enumerate(rows):
        if columns := [column for column, cell in enumerate(row) if _is_heading(cell)]:
            below = ([cell for column, cell in enumerate(each) if column in columns] for each in rows[at + 1 :])
            return [each for each in below if not any(map(_is_heading, each))]
    for row in rows:
        if sum(_may_be_a_name(cell, alone=False) for cell in row) > 2:
            raise ClubError(
                '"{line}" may be one child or several: put each child on a line of their own, or add a heading "Name".',
                line=", ".join(row)[:60],
            )
    return rows


def _is_heading(cell: str) -> bool:
    return _NAME_HEADING.fullmatch(look(cell).replace("_", "")) is not None


def _may_be_a_name(cell: str, *, alone: bool) -> bool:
    """Beside a name, a cell with a digit is a number, a class or a date."""
    return any(map(str.isalpha, cell)) and "@" not in cell and (alone or not any(map(str.isdigit, cell)))
