"""The "play again" button: teaching it, and recognising it."""

import base64
import binascii

import cv2
import numpy as np

import vision
from capture import CaptureError, Frame, FrameSource, Rect
from swappilot.errors import BadInputError
from swappilot.profiles import AgainButton, Box, Profile
from vision import Grid, Image

_PICTURE_WIDTH_PX = 96
_LEAST_SIDE_PX = 12
# A box with less contrast than this would match any plain patch.
_LEAST_CONTRAST = 8
# It is looked for this far round its taught place, in its own heights.
_LEEWAY = 1.0
# A button of the same shape with other words on it differs by far more than this in its worst patch.
_PATCH_PX, _MOST_DIFFERENCE = 5, 40


def with_again_button(profile: Profile, frame: Frame, box: Box) -> Profile:
    """`frame` shows the profile's window after a round, and `box` is the button in its pixels."""
    if profile.window is None or profile.board.region is None:
        raise BadInputError(
            "this profile has no window yet. Calibrate it on the game, then teach the button."
        )
    if profile.window.size != (frame.area.width, frame.area.height):
        raise BadInputError("the window's size has changed. Calibrate again, then teach the button.")
    if frame.area.intersection(Rect(frame.area.left + box[0], frame.area.top + box[1], *box[2:])) is None:
        raise BadInputError("that box is outside the game's window. Put it round the button.")
    left, top, width, height = max(0, box[0]), max(0, box[1]), box[2], box[3]
    picture = frame.image[top : top + height, left : left + width, :3]
    if min(picture.shape[:2]) < _LEAST_SIDE_PX or picture.std(axis=(0, 1)).max() < _LEAST_CONTRAST:
        raise BadInputError("that box is too small or too plain to recognise. Put it round the whole button.")
    png = cv2.imencode(".png", _scaled(picture, min(1.0, _PICTURE_WIDTH_PX / max(picture.shape[:2]))))[1]
    button = AgainButton(
        region=(left, top, picture.shape[1], picture.shape[0]),
        board_region=profile.board.region,
        picture=base64.b64encode(png.tobytes()).decode(),
    )
    return profile.changed(again_button=button)


class ButtonFinder:
    def __init__(self, button: AgainButton, screen: FrameSource) -> None:
        self._button, self._screen = button, screen
        try:
            picture = vision.decode_image(base64.b64decode(button.picture), "the button's picture")
        except (binascii.Error, vision.ImageError):
            raise BadInputError('the picture of "play again" is damaged. Teach the button again.') from None
        self._picture = np.ascontiguousarray(picture[..., :3])

    def find(self, board: Grid) -> Rect | None:
        """The button on the screen, given where the board was on it."""
        taught, taught_board = Rect(*self._button.region), Rect(*self._button.board_region)
        scale = board.width / taught_board.width
        leeway = round(_LEEWAY * taught.height * scale)
        width, height = round(taught.width * scale), round(taught.height * scale)
        area = Rect(
            board.left + round((taught.left - taught_board.left) * scale) - leeway,
            board.top + round((taught.top - taught_board.top) * scale) - leeway,
            width + 2 * leeway,
            height + 2 * leeway,
        )
        try:
            seen = np.ascontiguousarray(self._screen.grab(area)[..., :3])
        except CaptureError:
            return None
        # Placed at full size, since half a pixel of the small picture would blur the comparison.
        full = cv2.resize(self._picture, (width, height), interpolation=cv2.INTER_CUBIC)
        grey_seen, grey_full = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (seen, full))
        x, y = cv2.minMaxLoc(cv2.matchTemplate(grey_seen, grey_full, cv2.TM_SQDIFF))[2]
        found = cv2.resize(
            seen[y : y + height, x : x + width], self._picture.shape[1::-1], interpolation=cv2.INTER_AREA
        )
        worst = cv2.blur(cv2.absdiff(found, self._picture), (_PATCH_PX, _PATCH_PX)).max()
        return Rect(area.left + x, area.top + y, width, height) if worst <= _MOST_DIFFERENCE else None


def _scaled(image: Image, factor: float) -> Image:
    return np.asarray(cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), np.uint8)
