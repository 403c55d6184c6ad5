import cv2
import numpy as np
import pytest

from vision.read import Reader, first_sight
from vision.track.opaque import Opaque

from .scenes import Learned

PAPER = (200, 120, 220)
RAINBOW = np.random.default_rng(0).integers(130, 256, (5, 5, 3), np.uint8)


def middles_hidden_by(row, col, rows, cols, picture):
    learned = Learned(letters="ABCDE")
    frame = learned.grid.crop(learned.game.draw(learned.cells)).copy()

    def survey():
        return first_sight(frame, Reader(learned.palette, 8, 8)).survey

    bare, side = survey(), frame.shape[0] // 8
    covered = frame[round(row * side) :, round(col * side) :][: round(rows * side), : round(cols * side)]
    covered[:] = picture if picture is PAPER else cv2.resize(picture, covered.shape[1::-1])
    after = survey()
    after.things[:] = True
    return set(map(tuple, np.argwhere(Opaque(bare).hidden(after, bare.grounds).middles).tolist()))


@pytest.mark.parametrize(
    ("place", "picture", "hidden"),
    [
        ((2, 2, 1, 1), PAPER, {(2, 2)}),
        ((2.5, 2, 1, 1), PAPER, {(2, 2), (3, 2)}),
        ((2.5, 2.5, 1, 1), PAPER, {(2, 2), (2, 3), (3, 2), (3, 3)}),
        ((7.4, 7.4, 1, 1), PAPER, {(7, 7)}),
        ((2, 2, 1, 2), RAINBOW, {(2, 2), (2, 3)}),
        ((2, 2, 1, 1), RAINBOW, set()),
        ((1.8, 1.8, 0.5, 0.5), PAPER, set()),
    ],
    ids=["a cell", "off the grid", "a crossing", "over the edge", "patterned", "a special", "a badge"],
)
def test_a_cover_hides_the_middles_that_it_reaches(place, picture, hidden):
    assert middles_hidden_by(*place, picture) == hidden
