"""From a game to its picture, redrawing only what has changed."""

import math
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from swappilot.practice import art, screens
from swappilot.practice.effects import with_effects
from swappilot.practice.layout import CELL_PX, Box, Layout
from swappilot.practice.options import LETTERS
from swappilot.practice.pieces import KINDLESS, Piece, Power, Spot, deal, shifter_letter, spots_of
from swappilot.practice.rules import Game
from swappilot.practice.scene import Obstacles, Scene
from swappilot.practice.sprite import Picture, Sprite

CLEAR_FRAMES = 12  # pictures in a clear's animation, each cached
_TARGET, _PIECE, _STONE, _LOCK, _BURST, _MARK, _OFFER = range(7)  # layers, the lowest first
_SPRITES: dict[int, Callable[[int], Sprite]] = {
    _TARGET: art.target,
    _STONE: art.stone,
    _LOCK: art.lock,
    _MARK: art.selection_mark,
    _OFFER: screens.offer,
}


class Example(NamedTuple):
    """A special piece in `Painter.specials_picture`."""

    spot: Spot
    power: Power
    letter: str  # a blasting piece's kind; otherwise '*'


class _Stamp(NamedTuple):
    """A sprite at a place, in the board's pixels."""

    layer: int
    x: int
    y: int
    side_px: int
    letter: str = ""
    power: Power | None = None
    progress: float = 0.0

    def sprite(self) -> Sprite:
        if self.layer == _PIECE:
            return art.piece_sprite(self.letter, self.power, self.side_px)
        if self.layer == _BURST:
            return art.burst(self.progress, self.side_px)
        return _SPRITES[self.layer](self.side_px)


class Painter:
    """Draws a game. `board_box` and `again_box` are those of the last picture; before any, of a 7x7 game."""

    def __init__(self, cell_px: int = CELL_PX) -> None:
        self.layout = Layout(cell_px=cell_px)
        self._backdrop = screens.backdrop(self.layout, None)
        self.picture = self._plain = self._backdrop.copy()  # changed in place by `update`
        self._setting: object = None
        self._header: screens.Header | None = None
        self._stamps: set[_Stamp] = set()

    @property
    def board_box(self) -> Box:
        return self.layout.board_box

    @property
    def again_box(self) -> Box:
        return self.layout.again_box

    def draw(self, game: Game) -> Picture:
        """A BGR picture of the game that is the caller's to keep."""
        self.update(game)
        return self.picture.copy()

    def update(self, game: Game) -> list[Box]:
        """Bring `picture` up to date, and return the boxes that changed."""
        game.cell_px = self.layout.cell_px
        scene, options = game.scene(), game.options
        layout = game.layout._replace(sidebar_px=scene.obstacles.sidebar_px)
        had_effects = self.picture is not self._plain
        boxes = self._paint(scene, layout, LETTERS[: options.kinds], options.round_s)
        has_effects = scene.obstacles.has_effects and scene.phase == "round"
        self.picture = with_effects(self._plain, layout, scene) if has_effects else self._plain
        return [(0, 0, *layout.size)] if has_effects or had_effects else boxes

    def specials_picture(self) -> tuple[Picture, list[Example]]:
        """A 7x7 board, where `board_box` is for that size, with every look of every special."""
        layout = Layout(cell_px=self.layout.cell_px)
        letters = deal(random.Random(0), LETTERS, spots_of(layout.rows, layout.cols))
        pieces = {spot: Piece(letter) for spot, letter in letters.items()}
        examples = [Example((0, 0), "cross", KINDLESS), Example((0, 3), "cross", KINDLESS)]
        pieces |= {example.spot: Piece(KINDLESS, "cross") for example in examples}
        for col, letter in enumerate(LETTERS):
            examples += [Example((2, col), "blast", letter), Example((5, col), "shifter", KINDLESS)]
            pieces |= {(2, col): Piece(letter, "blast"), (5, col): Piece(letter, "shifter")}
        painter = Painter(layout.cell_px)
        painter._paint(Scene(0, "round", pieces, None, 0, 0, 0, 0, Obstacles()), layout, LETTERS, 60)
        return painter._plain, examples

    def _paint(self, scene: Scene, layout: Layout, kinds: str, round_s: float) -> list[Box]:
        in_round, obstacles = scene.phase == "round", scene.obstacles
        stamps = set(_stamps(scene, layout.cell_px, kinds)) if in_round else set()
        header = screens.Header.of(scene, layout, round_s) if in_round else None
        setting = (
            layout,
            scene.level.holes,
            scene.phase,
            obstacles.dim,
            obstacles.popup,
            None if in_round else scene.score,
        )
        changed, new_header = stamps ^ self._stamps, header != self._header
        self.layout, self._stamps, self._header = layout, stamps, header
        if setting != self._setting:
            self._setting, self._backdrop = (
                setting,
                screens.backdrop(layout, scene.level if in_round else None),
            )
            return self._repaint(scene)
        if (changed or new_header) and (obstacles.dim or obstacles.popup):
            return self._repaint(scene)
        boxes = [self._restamp(box) for box in _strips(changed, layout)]
        if header and new_header:
            header.draw(self._plain, layout)
            boxes.append(header.box(layout))
        return boxes

    def _repaint(self, scene: Scene) -> list[Box]:
        self._plain = self._backdrop.copy()
        if self._header:
            self._restamp((0, 0, *self.board_box[2:]))
            self._header.draw(self._plain, self.layout)
        else:
            screens.draw_menu(self._plain, self.layout, scene)
        screens.draw_dialogs(self._plain, self.layout, scene)
        return [(0, 0, *self.layout.size)]

    def _restamp(self, board_part: Box) -> Box:
        x, y, width, height = board_part
        left, top = self.board_box[0] + x, self.board_box[1] + y
        area = self._plain[top : top + height, left : left + width]
        area[:] = self._backdrop[top : top + height, left : left + width]
        within = [s for s in self._stamps if -s.side_px < s.x - x < width and -s.side_px < s.y - y < height]
        for stamp in sorted(within, key=lambda s: s[:5]):
            stamp.sprite().lay(area, stamp.x - x, stamp.y - y)
        return left, top, width, height


