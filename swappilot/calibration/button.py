"""The buttons that the user teaches, such as "play again": teaching one, and recognising it."""

import base64
import binascii

import cv2
import numpy as np

import vision
from capture import Frame, Rect
from swappilot.errors import BadInputError
from swappilot.profiles import LONGEST_BUTTON_NAME, PLAY_AGAIN, Box, Button, Ending, Profile
from swappilot.words import printable
from vision import Image

_PICTURE_WIDTH_PX = 96
_LEAST_SIDE_PX = 12
# A box with less contrast than this would match any plain patch.
_LEAST_CONTRAST = 8
# It is looked for this far round its taught place, in its own heights. Farther off, its like may cost money.
_LEEWAY = 1.0
# A button of the same shape with other words on it differs by far more than this in its worst patch.
_PATCH_PX, _MOST_DIFFERENCE = 5, 40


def with_button(
    profile: Profile, frame: Frame, box: Box, name: str = PLAY_AGAIN, means: Ending | None = None
) -> Profile:
    """`box` is the button in a frame of the profile's window. It replaces any of its name."""
    name = name.strip()
    if not 0 < len(name) <= LONGEST_BUTTON_NAME:
        raise BadInputError(f'a button needs a name of 1 to {LONGEST_BUTTON_NAME} letters, such as "next".')
    if profile.window is None and frame.window is None:
        raise BadInputError(
            "this profile has no window yet. Calibrate it on the game, then teach the button."
        )
    if frame.area.intersection(Rect(frame.area.left + box[0], frame.area.top + box[1], *box[2:])) is None:
        raise BadInputError("that box is outside the game's window. Put it round the button.")
    left, top, width, height = max(0, box[0]), max(0, box[1]), box[2], box[3]
    picture = frame.image[top : top + height, left : left + width, :3]
    if min(picture.shape[:2]) < _LEAST_SIDE_PX or picture.std(axis=(0, 1)).max() < _LEAST_CONTRAST:
        raise BadInputError("that box is too small or too plain to recognise. Put it round the whole button.")
    png = cv2.imencode(".png", _scaled(picture, min(1.0, _PICTURE_WIDTH_PX / max(picture.shape[:2]))))[1]
    button = Button(
        name=name,
        means=means,
        region=(left, top, picture.shape[1], picture.shape[0]),
        window_size=(frame.area.width, frame.area.height),
        picture=base64.b64encode(png.tobytes()).decode(),
    )
    return profile.changed(buttons=(*(each for each in profile.buttons if each.name != name), button))


class ButtonFinder:
    def __init__(self, button: Button) -> None:
        self.button = button
        try:
            picture = vision.decode_image(base64.b64decode(button.picture), "the button's picture")
        except (binascii.Error, vision.ImageError):
            raise BadInputError(
                f'the picture of "{printable(button.name)}" is damaged. Teach the button again.'
            ) from None
        self._picture = np.ascontiguousarray(picture[..., :3])

    def find(self, frame: Frame) -> Rect | None:
        """The button on the screen, given a frame of the whole window."""
        size = np.array([frame.area.width, frame.area.height])
        taught_size = np.array(self.button.window_size) if all(self.button.window_size) else size
        # A window that grows one way only keeps its game's size, and gains a bar or margins.
        scales = dict.fromkeys([float((size / taught_size).min()), float(size[1] / taught_size[1]), 1.0])
        return next(
            filter(None, (self._at_scale(frame, scale, size - scale * taught_size) for scale in scales)), None
        )

    def _at_scale(self, frame: Frame, scale: float, spare: np.ndarray) -> Rect | None:
        left, top, width, height = (round(side * scale) for side in self.button.region)
        leeway, (across, down) = round(_LEEWAY * height), spare.round().astype(int).tolist()
        left, top = left + min(across, 0) - leeway, top + min(down, 0) - leeway
        right, bottom = left + width + abs(across) + 2 * leeway, top + height + abs(down) + 2 * leeway
        left, top = max(left, 0), max(top, 0)
        seen = np.ascontiguousarray(frame.image[top : max(bottom, 0), left : max(right, 0), :3])
        if not (0 < height <= seen.shape[0] and 0 < width <= seen.shape[1]):
            return None
        # Placed at full size, since half a pixel of the small picture would blur the comparison.
        full = cv2.resize(self._picture, (width, height), interpolation=cv2.INTER_CUBIC)
        grey_seen, grey_full = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (seen, full))
        x, y = cv2.minMaxLoc(cv2.matchTemplate(grey_seen, grey_full, cv2.TM_SQDIFF))[2]
        found = cv2.resize(
            seen[y : y + height, x : x + width], self._picture.shape[1::-1], interpolation=cv2.INTER_AREA
        )
        worst = cv2.blur(cv2.absdiff(found, self._picture), (_PATCH_PX, _PATCH_PX)).max()
        return (
            Rect(frame.area.left + left + x, frame.area.top + top + y, width, height)
            if worst <= _MOST_DIFFERENCE
            else None
        )


def _scaled(image: Image, factor: float) -> Image:
    return np.asarray(cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), np.uint8)
