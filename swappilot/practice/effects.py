"""What a real game does to its picture: banners, veils, tints, flashes, shaking and sparks."""

import math
import random

import cv2
import numpy as np

from swappilot.practice.art import COLOURS, piece_sprite
from swappilot.practice.layout import Box, Layout
from swappilot.practice.lettering import lettering, say
from swappilot.practice.scene import Banner, Scene
from swappilot.practice.sprite import Colour, Picture

_PAPER: Colour = (180, 228, 246)
_INK: Colour = (20, 20, 20)
_ORANGE, _WHITE = (0, 140, 255), (255, 255, 255)
_FLASH_S, _FLASH_PEAK = 0.5, 0.4
_SHAKES_PER_S = 30
_SPARKS, _SCORES, _FLIGHT_S = 30, 2, 0.8


def banner_box(banner: Banner, layout: Layout) -> Box:
    left, top, cell = *layout.board_box[:2], layout.cell_px
    return (
        left + round(banner.col * cell),
        top + round(banner.row * cell),
        round(banner.cols * cell),
        round(banner.rows * cell),
    )


def with_effects(plain: Picture, layout: Layout, scene: Scene) -> Picture:
    picture, obstacles = plain.copy(), scene.obstacles
    left, top, width, height = layout.board_box
    board = picture[top : top + height, left : left + width]
    if obstacles.particles:
        _sparkle(board, layout.cell_px, scene.now)
    pulse = _FLASH_PEAK * math.sin(math.pi * scene.now / _FLASH_S) ** 2 * obstacles.flash
    for colour, share in ((_ORANGE, obstacles.tint), (_WHITE, pulse), ((0, 0, 0), obstacles.veil)):
        if share:
            board[:] = cv2.transform(
                board, np.column_stack([np.eye(3) * (1 - share), np.multiply(colour, share)])
            )
    if reach := obstacles.shake_px:
        dice = random.Random(int(scene.now * _SHAKES_PER_S))
        picture = np.roll(picture, [dice.randint(-reach, reach) for _ in range(2)], axis=(0, 1))
    if obstacles.banner:
        _draw_banner(picture, layout, obstacles.banner)
    return picture


def _sparkle(board: Picture, cell_px: int, now: float) -> None:
    height, width = board.shape[:2]
    for number in range(_SPARKS + _SCORES):
        flight, progress = divmod(now / _FLIGHT_S + number * 0.37, 1)
        dice = random.Random(f"{number}/{flight}")
        x, y = round(dice.random() * width), round(dice.random() * height - progress * cell_px)
        if number < _SCORES:
            lettering(f"+{dice.randint(3, 99)}0", cell_px // 2, _WHITE).lay_centred(board, x, y)
        else:
            cv2.circle(
                board, (x, y), max(1, cell_px // 14), dice.choice([_WHITE, _PAPER]), cv2.FILLED, cv2.LINE_AA
            )


def _draw_banner(picture: Picture, layout: Layout, banner: Banner) -> None:
    left, top, width, height = box = banner_box(banner, layout)
    cell = layout.cell_px
    cv2.rectangle(picture, box, banner.paper or _PAPER, cv2.FILLED)
    if banner.cols >= 3:
        lettering(say("Buy"), cell // 3, _INK).lay_centred(
            picture, left + (width - cell) // 2, top + height // 2
        )
    if banner.button.islower():
        x, y, colour = left + width - cell // 2, top + height - cell // 2, COLOURS[banner.button.upper()]
        cv2.circle(picture, (x, y), round(0.4 * cell), colour, cv2.FILLED, cv2.LINE_AA)
        lettering("OK", cell // 3, _WHITE).lay_centred(picture, x, y)
    elif banner.button:
        piece_sprite(banner.button, None, cell).lay(picture, left + width - cell, top + height - cell)
