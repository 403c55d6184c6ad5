"""The light on a board, estimated from its pieces: a dimming, a night light, a tint or a flash."""

from typing import NamedTuple

import numpy as np

from vision.patches import AREA, Floats, Indices, floats, middle_value, squared_distances

_NO_OFFSET = np.zeros((3, 1), np.float32)
_WELL_EXPLAINED = 7  # In levels of a body's colour. Within this, no tint is looked for.
_FAINTEST = 0.3  # As a gain.
_FEWEST_PIECES = 4


class Light(NamedTuple):
    """Each of blue, green and red is seen as gain x colour + offset. Both are shaped (3, 1)."""

    gain: Floats = np.ones((3, 1), np.float32)
    offset: Floats = _NO_OFFSET

    def undone(self, colours: Floats) -> Floats:
        return floats((colours - self.offset) / self.gain)

    @property
    def brightness(self) -> float:
        """Of white's strongest channel, which a veil lowers and a night light leaves."""
        return float((self.gain + self.offset / 255).max())

    @property
    def is_plain(self) -> bool:
        """Whether what is seen in it may be learned."""
        return bool(abs(self.offset).max() < 20 and self.gain.min() > 0.6)


class LightMeter:
    def __init__(self, paint: Floats, openness: Floats, body: Indices) -> None:
        """The pieces' looks: colour times coverage, what is not covered, and the surest pixels."""
        self._paint, self._open = paint, openness
        self._body = np.zeros((len(paint), 1, AREA), np.float32)
        np.put_along_axis(self._body, body[:, None], 1 / body.shape[1], axis=2)

    def measure(self, patches: Floats, backdrop: Floats, last: Light) -> Light:
        if not len(self._paint):
            return last
        light, error = self._refined(patches, backdrop, last, may_tint=False)
        if abs(light.gain - last.gain).max() > 0.08:
            light, error = self._refined(patches, backdrop, light, may_tint=False)
        if error < _WELL_EXPLAINED:
            return light
        # A tint must be proved to begin, but one frame that shakes or explodes does not end it.
        if last.is_plain:
            least_error = min(error / 2, 2 * _WELL_EXPLAINED)
        elif (least_error := error) > 2 * _WELL_EXPLAINED:
            light = last
        for tinted in (last, self._by_spread(patches)):
            for _ in range(2):
                tinted, error = self._refined(patches, backdrop, tinted, may_tint=True)
            if error < least_error:
                light, least_error = tinted, error
            if least_error < _WELL_EXPLAINED / 2:
                break
        return light

    def _by_spread(self, patches: Floats) -> Light:
        """A first guess, as if every look were equally common."""
        body = self._body.mean(axis=0)
        seen, known = (patches * body).sum(axis=2), (self._paint * body).sum(axis=2)
        gain = ((seen.std(axis=0) + 1) / (known.std(axis=0) + 1)).clip(_FAINTEST, 1.3)
        return Light(floats(gain[:, None]), floats((seen.mean(axis=0) - gain * known.mean(axis=0))[:, None]))

    def _refined(
        self, patches: Floats, backdrop: Floats, light: Light, may_tint: bool
    ) -> tuple[Light, float]:
        """With its error, from the patches that are most nearly a look made brighter or dimmer."""
        seen, behind = light.undone(patches), light.undone(backdrop)
        rows, flat_paint = seen.reshape(len(seen), -1), self._paint.reshape(len(self._paint), -1)
        showing = (self._open[:, None] * behind).reshape(len(flat_paint), -1)
        along = rows @ flat_paint.T - np.vecdot(showing, flat_paint)
        painted = np.vecdot(flat_paint, flat_paint) + 1
        gain = (along / painted).clip(0.25, 1.6)
        unexplained = squared_distances(rows, showing) - 2 * gain * along + gain**2 * painted
        standing_out = (seen - behind).reshape(len(seen), -1)
        misfit = unexplained.min(axis=1) / (np.vecdot(standing_out, standing_out) + 1)
        good = np.argsort(misfit)[: len(misfit) * (3 if may_tint else 2) // 4]
        good = good[misfit[good] < 0.3]
        if len(good) < _FEWEST_PIECES:
            return light, np.inf
        best = unexplained.argmin(axis=1)[good]
        now = (patches[good] * self._body[best]).sum(axis=2)
        then = ((self._paint[best] + self._open[best, None] * behind) * self._body[best]).sum(axis=2)
        light = _with_tint(now, then) if may_tint else _without_tint(now, then)
        errors = np.sort(abs(light.undone(now.T) - then.T).max(axis=0))
        is_sound = not may_tint or len(np.unique(best)) >= _FEWEST_PIECES
        return light, float(errors[len(errors) * 3 // 4]) if is_sound else np.inf


def _without_tint(now: Floats, then: Floats) -> Light:
    overall = middle_value(floats(now.sum(axis=1) / (then.sum(axis=1) + 1)))
    # A channel that is dark in a piece says little of the light, and leans to the overall gain.
    gains = middle_value(floats((now * then + 400 * overall) / (then * then + 400)).T)[:, None]
    return Light(floats(gains.clip(0.2, 1.6)))


def _with_tint(now: Floats, then: Floats) -> Light:
    weights = np.ones((len(now), 1), np.float32)
    for _ in range(2):
        mean_now, mean_then = ((each * weights).sum(axis=0) / weights.sum() for each in (now, then))
        spread = (then - mean_then) * weights
        gain = (
            (spread * (now - mean_now)).sum(axis=0) / ((spread * (then - mean_then)).sum(axis=0) + 1)
        ).clip(_FAINTEST, 1.4)
        offset = mean_now - gain * mean_then
        weights = 1 / (
            1 + (abs(now - gain * then - offset).max(axis=1, keepdims=True) / _WELL_EXPLAINED) ** 2
        )
    return Light(floats(gain[:, None]), floats(offset[:, None]))
