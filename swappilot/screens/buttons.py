"""Finding a taught button, on the screen that it was taught on and on no other."""

import base64
import binascii
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

import vision
from capture import Rect
from swappilot.errors import BadInputError
from swappilot.profiles import Button, Line
from swappilot.screens.likeness import CAPTION_REACH, Layout, difference
from swappilot.screens.screen import Screen, box_of, headlines, lines_in, middle, padded, part_of
from swappilot.screens.vocabulary import letters
from swappilot.words import printable, tr
from vision import Image

# It is looked for this far round its taught place, in its own heights.
_LEEWAY = 1.5
# A button that is dimmed, or has gained an icon, differs by far more than this in its worst patch.
_PATCH_PX, _MOST_DIFFERENCE = 5, 40
# Of its height, at the sides and above and below. A box is drawn loosely, and its rim shows the backdrop.
_RIM = 0.4, 0.25


class Sighting(NamedTuple):
    """Something that looks like a taught button, in the window's pixels."""

    button: Button
    place: Rect
    dialog: Rect
    """Where a change could make it another screen."""
    objection: str | None
    """The words by which this is another screen."""

    @property
    def may_be_pressed(self) -> bool:
        return self.objection is None and bool(self.button.screen)


def panel_round(button: Rect, screen: Screen) -> Rect:
    """The dialog that holds the button and the screen's largest words."""
    own = lines_in(button, screen.lines)
    titles = headlines([line for line in screen.lines if line not in own])
    return screen.paper_under(button, box_of(titles[0])) if titles else screen.area


def has_small_print(button: Rect, screen: Screen) -> bool:
    """On the button, or just over or under it."""
    round_it = padded(button, 0, CAPTION_REACH * button.height).intersection(panel_round(button, screen))
    return bool(screen.small_print(round_it or button, button.height / 2))


def sight_button(button: Button, screen: Screen) -> Sighting | None:
    """A button from before screens were kept is found by its picture alone."""
    picture, own = _picture_of(button), lines_in(Rect(*button.region), button.screen)
    sightings = []
    for scale, reach in _reaches(button, screen):
        places = (
            _by_words(button, own[0], scale, screen) if own else _by_picture(button, scale, reach, screen)
        )
        for place in places:
            if reach.intersection(place) == place and _looks_as_taught(button, picture, place, screen):
                panel = panel_round(place, screen)
                objection = _objection(button, place, panel, screen)
                sightings.append(Sighting(button, place, padded(panel, 0, place.height), objection))
    return min(sightings, key=lambda each: each.objection is not None, default=None)


def _objection(button: Button, place: Rect, panel: Rect, screen: Screen) -> str | None:
    if not (button.screen and button.panel):
        return None
    if not button.has_small_print and has_small_print(place, screen):
        return tr("small print")
    region = Rect(*button.region)
    lines = [
        Line(line.words, *_carried(box_of(line), region, place), line.has_icon) for line in button.screen
    ]
    taught = Layout(lines, place, _carried(Rect(*button.panel), region, place))
    # The paper may be found smaller than it is, and must not then turn a part of the dialog into backdrop.
    widest = max(panel, taught.panel, key=lambda each: each.width * each.height)
    return difference(taught, Layout(screen.lines, place, taught.panel if panel == screen.area else widest))


def _carried(box: Rect, origin: Rect, to: Rect) -> Rect:
    """Where `box` goes when `origin` is moved and scaled to `to`."""
    scale = to.width / origin.width
    left, top = to.left + (box.left - origin.left) * scale, to.top + (box.top - origin.top) * scale
    return Rect(round(left), round(top), round(box.width * scale), round(box.height * scale))


def _picture_of(button: Button) -> Image:
    try:
        picture = vision.decode_image(base64.b64decode(button.picture), "the button's picture")
    except (binascii.Error, vision.ImageError):
        raise BadInputError(
            f'the picture of "{printable(button.name)}" is damaged. Teach the button again.'
        ) from None
    return np.ascontiguousarray(picture[..., :3])


def _reaches(button: Button, screen: Screen) -> Iterator[tuple[float, Rect]]:
    """Each scale that the game may now have, with the part of the window where the button then is."""
    size = np.array(screen.area[2:])
    taught_size = np.array(button.window_size) if all(button.window_size) else size
    # A window that grows one way only keeps its game's size, and gains a bar or margins.
    for scale in dict.fromkeys([float((size / taught_size).min()), float(size[1] / taught_size[1]), 1.0]):
        left, top, width, height = (round(side * scale) for side in button.region)
        across, down = (size - scale * taught_size).round().astype(int).tolist()
        span = Rect(left + min(across, 0), top + min(down, 0), width + abs(across), height + abs(down))
        if reach := padded(span, _LEEWAY * height).intersection(screen.area):
            yield scale, reach


def _by_words(button: Button, first: Line, scale: float, screen: Screen) -> Iterator[Rect]:
    (x, y), (left, top, width, height) = middle(first), button.region
    for line in screen.lines:
        if letters(line.words) == letters(first.words):
            across, down = middle(line)
            corner = round(across + (left - x) * scale), round(down + (top - y) * scale)
            yield Rect(*corner, max(1, round(width * scale)), max(1, round(height * scale)))


def _by_picture(button: Button, scale: float, reach: Rect, screen: Screen) -> Iterator[Rect]:
    width, height = (round(side * scale) for side in button.region[2:])
    if 0 < height <= reach.height and 0 < width <= reach.width:
        # Placed at full size, since half a pixel of the small picture would blur the comparison.
        full = cv2.resize(_picture_of(button), (width, height), interpolation=cv2.INTER_CUBIC)
        face = _face(Rect(0, 0, width, height))
        costs = cv2.matchTemplate(part_of(screen.image, reach), part_of(full, face), cv2.TM_SQDIFF)
        x, y = cv2.minMaxLoc(costs)[2]
        yield Rect(reach.left + x - face.left, reach.top + y - face.top, width, height)


def _face(box: Rect) -> Rect:
    side = min(box.width, box.height)
    return padded(box, -min(_RIM[0] * side, _RIM[1] * box.width), -_RIM[1] * side)


def _looks_as_taught(button: Button, picture: Image, place: Rect, screen: Screen) -> bool:
    """Its words have been read, so only their ground is compared: they may be set anew, or hold a number."""
    whole = Rect(0, 0, picture.shape[1], picture.shape[0])
    found = cv2.resize(part_of(screen.image, place), whole[2:], interpolation=cv2.INTER_AREA)
    differences = cv2.blur(cv2.absdiff(found, picture), (_PATCH_PX, _PATCH_PX))
    for box, lines in ((Rect(*button.region), button.screen), (place, screen.lines if button.screen else ())):
        for line in lines_in(box, lines):
            text = padded(_carried(box_of(line), box, whole), math.ceil(_PATCH_PX / 2))
            part_of(differences, text)[:] = 0
    grounds = (np.median(part_of(each, _face(whole)), axis=(0, 1)) for each in (found, picture))
    return bool(
        max(part_of(differences, _face(whole)).max(), np.ptp([*grounds], axis=0).max()) <= _MOST_DIFFERENCE
    )