def _stamps(scene: Scene, cell_px: int, kinds: str) -> Iterator[_Stamp]:
    for spot, piece in scene.pieces.items():
        row, col = piece.position(spot, scene.now)
        x, y, letter = round(col * cell_px), round(row * cell_px), piece.letter
        if piece.power == "shifter" and letter == KINDLESS:
            letter = shifter_letter(kinds, scene.now)
        inset = 0
        if piece.motion == "clear":
            progress = math.ceil(piece.progress(scene.now) * CLEAR_FRAMES) / CLEAR_FRAMES
            inset = int(progress * (cell_px - 1) / 2)
            yield _Stamp(_BURST, x, y, cell_px, progress=progress)
        yield _Stamp(_PIECE, x + inset, y + inset, cell_px - 2 * inset, letter, piece.power)
    for layer, spots in (
        (_TARGET, scene.level.targets),
        (_STONE, scene.level.stones),
        (_LOCK, scene.level.locks),
    ):
        yield from (_Stamp(layer, col * cell_px, row * cell_px, cell_px) for row, col in spots)
    for layer, marked in ((_MARK, scene.selected), (_OFFER, scene.obstacles.toast)):
        if marked is not None:
            yield _Stamp(layer, marked[1] * cell_px, marked[0] * cell_px, cell_px)


def _strips(changed: set[_Stamp], layout: Layout) -> Iterator[Box]:
    """For each column, the part of it that holds all its changes."""
    cell, spans = layout.cell_px, dict[int, list[int]]()
    for stamp in changed:
        for col in {stamp.x // cell, (stamp.x + stamp.side_px - 1) // cell}:
            spans.setdefault(col, []).extend((stamp.y, stamp.y + stamp.side_px))
    for col, edges in spans.items():
        top, bottom = max(0, min(edges)), min(layout.rows * cell, max(edges))
        if top < bottom and 0 <= col < layout.cols:
            yield col * cell, top, cell, bottom - top
