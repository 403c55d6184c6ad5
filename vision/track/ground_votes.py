"""The odds that a ground is a target, from the model and from the grounds that play has labelled."""

from dataclasses import dataclass

import numpy as np

from vision.patches import RADIUS, Floats, dots, floats, opponent, weighted_distances

PROOFS = 3
"""So many cells that have worn, or outlasted a match, are no accident."""
NEARLY_ALL = 0.85
_LIKE = 24.0  # As a distance: the reach of a vote.
_SHARE, _BIAS = 0.6, 0.3  # Of the model's log odds, and beside them. It mostly errs by missing.
_NO_VOTES = 0.1
_PLAIN_BY = 1.5  # How far under the model's threshold a typical plain ground is put.
_OUTER = np.flatnonzero(RADIUS > 0.33)
_LIKE_PIXEL, _ANY_PIXEL = 22.0, 0.05  # The reach of a pixel's vote, and the likeness of one that has none.
_PIXELS_SAY = 4.0  # A cell's pixels are worth so many that are independent.
_UNLIKE_ANY = 0.8  # As log odds. Targets are all alike, where a backdrop shows through plain ground.
_MOST_EXAMPLES = 32  # Of each label, for the pixels' vote.


@dataclass
class Ground:
    patch: Floats
    bare: Floats
    """Each pixel's weight: none under a piece."""
    log_odds: float
    """The model's."""
    kind: int
    """Of the piece that was on it."""
    colour: Floats
    vote: float = 0
    """For its being a target, or against."""
    counted: float = 0
    """What the game's counter says of it, as log odds."""
    worn_by: int | None = None
    """The number of the match that it gave way to, if one did."""


def apart(first: list[Ground], second: list[Ground]) -> Floats:
    return weighted_distances(*_stacked(first), *_stacked(second))


def odds_of(grounds: list[Ground], voters: list[Ground]) -> Floats:
    """As log odds."""
    own = floats([each.log_odds for each in grounds])
    if not voters:
        return floats(_SHARE * own + _BIAS)
    votes, said = floats([(each.vote, each.log_odds) for each in voters]).T
    against, likeness = (-votes).clip(0, 1), np.exp(-((apart(grounds, voters) / _LIKE) ** 4))
    # The model may take all of a game's plain ground for targets.
    offset = max(0, against @ (said + _PLAIN_BY) / (against.sum() + 1))
    if votes.max() <= 0 and np.count_nonzero(against == 1) >= PROOFS:
        # While none has worn, a target must be likelier than nearly all that has proved plain.
        offset = max(offset, np.quantile(said[against == 1], NEARLY_ALL) + _PLAIN_BY)
    lead = (likeness @ votes.clip(0) + _NO_VOTES) / (likeness @ (-votes).clip(0) + _NO_VOTES)
    return floats(_SHARE * (own - offset) + _BIAS + np.log(lead) + _by_pixels(grounds, voters))


def _by_pixels(grounds: list[Ground], voters: list[Ground]) -> Floats | float:
    """Naive Bayes. A cloud behind a cell, or a line along it, spoils only the pixels that it lies in."""
    # What was only laid bare may be a second layer.
    worn, plain = ([each for each in voters if sign * each.vote >= 1][-_MOST_EXAMPLES:] for sign in (1, -1))
    if not (worn and plain):
        return 0
    patches, bare = (each[..., _OUTER] for each in _stacked(grounds))
    (if_worn, seen_worn), (if_plain, seen_plain) = (_densities(patches, each) for each in (worn, plain))
    weights = bare * np.minimum(seen_worn, seen_plain).clip(max=1)
    leads = np.vecdot(weights, np.log((if_worn + _ANY_PIXEL) / (if_plain + _ANY_PIXEL)))
    trust = len(worn) / (len(worn) + PROOFS - 1)
    return floats(trust * (_PIXELS_SAY * leads / (weights.sum(axis=1) + 1) - _UNLIKE_ANY))


def _densities(patches: Floats, examples: list[Ground]) -> tuple[Floats, Floats]:
    """How usual each outer pixel is among the examples, and how many of those have shown it."""
    theirs, weights = (each[..., _OUTER] for each in _stacked(examples))
    changes, shown = opponent(patches)[:, None] - opponent(theirs), weights.sum(axis=0)
    likeness = np.exp(dots(changes, changes) / np.float32(-2 * _LIKE_PIXEL**2))
    return floats((likeness * weights).sum(axis=1) / (shown + 1e-3)), shown


def _stacked(grounds: list[Ground]) -> tuple[Floats, Floats]:
    return floats([each.patch for each in grounds]), floats([each.bare for each in grounds])
