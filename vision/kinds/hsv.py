"""Mean HSV, which names a cell's kind.

Means are taken in HSV's cone: the hue is an angle, so that red does not wrap round to blue, and the
saturation is scaled by the value, since a dark pixel's hue is noise.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.kinds.looks import Look
from vision.patches import AREA, Flags, Floats, Indices, floats, lengths

_SHARED_COLOUR = 40  # Kinds that are within this of the nearest share its colour, and only looks part them.
_VALUE_WEIGHT = 0.5  # Glints, stripes and shadows change the value, and leave the hue.


def in_cone(colours: Floats) -> Floats:
    """BGR, shaped (n, 3, AREA), as the two coordinates of hue and saturation, and the value."""
    pixels = cv2.merge([colours[:, 0], colours[:, 1], colours[:, 2]])
    hue, saturation, value = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_BGR2HSV))
    across, up = cv2.polarToCart(saturation * value, hue, angleInDegrees=True)
    return floats(np.stack([across, up, value * _VALUE_WEIGHT], axis=1))


def as_opencv(mean: Floats) -> tuple[int, int, int]:
    """A point of the cone as hue from 0 to 179, and saturation and value from 0 to 255."""
    across, up, value = float(mean[0]), float(mean[1]), max(float(mean[2]) / _VALUE_WEIGHT, 1)
    hue = round(np.degrees(np.arctan2(up, across)) / 2) % 180
    return hue, min(255, round(255 * np.hypot(across, up) / value)), round(value)


def mean_hsv_of(looks: Sequence[Look]) -> Floats:
    """Shaped (3, looks)."""
    return floats([in_cone(look.colours[None])[0] @ look.own_pixels for look in looks]).T


class MeanHsv:
    def __init__(self, looks: Sequence[Look], symbols: Indices) -> None:
        self._own_pixels = np.stack([look.own_pixels for look in looks], axis=1)
        self._means = np.ascontiguousarray(mean_hsv_of(looks))
        self._same_kind = floats(symbols[:, None] == symbols)

    def named(self, patches: Floats) -> Flags:
        """For each patch and look, whether the patch's mean HSV names that look's kind."""
        means = (in_cone(patches).reshape(-1, AREA) @ self._own_pixels).reshape(len(patches), 3, -1)
        apart = lengths(means - self._means)
        is_near = apart < apart.min(axis=1, keepdims=True) + _SHARED_COLOUR
        return np.asarray(floats(is_near) @ self._same_kind > 0)
