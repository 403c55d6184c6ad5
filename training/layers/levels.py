"""Random frames of random levels, with the truth about each cell."""

from typing import NamedTuple

import cv2
import numpy as np

from training.layers import scenery
from training.layers.brushes import Array, Dice, colour, pale
from training.layers.canvas import CELLS, Canvas
from training.layers.layouts import deal, layout, region
from training.layers.skin import BLOCKER_LAYERS, Skin
from vision.kinds.layers import VIEW_PX, Content
from vision.patches import SIDE

UNLABELLED = 255
_FIRST_KINDLESS, _FIRST_BLOCKER, _NOTHING = 20, 30, 40  # As things; the kinds come first.
_FAINTEST_TARGET = 12  # In grey levels, where the ground shows. Nobody could see less.


class Level(NamedTuple):
    picture: Array
    coverage: Array
    """How much of each pixel of a patch is a piece's."""
    contents: Array
    targets: Array
    specials: Array
    things: Array
    """One number for the cells that hold the same thing, whatever is under or over it."""
    settings: Array
    """One number for the cells with the same ground and lock."""


def random_level(dice: Dice, skin: Skin) -> Level:
    scene = _Scene(dice, skin)
    scene.lay_scenery()
    if skin.has_ground:
        scene.lay_grounds()
    scene.lay_pieces()
    scene.lay_obstacles()
    scene.lay_covers()
    return scene.photograph()


