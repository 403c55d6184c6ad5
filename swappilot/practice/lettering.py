"""The game's words as sprites, in the user's language where there is a font for it."""

from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from swappilot.practice.sprite import Colour, Sprite, stack
from swappilot.words import tr

# File and face. Pillow looks for each in the system's font folders.
_CHINESE_FONTS = (("msyh.ttc", 0), ("simhei.ttf", 0), ("NotoSansCJK-Regular.ttc", 2), ("wqy-microhei.ttc", 0))


def say(english: str) -> str:
    text = tr(english)
    return text if text.isascii() or _chinese_font() else english


@cache
def _chinese_font() -> ImageFont.FreeTypeFont | None:
    for file, face in _CHINESE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(file, index=face)
    return None


@lru_cache(maxsize=16)
def _font(size_px: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if not is_ascii and (chinese := _chinese_font()):
        return chinese.font_variant(size=size_px)
    # Pillow's own font is the same everywhere; OpenCV's differs between its versions.
    return ImageFont.load_default(size_px)


@lru_cache(maxsize=128)
def lettering(text: str, size_px: int, colour: Colour) -> Sprite:
    font, weight = _font(max(size_px, 4), text.isascii()), size_px / 45
    left, top, right, bottom = font.getbbox(text)
    pad = int(weight) + 2
    page = Image.new("L", (int(right - left) + 2 * pad, int(bottom - top) + 2 * pad))
    ImageDraw.Draw(page).text((pad - left, pad - top), text, 255, font, stroke_width=weight)
    return stack((np.asarray(page, np.float32) / np.float32(255), colour))
