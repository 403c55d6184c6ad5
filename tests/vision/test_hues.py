"""Kinds by their hues alone, and through ice."""

import cv2
import numpy as np

from vision import Palette
from vision.kinds import Look, with_kind
from vision.patches import cut_patches
from vision.read.dressed import Dressed
from vision.read.hues import Hues

from .scenes import Learned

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


def test_a_piece_shows_through_ice_and_another_thing_does_not():
    learned = Learned("glyphs")
    patches = cut_patches(learned.grid.crop(learned.image), 8, 8)[:8]
    iced = 0.45 * patches + 0.55 * np.float32([250, 225, 180])[:, None]
    kinds = Dressed(learned.palette).under_a_glaze(
        np.concatenate([iced, [patch((90, 90, 90), is_caged=True)]])
    )
    assert (
        "".join(learned.palette.kinds[each].letter for each in kinds[:8])
        == learned.expected(learned.cells)[0]
    )
    assert kinds[8] == -1