class _Scene:
    def __init__(self, dice: Dice, skin: Skin) -> None:
        self._dice, self._skin, self._canvas = dice, skin, Canvas(dice, skin.cell_px)
        self._contents = layout(dice, skin.has_ground, skin.are_tiles)
        self._cells = self._contents != Content.NO_CELL
        self._inside = self._cells.repeat(skin.cell_px, 0).repeat(skin.cell_px, 1).astype(np.uint8)
        self._targets, self._specials, self._settings = np.zeros((3, CELLS, CELLS), np.uint8)
        self._things = np.where(self._contents == Content.EMPTY, _NOTHING, UNLABELLED).astype(np.uint8)
        self._coverage: Array = np.zeros(self._inside.shape, np.float32)

    def _some(self, *shares: float) -> Array:
        return np.asarray(self._dice.random((CELLS, CELLS)) < self._dice.choice(shares))

    def lay_scenery(self) -> None:
        dice, canvas, skin = self._dice, self._canvas, self._skin
        scenery.backdrop(canvas, skin.emoji)
        behind = canvas.picture.copy()
        if not skin.has_ground:  # Pieces must stand out from it.
            behind += (behind[::8, ::8].mean(axis=(0, 1)) - behind) * np.float32(dice.uniform(0.3, 1))
        for _ in range(dice.integers(0, 4) * (not self._cells.all())):
            box = np.array(
                [
                    dice.choice([-1, CELLS - 2]) + dice.random(),
                    dice.uniform(-1, 3),
                    dice.uniform(1, 2.5),
                    dice.uniform(3, 11),
                ]
            )
            icons = [*skin.kindless, skin.pieces[0], skin.blockers[0]]
            scenery.panel(canvas, box[[1, 0, 3, 2]] if dice.random() < 0.4 else box, icons)
        for _ in range(dice.choice([0, 0, 0, 2]) * (self._cells.mean() < 0.8)):
            scenery.window(
                canvas, np.array([*dice.uniform(-2, CELLS - 3, 2), *dice.uniform(4, 8, 2)]), skin.emoji
            )
        for place in dice.uniform(-0.5, CELLS - 0.5, (dice.choice([0, 0, 3]), 2)):  # Buttons and mascots.
            canvas.lay(skin.kindless[dice.integers(3)], *place)
        cv2.copyTo(behind, self._inside, canvas.picture)

    def lay_grounds(self) -> None:
        dice, canvas, skin = self._dice, self._canvas, self._skin
        if dice.random() < 0.55:
            border = cv2.dilate(self._inside, np.ones((2 * int(dice.integers(1, 4)) + 1,) * 2, np.uint8))
            shade = dice.choice([skin.ground_colour, colour(dice), pale(dice)])
            canvas.paint((border - self._inside) * np.float32(dice.choice([1, skin.opacity])), shade)
        canvas.lay(
            canvas.sheet(skin.grounds, np.where(self._cells, np.indices((CELLS, CELLS)).sum(axis=0) % 2, -1))
        )
        if skin.are_tiles or dice.random() < 0.38:
            return
        targets, plain = (
            self._cells & region(dice, min(dice.uniform(0.03, 1.2), 1)),
            canvas.picture[::2, ::2, :3].copy(),
        )
        self._settings = targets * (1 + region(dice, dice.choice([0, 0.4])).astype(np.uint8))
        canvas.lay(canvas.sheet(skin.targets, self._settings.astype(int) - 1))
        change = cv2.resize(
            cv2.absdiff(canvas.picture[::2, ::2, :3], plain), (CELLS, CELLS), interpolation=cv2.INTER_AREA
        )
        self._targets[targets] = np.where(change.max(axis=2) > _FAINTEST_TARGET, 1, UNLABELLED)[targets]

    def lay_pieces(self) -> None:
        dice, canvas, skin, contents = self._dice, self._canvas, self._skin, self._contents
        count = len(skin.pieces)
        kinds = deal(dice, count if dice.random() < 0.75 else int(dice.integers(2, count)))
        held, hinted = np.isin(contents, (Content.PIECE, Content.LOCKED)), self._some(0, 0, 0.04, 0.1)
        dressed, kindless = self._some(0, 0.03, 0.08), self._some(0, 0.02, 0.03, 0.06)
        odd = dice.integers(len(skin.kindless), size=kinds.shape)
        which = np.select(
            [kindless, dressed, hinted], [3 * count + odd, 2 * count + kinds, count + kinds], kinds
        )
        self._things[held] = np.where(kindless, _FIRST_KINDLESS + odd, kinds)[held]
        self._specials[:] = dressed | kindless
        sprites = [*skin.pieces, *skin.hinted, *skin.specials, *skin.kindless]
        flying = self._set_in_flight() if dice.random() < 0.3 else {}
        for cell in flying:
            held[cell] = False
        layer, shift = canvas.sheet(sprites, np.where(held, which, -1)), dice.normal(0, 0.015, 2)
        if skin.shadow:
            canvas.lay(skin.shadow_of(layer), shift[0] + 0.05, shift[1] + 0.02)
        canvas.lay(layer, *shift)
        matrix = np.column_stack([np.eye(2), (shift[::-1] * skin.cell_px).round()])
        self._coverage = cv2.warpAffine(layer[..., 3], matrix, layer.shape[:2])
        for (row, col), (down, across, size) in flying.items():
            if size:
                sprite = cv2.resize(
                    sprites[which[row, col]], None, fx=size, fy=size, interpolation=cv2.INTER_AREA
                )
                canvas.lay(sprite, row + down + (1 - size) / 2, col + across + (1 - size) / 2)

    def _set_in_flight(self) -> dict[tuple[int, int], tuple[float, float, float]]:
        """Pieces that fall, swap or go: how far down and across each is, and its size."""
        dice, contents = self._dice, self._contents
        flying: dict[tuple[int, int], tuple[float, float, float]] = {}
        for _ in range(dice.integers(1, 4)):
            row, col = map(int, dice.integers(CELLS - 1, size=2))
            length, step, way = int(dice.integers(1, 5)), dice.uniform(0.17, 0.83), int(dice.integers(2))
            moves = [
                {
                    (up, right): (-step, 0.0, float(up < row or way))
                    for up in range(row + 1)
                    for right in range(col, col + length)
                },
                {
                    (row, col): (step * way, step * (1 - way), 1.0),
                    (row + way, col + 1 - way): (-step * way, step * (way - 1), 1.0),
                },
                {(row + on * way, col + on * (1 - way)): (0.0, 0.0, step * 0.7) for on in range(3)},
            ][int(dice.choice(3, p=[0.6, 0.15, 0.25]))]
            flying |= {
                at: move for at, move in moves.items() if max(at) < CELLS and contents[at] == Content.PIECE
            }
        for at, (_, _, size) in flying.items():
            contents[at] = (
                Content.IN_FLIGHT if size else Content.EMPTY if self._skin.has_ground else UNLABELLED
            )
            self._things[at] = UNLABELLED
        return flying

    def lay_obstacles(self) -> None:
        dice, canvas, skin, contents = self._dice, self._canvas, self._skin, self._contents
        if (blocked := contents == Content.BLOCKER).any():
            sorts = (
                dice.integers(3) + region(dice, dice.choice([0, 0.4])) + region(dice, dice.choice([0, 0.2]))
            ) % 3
            which = sorts * BLOCKER_LAYERS + region(dice, dice.choice([0, 0.4]))
            layer = canvas.sheet(skin.blockers, np.where(blocked, which, -1))
            canvas.lay(layer)
            self._things[blocked] = _FIRST_BLOCKER + which[blocked]
            if dice.random() < 0.2:
                self._lay_shelves(blocked)
        if (locked := contents == Content.LOCKED).any():
            which = np.where(region(dice, dice.choice([0, 0, 0.4])), dice.integers(3), dice.integers(2))
            canvas.lay(canvas.sheet(skin.locks, np.where(locked, which, -1)))
            self._settings[locked] = 3 + which[locked]
        if dice.random() < 0.2:  # Spouts, above where pieces come in.
            spout = cv2.resize(skin.kindless[0], None, fx=0.8, fy=0.8)
            for row, col in np.argwhere(~self._cells[:-1] & self._cells[1:] & self._some(0.5)[1:]).tolist():
                canvas.lay(spout, row + 0.4, col + 0.1)

    def _lay_shelves(self, blocked: Array) -> None:
        """Blockers of 2x2 cells, with things on them."""
        shelf = cv2.resize(self._skin.blockers[0], None, fx=2, fy=2)
        wares = [cv2.resize(each, None, fx=0.8, fy=0.8) for each in self._skin.kindless]
        for row, col in (2 * np.argwhere(blocked.reshape(CELLS // 2, 2, -1, 2).all(axis=(1, 3)))).tolist():
            self._canvas.lay(shelf, row, col)
            self._things[row : row + 2, col : col + 2] = UNLABELLED
            for down, across in self._dice.choice([0.25, 0.95], (4, 2)):
                self._canvas.lay(wares[self._dice.integers(3)], row + down, col + across)

    def lay_covers(self) -> None:
        dice, canvas, contents = self._dice, self._canvas, self._contents
        if dice.random() < 0.15:  # A hint's frame.
            box = np.array([*dice.integers(0, CELLS, 2), *dice.permutation([1, int(dice.integers(1, 5))])])
            shade = colour(dice, (0, 0.8), (0.9, 1)).tolist()
            cv2.rectangle(canvas.picture, (box * canvas.cell_px).tolist(), shade, int(dice.integers(1, 3)))
        if dice.random() < 0.25:
            scenery.sparks(canvas)
        hidden = np.zeros((CELLS, CELLS), np.float32)
        for _ in range(dice.choice([0, 1, 3], p=[0.75, 0.18, 0.07])):
            hidden += 1.4 * scenery.floating_words(canvas)
        if dice.random() < 0.15:
            hidden += scenery.floating_scores(canvas)
        if dice.random() < 0.22:
            size = dice.choice([1, 1, 2, 3, 4, 6, 9, 12], 2) * dice.uniform(0.9, 1.2, 2)
            box = np.array([*dice.uniform(0, CELLS, 2) - size / 2, *size]).clip(-2, CELLS)
            canvas.picture *= dice.choice([1, 1, 1, dice.uniform(0.45, 0.9)])
            icons = [*self._skin.pieces, *self._skin.kindless]
            hidden += scenery.panel(canvas, box.round() if dice.random() < 0.35 else box, icons)
        contents[hidden > 0.22] = UNLABELLED
        contents[(hidden > 0.45) & self._cells] = Content.COVERED

    def photograph(self) -> Level:
        dice, contents, side, cell_px = self._dice, self._contents, self._canvas.side, self._canvas.cell_px
        zoom, shift = dice.normal(1, 0.004, 2), dice.normal(0, 0.03, 2).clip(-0.08, 0.08) * cell_px
        if dice.random() < 0.05:  # A wrong lattice has no cells.
            contents[:], axes = Content.NO_CELL, np.array([(1, 1), (1, 0), (0, 1)][dice.integers(3)])
            shift = axes * dice.uniform(0.3, 0.7, 2) * cell_px
            if dice.random() < 0.5:
                zoom, shift = (
                    np.where(axes, dice.choice([0.5, 0.5, 2, 2, 3]), 1),
                    dice.choice([0, 0.5], 2) * cell_px,
                )
        matrix = np.column_stack([np.diag(zoom), shift + (1 - zoom) * side / 2])
        bright = cv2.cvtColor(cv2.convertScaleAbs(self._canvas.picture), cv2.COLOR_BGRA2BGR)
        picture, coverage = (
            cv2.warpAffine(each, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)
            for each in (bright, cv2.convertScaleAbs(self._coverage, alpha=255))
        )
        if dice.random() < 0.3:
            data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(dice.integers(55, 96))])[1]
            picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
        # A sharp frame's cells are sharper than two resamplings leave them.
        way = cv2.INTER_AREA if dice.random() < 0.4 else cv2.INTER_CUBIC

        def where(labels: Array, *shown: Content) -> Array:
            return np.where(np.isin(contents, shown), labels, UNLABELLED).astype(np.uint8)

        return Level(
            cv2.resize(picture, (CELLS * VIEW_PX,) * 2, interpolation=way),
            cv2.resize(coverage, (CELLS * SIDE,) * 2, interpolation=cv2.INTER_AREA),
            contents,
            where(self._targets, Content.PIECE, Content.EMPTY),
            where(self._specials, Content.PIECE),
            where(self._things, Content.PIECE, Content.LOCKED, Content.BLOCKER, Content.EMPTY),
            where(self._settings, Content.PIECE, Content.LOCKED, Content.EMPTY),
        )
