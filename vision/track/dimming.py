"""Whether the board has been dimmed, as games do when they are not listening."""

import math

from vision.kinds import Light
from vision.read import DIMMEST

_SUDDEN_DROP = 0.86  # Of the brightness of a moment ago. Parts a veil from a slow fade.
_ADAPTING_S = 1.0
_NEW_LIGHT_S = 4.0  # A picture that stays only a little dimmer for this long may be the new light.


class Dimming:
    def __init__(self) -> None:
        self.is_dim = False
        self._usual, self._lit_at = 1.0, -math.inf

    def hides(self, light: Light, is_covered: bool, now: float) -> bool:
        self.is_dim = light.brightness < _SUDDEN_DROP * min(self._usual, 1.0)
        if self.is_dim:
            self._lit_at = now if self._lit_at == -math.inf else self._lit_at
            return light.brightness < DIMMEST or is_covered or now - self._lit_at < _NEW_LIGHT_S
        kept = math.exp(min(self._lit_at - now, 0) / _ADAPTING_S)
        self._usual, self._lit_at = kept * self._usual + (1 - kept) * light.brightness, now
        return light.brightness < DIMMEST
