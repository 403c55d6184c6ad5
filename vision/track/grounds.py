"""Which cells have a target under them, estimated over time from what shows round the pieces that pass.

Each cell is a hidden Markov chain of two states: a target wears away, and plain ground stays.
"""

from collections.abc import Iterable

import numpy as np

from solver import Cell
from vision.kinds import Content, Guess, Palette
from vision.patches import Flags, Floats, lengths, sizes
from vision.read import MATERIAL, OTHER_GROUND, Survey

# As log odds. The model errs alike in two frames, so each counts for a share; and it mostly errs by missing.
_SHARE, _BIAS, _KNOWN_COLOUR = 0.6, 0.5, 1.5
# The chance that a target has gone: from a cell that was matched or has changed colour, and from any other.
_WORN, _WORN_UNSEEN, _SPREAD = 0.5, 0.05, 0.01
_SUREST = 0.01


class Grounds:
    def __init__(self, first: Survey) -> None:
        self._chances = np.where(first.targets, 0.8, 0.3).ravel()
        self._patches, self._colours = first.patches.copy(), first.grounds.copy()
        self._matched = np.zeros(first.targets.shape, bool)

    @property
    def targets(self) -> Flags:
        return np.asarray(self._chances > 0.5).reshape(self._matched.shape)

    def note_match(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._matched[cell] = True

    def unseen(self, survey: Survey) -> Flags:
        """The pieces whose cells have not been observed as they are now."""
        return survey.pieces & (sizes(survey.patches - self._patches) >= MATERIAL).reshape(
            self._matched.shape
        )

    def observe(self, guess: Guess, survey: Survey, cells: Flags, palette: Palette) -> None:
        self._patches[cells.ravel()] = survey.patches[cells.ravel()]
        at = (cells & np.isin(guess.contents, (Content.PIECE, Content.EMPTY))).ravel()
        has_changed = lengths(survey.grounds - self._colours)[:, 0] > OTHER_GROUND / 2
        worn = np.where(has_changed | self._matched.ravel(), _WORN, _WORN_UNSEEN)
        expected = self._chances * (1 - worn) + (1 - self._chances) * _SPREAD
        evidence = _log_odds(guess.target_chances.ravel()) + _BIAS
        evidence += _KNOWN_COLOUR * palette.marks_a_target(survey.grounds)
        self._chances[at] = 1 / (1 + np.exp(-_log_odds(expected) - _SHARE * evidence))[at]
        self._colours[at] = survey.grounds[at]
        self._matched.ravel()[at] = False


def _log_odds(chances: Floats) -> Floats:
    chances = chances.clip(_SUREST, 1 - _SUREST)
    return np.asarray(np.log(chances / (1 - chances)))
