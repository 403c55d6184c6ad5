"""Kinds by their hues alone."""

import cv2
import numpy as np

from vision import Palette
from vision.kinds import Look, with_kind
from vision.patches import cut_patches
from vision.read.hues import Hues

COLOURS = (40, 40, 230), (40, 150, 250), (60, 200, 50), (200, 50, 170)  # Red, orange, green and purple.


def patch(colour, *, is_caged=False):
    picture = cv2.circle(np.full((60, 60, 3), 40, np.uint8), (30, 30), 24, colour, -1)
    for ends in [((0, 0), (60, 60)), ((0, 60), (60, 0))] * is_caged:
        cv2.line(picture, *ends, (110, 110, 110), 9)
    return cut_patches(picture, 1, 1)[0]


def hues():
    palette = Palette(())
    for colour in COLOURS:
        palette = with_kind(palette, [Look.lifted(patch(colour))])
    return Hues(palette)


def test_pieces_behind_bars_are_named():
    hued = hues().of(np.array([patch(colour, is_caged=True) for colour in COLOURS]))
    assert (hued.nearest.tolist(), hued.fits.all(), hued.is_foreign.any()) == ([0, 1, 2, 3], True, False)


def test_a_grey_thing_has_no_kind_and_a_blue_one_is_foreign():
    hued = hues().of(np.array([patch((150, 150, 150)), patch((240, 150, 30))]))
    assert (hued.nearest[0], hued.fits[1], hued.is_foreign.tolist()) == (-1, False, [False, True])
