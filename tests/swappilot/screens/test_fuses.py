"""Bombs are told by the numbers on them, which real OCR reads."""

import cv2
import numpy as np
import pytest

from solver import Cell
from swappilot.ocr import read_text
from swappilot.screens.fuses import Fuses
from vision import Grid


@pytest.mark.parametrize(("words", "are_fuses"), [("12", True), ("+12", False), ("120", False), ("", False)])
def test_only_a_small_bare_number_is_a_fuse(words, are_fuses):
    window, fuses = np.full((320, 320, 3), 50, np.uint8), Fuses(read_text)
    for at in (40, 200):
        cv2.circle(window, (at, at), 34, (240, 240, 240), -1)
        cv2.putText(
            window, words, (at - 8 * len(words), at + 8), cv2.FONT_HERSHEY_SIMPLEX, 0.75, (0, 0, 0), 2
        )
    looks = {Cell(0, 0): 1, Cell(2, 2): 2}
    assert fuses.read(window, Grid(0, 0, 320, 320, 4, 4), looks) == dict.fromkeys(
        looks if are_fuses else (), 12
    )
    assert (fuses.are_seen, fuses.looks) == (are_fuses, (1, 2) * are_fuses)
