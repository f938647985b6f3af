"""Tidy still tables, for tests that read pictures."""

from functools import cache

import numpy as np

from tablesim.art import deck_faces
from tablesim.stills import optics, paint, surfaces
from tablesim.stills.table import Table
from vision.cards import crop

THEFT = ["diamond-red-1", "thief-green-2", "fingerprints-blue-3", "police-red", "back"]
FALSE_ALARM = ["diamond-red-1", "thief-red-2", "fingerprints-blue-3", "police-green"]


@cache
def our_faces():
    return deck_faces(200)


def laid_out(rows, faces=None, *, card_px=90, tilt_deg=0, turn_deg=0, step=1.5, top=surfaces.wood, size_px=(1280, 720)):
    """A picture of these rows of cards, `step` card widths apart, and the truth about each card."""
    rng, faces = np.random.default_rng(1), faces or our_faces()
    table = Table(rng, size_px, card_px, tilt_deg, top(rng, 640, 640))
    for y, row in enumerate(rows):
        for x, label in enumerate(row):
            place = np.array([(x - (len(rows[0]) - 1) / 2) * step, (y - (len(rows) - 1) / 2) * 1.85])
            turn = np.radians(turn_deg)
            table.lay_card(label, faces[label], table.outline(paint.turned(place, turn), turn, 1.55))
    return optics.filmed(rng, optics.lit(rng, table.image, 0.3), 0.3), table.cards()


def matched(cards, outlines):
    """For each true card, the position of the outline that fits it closely, or None."""
    fits = [[at for at, o in enumerate(outlines) if crop.overlap(o.corners, card.corners) > 0.75] for card in cards]
    return [found[0] if found else None for found in fits]
