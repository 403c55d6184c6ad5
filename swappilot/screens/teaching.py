"""Teaching a button: which ones a screen has, which may be taught, and keeping one with its screen."""

import base64
from typing import NamedTuple

import cv2

from capture import Rect
from swappilot.errors import BadInputError
from swappilot.profiles import LONGEST_BUTTON_NAME, Box, Button, Mark, Profile, unused_button_name
from swappilot.screens import vocabulary as words
from swappilot.screens.buttons import has_small_print, panel_round, sight_button
from swappilot.screens.screen import Screen, box_of, lines_in, middle, padded, part_of, words_of
from swappilot.words import short, tr
from vision import Image

_PICTURE_WIDTH_PX = 96
_THUMBNAIL_PX = 280  # Its longer side. That is about 5 kB of a profile, which may have 1 MB.
_LEAST_SIDE_PX = 12
# A box with less contrast than this would match any plain patch.
_LEAST_CONTRAST = 8


class Candidate(NamedTuple):
    """A button that the user may choose."""

    name: str
    box: Rect
    means: Mark | None = None


def candidates_on(screen: Screen) -> list[Candidate]:
    """Those with words and no price, the likeliest to lead to the next round first."""
    faces = dict.fromkeys(filter(None, (screen.face_under(line) for line in screen.lines)))
    found = [
        Candidate(words_of(lines_in(face, screen.lines)), face)
        for face in faces
        if not price_on(face, screen)
    ]
    named = [each for each in found if words.letters(each.name) and len(each.name) <= LONGEST_BUTTON_NAME]
    return sorted(named, key=lambda each: not words.leads_on(each.name))


def price_on(box: Rect, screen: Screen) -> str | None:
    """The button's words, if they name a price or a purchase. Its whole face counts, however it is boxed."""
    own = [
        line for line in screen.lines if padded(box, -1).intersection(padded(box_of(line), -line.height / 4))
    ]
    faces = [box, *filter(None, (screen.face_under(line) for line in own))]
    text = words_of(line for line in screen.lines if line in own or any(lines_in(f, [line]) for f in faces))
    # A currency is often only an icon, so a number that nothing explains is a price too.
    is_unexplained = words.numbers(words.without_level(text)) and not words.explains_a_number(text)
    return text if words.names_a_price(text) or is_unexplained else None


def with_button(
    profile: Profile, screen: Screen, box: Box, name: str = "", means: Mark | None = None
) -> Profile:
    return profile.changed(buttons=and_button(profile.buttons, screen, box, name, means))


def and_button(
    buttons: tuple[Button, ...], screen: Screen, box: Box, name: str = "", means: Mark | None = None
) -> tuple[Button, ...]:
    """The new button is the last. It replaces only itself; with no name it is called by its words."""
    place = _checked(Rect(*box), screen)
    name = name.strip() or words_of(lines_in(place, screen.lines))[:LONGEST_BUTTON_NAME] or tr("button")
    if len(name) > LONGEST_BUTTON_NAME:
        raise BadInputError(f'a button needs a name of 1 to {LONGEST_BUTTON_NAME} letters, such as "next".')
    kept = [each for each in buttons if not _is_that_button(each, place, screen)]
    button = Button(
        name=unused_button_name(name, [each.name for each in kept]),
        means=means,
        region=place,
        window_size=screen.area[2:],
        picture=_encoded(part_of(screen.image, place), _PICTURE_WIDTH_PX, ".png"),
        thumbnail=_encoded(screen.image, _THUMBNAIL_PX, ".webp", cv2.IMWRITE_WEBP_QUALITY, 50),
        panel=panel_round(place, screen),
        screen=screen.lines,
        has_small_print=has_small_print(place, screen),
    )
    return (*kept, button)


def _encoded(picture: Image, longest_px: int, suffix: str, *options: int) -> str:
    scale = min(1.0, longest_px / max(picture.shape[:2]))
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    file = cv2.imencode(suffix, cv2.resize(picture, size, interpolation=cv2.INTER_AREA), options)[1]
    return base64.b64encode(file.tobytes()).decode()


def _checked(box: Rect, screen: Screen) -> Rect:
    place = screen.area.intersection(box)
    if place is None:
        raise BadInputError("that box is outside the game's window. Put it round the button.")
    contrast = part_of(screen.image, place).std(axis=(0, 1)).max()
    if min(place.width, place.height) < _LEAST_SIDE_PX or contrast < _LEAST_CONTRAST:
        raise BadInputError("that box is too small or too plain to recognise. Put it round the whole button.")
    if price := price_on(place, screen):
        message = tr(
            "“{}” names a price or a purchase, so it cannot be taught. Choose a button that is free."
        )
        raise BadInputError(message.format(short(price, LONGEST_BUTTON_NAME)))
    if not any(words.letters(line.words) for line in screen.lines):
        raise BadInputError(
            "no words can be read on this screen, so it cannot be told from one that costs money. "
            "Make the game's window larger, or press this button by hand."
        )
    return place


def _is_that_button(button: Button, place: Rect, screen: Screen) -> bool:
    try:
        sighting = sight_button(button, screen)
    except BadInputError:  # Its picture is damaged, and the user has been told to teach it again.
        return Rect(*button.region).contains(*middle(place))
    return sighting is not None and sighting.objection is None and sighting.place.contains(*middle(place))
