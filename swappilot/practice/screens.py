"""What is drawn round and over the pieces: the backdrop, the header, dialogs and the time-up screen."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from swappilot.practice.art import piece_sprite
from swappilot.practice.layout import Box, Layout
from swappilot.practice.lettering import lettering, say
from swappilot.practice.levels import Level
from swappilot.practice.pieces import spots_of
from swappilot.practice.scene import Scene
from swappilot.practice.sprite import Colour, Picture, Sprite, rounded, stack

BACKGROUND: Colour = (84, 46, 50)
WELL: Colour = (44, 24, 26)
CHEQUER: tuple[Colour, Colour] = ((54, 32, 32), (68, 42, 42))
TEXT: Colour = (255, 246, 246)
QUIET: Colour = (214, 170, 176)
GOLD: Colour = (80, 208, 255)
MINT: Colour = (132, 190, 38)
CORAL: Colour = (96, 96, 250)
HURRY_S = 10  # the time bar turns red with this much left


def _plate(picture: Picture, box: Box, colour: Colour, radius: float) -> None:
    left, top, width, height = box
    if width > 0 and height > 0:
        stack((rounded(width, height, min(radius, width / 2, height / 2)), colour)).lay(picture, left, top)


def _button(picture: Picture, box: Box, colour: Colour, text: str) -> None:
    left, top, width, height = box
    _plate(picture, box, (colour[0] * 2 // 3, colour[1] * 2 // 3, colour[2] * 2 // 3), height / 3)
    _plate(picture, (left, top, width, height - height // 11), colour, height / 3)
    label = lettering(text, min(height // 2, width // 5), TEXT)
    label.lay_centred(picture, left + width // 2, top + height * 12 // 25)


def _line(picture: Picture, layout: Layout, text: str, down: float, size: float, colour: Colour) -> None:
    """Centre a line on the board; its place and size are fractions of the board."""
    x, y, width, height = layout.part(0.5, down, size, size)
    lettering(text, min(width, height), colour).lay_centred(picture, x, y)


def backdrop(layout: Layout, level: Level | None) -> Picture:
    """With no level there is no board on it."""
    cell, (left, top, _, _) = layout.cell_px, layout.board_box
    picture = np.full((layout.size[1], layout.size[0], 3), BACKGROUND, np.uint8)
    picture[:, : layout.sidebar_px] = (60, 56, 54)
    spots, rim = sorted(spots_of(layout.rows, layout.cols) - level.holes) if level else [], cell // 8
    for row, col in spots:
        _plate(
            picture,
            (left + col * cell - rim, top + row * cell - rim, cell + 2 * rim, cell + 2 * rim),
            WELL,
            rim * 1.5,
        )
    for row, col in spots:
        x, y = left + col * cell, top + row * cell
        picture[y : y + cell, x : x + cell] = CHEQUER[(row + col) % 2]
    return picture


class Header(NamedTuple):
    """The score, the combo and the time, as they are shown."""

    score: int
    notice: str
    seconds: int
    bar_px: int

    @classmethod
    def of(cls, scene: Scene, layout: Layout, round_s: float) -> "Header":
        left_s = min(round_s, max(0.0, scene.starts_s + round_s - scene.now))
        notice = (
            say("Combo {}").format(scene.combo) if scene.combo > 1 and scene.now < scene.combo_ends_s else ""
        )
        if scene.now < scene.starts_s:
            notice = say("Ready {}").format(math.ceil(scene.starts_s - scene.now))
        return cls(scene.score, notice, math.ceil(left_s), round(layout.board_box[2] * left_s / round_s))

    @staticmethod
    def box(layout: Layout) -> Box:
        left, top, width, _ = layout.board_box
        return left, 0, width, top - layout.cell_px // 5

    def draw(self, picture: Picture, layout: Layout) -> None:
        left, top, width, height = self.box(layout)
        cell, area = layout.cell_px, picture[top : top + height, left : left + width]
        cv2.rectangle(area, (0, 0), (width, height), BACKGROUND, cv2.FILLED)
        size = min(cell, width // 7)
        for name, number, edge in ((say("SCORE"), self.score, 0), (say("TIME"), self.seconds, 1)):
            label = lettering(name, size // 5, QUIET)
            label.lay(area, edge * (width - label.size[0]), cell // 4)
            figure = lettering(str(number), size * 4 // 7, TEXT)
            figure.lay(area, edge * (width - figure.size[0]), cell // 2 + cell // 24)
        if self.notice:
            lettering(self.notice, size * 3 // 8, GOLD).lay_centred(area, width * 11 // 20, cell * 3 // 4)
        thickness, y = max(2, cell // 6), cell * 13 // 10
        ends = thickness // 2 + 1
        for length, colour in ((width, WELL), (self.bar_px, MINT if self.seconds > HURRY_S else CORAL)):
            cv2.line(area, (ends, y), (max(ends, length - ends), y), colour, thickness, cv2.LINE_AA)


def draw_menu(picture: Picture, layout: Layout, scene: Scene) -> None:
    """The start screen, or the time-up screen."""
    _plate(picture, layout.part(0.06, -0.08, 0.88, 1.0), WELL, layout.cell_px / 3)
    x, y, width, height = layout.part(0.5, 0.05, 0.2, 0.2)
    piece_sprite("Y", None, min(width, height)).lay_centred(picture, x, y)
    if scene.phase == "lobby":
        _line(picture, layout, "swappilot", 0.27, 0.13, TEXT)
        _line(picture, layout, say("practice"), 0.42, 0.07, QUIET)
        _button(picture, layout.again_box, MINT, say("Start"))
    else:
        _line(picture, layout, say("Level won!") if scene.is_won else say("Time's up!"), 0.25, 0.11, TEXT)
        _line(picture, layout, f"{scene.score:,}", 0.42, 0.13, GOLD)
        _button(picture, layout.again_box, MINT, say("Play again"))
        _button(picture, layout.buy_box, CORAL, say("Buy"))


def draw_dialogs(picture: Picture, layout: Layout, scene: Scene) -> None:
    if scene.obstacles.dim:
        picture[:] = cv2.convertScaleAbs(picture, alpha=0.45)
    if scene.obstacles.popup:
        _plate(picture, layout.part(0.12, 0.2, 0.76, 0.7), (232, 244, 252), layout.cell_px / 3)
        _line(picture, layout, say("Special offer!"), 0.34, 0.09, BACKGROUND)
        _line(picture, layout, say("Five more lives"), 0.54, 0.06, BACKGROUND)
        _button(picture, layout.buy_box, CORAL, say("Buy"))


def offer(side_px: int) -> Sprite:
    """A toast that fills one cell."""
    card = stack((rounded(side_px, side_px, side_px / 5), (190, 170, 20)))
    lettering("-50%", side_px * 3 // 8, TEXT).lay_centred(card.paint, side_px // 2, side_px // 2)
    return card
