"""Tidy still tables, for tests that read pictures."""

from functools import cache

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.art import deck_faces
from tablesim.stills import optics, paint, surfaces
from tablesim.stills.table import Table, polygon
from vision.cards import crop

THEFT = ["diamond-red-1", "thief-green-2", "fingerprints-blue-3", "police-red", "back"]
FALSE_ALARM = ["diamond-red-1", "thief-red-2", "fingerprints-blue-3", "police-green"]


@cache
def our_faces(shape=Shape.RECTANGLE):
    return deck_faces(200, shape=shape)


def squared(faces, shape):
    """Each oblong face squeezed into a square, or its picture on a white disc."""

    def printed(face):
        if shape is Shape.RECTANGLE:
            return np.dstack([cv2.resize(face[..., :3], (200, 200)), crop.stencil(shape, 200, 200)])
        paper, top = np.full((200, 200, 3), 245, np.uint8), (len(face) - 230) // 2
        paper[25:175, 55:145] = cv2.resize(face[top : top + 230, 31:169, :3], (90, 150), interpolation=cv2.INTER_AREA)
        return np.dstack([paper, crop.stencil(shape, 200, 200)])

    return {label: printed(face) for label, face in faces.items()}


def laid_out(
    rows,
    faces=None,
    *,
    card_px=90,
    tilt_deg=0,
    turn_deg=0,
    spin_deg=0,
    step=1.5,
    top=surfaces.wood,
    size_px=(1280, 720),
):
    """A picture of these rows of cards, `step` card widths apart, and the truth about each card.

    `turn_deg` turns the whole layout, and `spin_deg` turns each card that much further than the one before.
    """
    rng, faces = np.random.default_rng(1), faces or our_faces()
    table = Table(rng, size_px, card_px, tilt_deg, top(rng, 640, 640))
    for y, row in enumerate(rows):
        for x, label in enumerate(row):
            aspect = 1 if faces[label].shape[2] == 4 else 1.55
            place = np.array([(x - (len(rows[0]) - 1) / 2) * step, (y - (len(rows) - 1) / 2) * (aspect + 0.3)])
            turn, spin = np.radians([turn_deg, spin_deg * (y * len(rows[0]) + x)])
            table.lay_card(label, faces[label], table.outline(paint.turned(place, turn), turn + spin, aspect))
    return optics.filmed(rng, optics.lit(rng, table.image, 0.3), 0.3), table.cards()


def matched(cards, outlines):
    """For each true card, the position of the outline that fits it closely, or None."""
    edges = [polygon(card.corners, card.shape) for card in cards]
    fits = [[at for at, o in enumerate(outlines) if crop.overlap(o.polygon, edge) > 0.75] for edge in edges]
    return [found[0] if found else None for found in fits]


def blanked_by_glare(image, card):
    return cv2.fillConvexPoly(image, np.int32(polygon(card.corners, card.shape).round()), (255, 255, 255))
