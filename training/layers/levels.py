"""Random levels of random games, with the truth about each cell."""

import string
from typing import NamedTuple

import cv2
import numpy as np

from training.layers import art
from training.layers.brushes import Array, Dice, colour, filled, noise, rounded, vivid
from vision.kinds.layers import VIEW_PX, Content
from vision.patches import SIDE

CELLS = 10
UNLABELLED = 255


class Level(NamedTuple):
    picture: Array
    contents: Array
    targets: Array
    coverage: Array
    """How much of each pixel of a patch is a piece's."""


class _Canvas:
    def __init__(self, dice: Dice) -> None:
        self.dice, self.cell_px = dice, int(dice.integers(22, 36))
        self.side = self.cell_px * CELLS
        self.picture: Array = np.zeros((self.side, self.side, 3), np.float32)
        self.coverage = np.zeros((self.side, self.side), np.float32)

    def sized(self, sprite: Array, cells: float = 1) -> Array:
        """With its colours multiplied by its opacity, ready to lay."""
        painted = np.dstack([sprite[..., :3] * sprite[..., 3:], sprite[..., 3]]).astype(np.float32)
        return cv2.resize(painted, (round(cells * self.cell_px),) * 2, interpolation=cv2.INTER_AREA)

    def lay(self, sized: Array, row: float, col: float, is_piece: bool = False) -> None:
        top, left = round(row * self.cell_px), round(col * self.cell_px)
        place = np.s_[max(top, 0) : max(top + len(sized), 0), max(left, 0) : max(left + len(sized), 0)]
        under = self.picture[place]
        part = sized[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        under[:] = under * (1 - part[..., 3:]) + part[..., :3]
        if is_piece:
            self.coverage[place] = np.maximum(self.coverage[place], part[..., 3])

    def words(self, x: float, y: float, cells: float, shade: Array) -> None:
        text = "".join(
            self.dice.choice(
                list(string.ascii_letters + string.digits * 4 + " " * 8), self.dice.integers(2, 14)
            )
        )
        mask, scale = np.zeros(self.coverage.shape, np.uint8), cells * self.cell_px / 22
        cv2.putText(
            mask, text, (int(x), int(y)), int(self.dice.integers(3)), scale, 255, max(1, round(2 * scale))
        )
        self.picture[mask > 127] = shade

    def panel(self, box: tuple[int, int, int, int], icons: list[Array]) -> None:
        """A dialog, a banner or a bar of counters, with lettering, buttons and pieces on it."""
        dice, (left, top, width, height), before = self.dice, box, self.picture.copy()
        paper = colour(dice, (0, 0.25), (0.85, 1)) if dice.random() < 0.4 else colour(dice)
        self.picture += (paper - self.picture) * dice.choice([1, 1, 1, 0.88])
        for _ in range(dice.integers(0, 2 + height // self.cell_px)):
            shade = colour(dice, (0, 0.6), (0, 0.4) if paper.mean() > 128 else (0.8, 1))
            self.words(
                left + dice.random() * width / 2,
                top + dice.uniform(0.3, 1) * height,
                dice.uniform(0.2, 0.7),
                shade,
            )
        for _ in range(dice.integers(0, 3)):
            row, col = (np.array([top, left]) + dice.random(2) * (height, width)) / self.cell_px - 0.5
            row, col = (round(row), round(col)) if dice.random() < 0.5 else (row, col)
            button = filled(rounded(0.42, dice.choice([2, 6]), tall=dice.choice([1, 0.4])), vivid(dice))
            self.lay(
                icons[dice.integers(len(icons))]
                if dice.random() < 0.5
                else self.sized(button, dice.choice([1, 1, 3])),
                row,
                col,
            )
        if dice.random() < 0.5:
            cv2.rectangle(self.picture, box, colour(dice).tolist(), int(dice.integers(2, 9)))
        inside = np.s_[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        before[inside] = self.picture[inside]
        self.picture = before


def _scenery(canvas: _Canvas) -> None:
    dice, side = canvas.dice, canvas.side
    canvas.picture[:] = colour(dice, (0, 0.8), (0.05, 1))
    if dice.random() < 0.2:
        return
    for _ in range(dice.integers(0, 14)):
        corners = (dice.uniform(0, side, 2) + dice.normal(0, side * dice.uniform(0.03, 0.3), (5, 2))).astype(
            np.int32
        )
        shade = (
            canvas.picture[0, 0] * 0.5 + colour(dice) * 0.5 if dice.random() < 0.7 else colour(dice)
        ).tolist()
        if dice.random() < 0.5:
            cv2.fillPoly(canvas.picture, [corners], shade)
        else:
            cv2.ellipse(
                canvas.picture,
                corners[0].tolist(),
                dice.integers(5, side // 3, 2).tolist(),
                0,
                0,
                360,
                shade,
                -1,
            )
    canvas.picture[:] = cv2.blur(canvas.picture, (int(dice.choice([1, 2, 4, 12])),) * 2)
    canvas.picture += noise(dice, 3, (side, side), 3) * dice.uniform(0, 25)
    for grains in (6, 20, 70):
        canvas.picture += (
            noise(dice, grains, (side, side))[..., None] * dice.uniform(0, 22) * (dice.random() < 0.5)
        )
    if dice.random() < 0.15:  # A table, a wall or a floor.
        for lines in (canvas.picture, canvas.picture.swapaxes(0, 1)):
            lines[:: dice.integers(10, 50)] *= 0.6
    canvas.picture = canvas.picture.clip(0, 255)


def _region(dice: Dice, share: float) -> Array:
    """Cells in lumps, in lines or scattered, and mostly mirrored, as designers lay them."""
    field = (
        noise(dice, int(dice.integers(3, 6)), (CELLS, CELLS)),
        dice.normal(size=(CELLS, 1)) + 0.2 * dice.normal(size=(CELLS, CELLS)),
        dice.normal(size=(1, CELLS)) + 0.5 * noise(dice, 3, (CELLS, CELLS)),
        dice.normal(size=(CELLS, CELLS)),
    )[dice.choice(4, p=[0.45, 0.2, 0.15, 0.2])]
    field = field + field[:, ::-1] if dice.random() < 0.6 else field
    return np.asarray(field < np.quantile(field, share))


def _layout(dice: Dice, has_ground: bool, are_tiles: bool) -> Array:
    contents = np.full((CELLS, CELLS), Content.NO_CELL, np.uint8)
    top, left, bottom, right = dice.choice([0, 0, 0, 0, 1, 1, 2], 4)
    contents[top : CELLS - bottom, left : CELLS - right] = Content.PIECE
    if dice.random() < (0.6 if are_tiles else 0.12):
        return contents
    for content, chance, most in (
        (Content.LOCKED, 0.55, 0.6),
        (Content.BLOCKER, 0.6, 0.8),
        (Content.EMPTY, 0.45 * has_ground, 0.6),
        (Content.NO_CELL, 0.65, 0.45),
    ):
        if dice.random() < chance:
            contents[_region(dice, dice.uniform(0.04, most)) & (contents != Content.NO_CELL)] = content
    return contents


def _grounds(canvas: _Canvas, cells: Array, has_targets: bool) -> Array:
    dice, cell_px = canvas.dice, canvas.cell_px
    base = colour(dice, (0, 0.65), (0.05, 0.6)) if dice.random() < 0.7 else colour(dice, (0, 0.4), (0.6, 1))
    opacity, is_tile = dice.choice([1, dice.uniform(0.3, 0.9), dice.uniform(0.3, 0.9)]), dice.random() < 0.4
    inside = cells.repeat(cell_px, 0).repeat(cell_px, 1).astype(np.uint8)
    if dice.random() < (0.4 if is_tile else 0.8):
        border = cv2.dilate(inside, np.ones((2 * int(dice.integers(1, 5)) + 1,) * 2, np.uint8)) > inside * (
            not is_tile
        )
        shade = base if dice.random() < 0.5 else colour(dice)
        canvas.picture[border & (inside == 0)] += (shade - canvas.picture[border & (inside == 0)]) * opacity
        canvas.picture[border & (inside == 1)] *= dice.uniform(0.5, 1)
    plain = art.ground(dice, base, opacity, is_tile)
    shades = [
        canvas.sized(plain),
        canvas.sized((plain + np.append([dice.choice([0, 0, dice.uniform(5, 30)])] * 3, 0)).clip(0, 255)),
    ]
    marks: list[Array] = []
    while has_targets and len(marks) < 2:
        if np.linalg.norm((tint := colour(dice, (0.1, 1), (0.55, 1))) - base) > 110:
            marks.append(canvas.sized(art.ground(dice, tint, dice.uniform(0.55, 1), dice.random() < 0.9)))
    targets = cells & _region(dice, dice.uniform(0.08, 0.95)) & has_targets
    second = _region(dice, dice.choice([0, 0.4]))
    for row, col in np.argwhere(cells).tolist():
        canvas.lay(shades[(row + col) % 2], row, col)
        if targets[row, col]:
            canvas.lay(marks[int(second[row, col])], row, col)
    return np.asarray(targets)


def _things(canvas: _Canvas, contents: Array, style: str) -> list[Array]:
    """Lay the pieces, blockers and locks, and give the pieces' sprites."""
    dice, half = canvas.dice, canvas.dice.uniform(0.32, 0.5)
    bases, is_inked = [vivid(dice) for _ in range(dice.integers(3, 8))], dice.random() < 0.15
    if dice.random() < 0.08:
        bases = [170 + base / 3 for base in bases]
    sprites = [art.piece(dice, style, half * dice.uniform(0.92, 1.05), base, is_inked) for base in bases]
    pieces = [canvas.sized(sprite) for sprite in sprites]
    shadow = dice.choice([0, dice.uniform(0.2, 0.6)])
    shadows = [np.dstack([0 * each[..., :3], cv2.blur(each[..., 3], (3, 3)) * shadow]) for each in pieces]
    blockers = [canvas.sized(art.blocker(dice)) for _ in range(3 * (contents == Content.BLOCKER).any())]
    lock = canvas.sized(art.lock(dice))
    sorts = _region(dice, dice.choice([0, 0.4])) * 1 + _region(dice, dice.choice([0, 0.2]))
    kinds, special_share = np.full((CELLS + 2, CELLS + 2), -1), dice.choice([0, 0.03, 0.08])
    for row, col in np.ndindex(CELLS, CELLS):
        content = contents[row, col]
        if content == Content.BLOCKER:
            canvas.lay(blockers[sorts[row, col]], row, col)
        elif content in (Content.PIECE, Content.LOCKED):
            banned = {kinds[row - 1, col]} & {kinds[row - 2, col]} | {kinds[row, col - 1]} & {
                kinds[row, col - 2]
            }
            kinds[row, col] = kind = dice.choice([each for each in range(len(pieces)) if each not in banned])
            sprite = pieces[kind]
            if dice.random() < special_share:
                odd = art.piece(dice, "object", half, colour(dice))
                sprite = canvas.sized(
                    odd if dice.random() < 0.3 else art.special(dice, sprites[kind], bases[kind])
                )
            canvas.lay(shadows[kind], row + 0.05, col + 0.02)
            canvas.lay(sprite, row, col, is_piece=True)
            if content == Content.LOCKED:
                canvas.lay(lock, row, col)
    for row, col in (
        np.argwhere(contents[:-1, :-1] == Content.BLOCKER).tolist() if dice.random() < 0.2 else ()
    ):
        if row % 2 == col % 2 == 0 and (contents[row : row + 2, col : col + 2] == Content.BLOCKER).all():
            canvas.lay(cv2.resize(blockers[0], None, fx=2, fy=2), row, col)  # A shelf with things on it.
            for down, across in dice.choice([0.15, 0.85], (4, 2)):
                canvas.lay(
                    canvas.sized(art.piece(dice, "object", 0.36, vivid(dice))), row + down, col + across
                )
    return pieces


def _trimmings(canvas: _Canvas, contents: Array, pieces: list[Array]) -> None:
    """Hints and spouts, which change no cell's truth; and dialogs, which do."""
    dice, cell_px = canvas.dice, canvas.cell_px
    if dice.random() < 0.25:
        box = (
            np.array([*dice.integers(0, CELLS, 2), *dice.permutation([1, int(dice.integers(1, 5))])])
            * cell_px
        )
        cv2.rectangle(
            canvas.picture, box.tolist(), colour(dice, (0, 0.8), (0.9, 1)).tolist(), int(dice.integers(1, 4))
        )
    if dice.random() < 0.2:
        spout = canvas.sized(art.piece(dice, "button", 0.3, vivid(dice)), 0.85)
        for row, col in np.argwhere(
            (contents[:-1] == Content.NO_CELL) & (contents[1:] != Content.NO_CELL)
        ).tolist():
            if dice.random() < 0.5:
                canvas.lay(spout, row + 0.35, col + 0.07)
    if dice.random() < 0.3:
        cells = dice.choice([1, 1, 2, 3, 4, 6, 9, 12], 2) * dice.uniform(0.9, 1.2, 2)
        box = np.array([*dice.uniform(0, CELLS, 2) - cells / 2, *cells])
        left, top, width, height = (
            ((box.round() if dice.random() < 0.3 else box) * cell_px).astype(int).tolist()
        )
        canvas.picture *= dice.choice([1, 1, dice.uniform(0.4, 0.9)])
        canvas.panel((left, top, width, height), pieces)
        hidden = np.zeros_like(canvas.coverage)
        hidden[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)] = 1
        share, is_cell = (
            cv2.resize(hidden, (CELLS, CELLS), interpolation=cv2.INTER_AREA),
            contents != Content.NO_CELL,
        )
        contents[share > 0.12] = UNLABELLED
        contents[(share > 0.35) & is_cell] = Content.COVERED


def random_level(dice: Dice) -> Level:
    canvas, has_ground, style = _Canvas(dice), dice.random() < 0.88, str(dice.choice(art.PIECE_STYLES))
    side, cell_px = canvas.side, canvas.cell_px
    contents = _layout(dice, has_ground, style in ("tile", "button"))
    _scenery(canvas)
    icons = [
        canvas.sized(art.piece(dice, "object", 0.45, vivid(dice)), dice.uniform(0.6, 1.2)) for _ in range(2)
    ]
    for _ in range(dice.integers(0, 4)):
        box = np.array(
            [
                dice.uniform(-1, 3),
                dice.choice([-1, CELLS - 2]) + dice.random(),
                dice.uniform(3, 11),
                dice.uniform(1, 2.5),
            ]
        )
        left, top, width, height = (
            ((box[[1, 0, 3, 2]] if dice.random() < 0.4 else box) * cell_px).astype(int).tolist()
        )
        canvas.panel((left, top, width, height), icons)
    cells = contents != Content.NO_CELL
    if dice.random() < 0.7 or not has_ground:  # No counters show through the board.
        inside, hud = cells.repeat(cell_px, 0).repeat(cell_px, 1), canvas.picture.copy()
        canvas.picture[inside] = (
            cv2.blur(hud, (3 * cell_px, 3 * cell_px))[inside]
            if has_ground
            else np.median(hud[::8, ::8], axis=(0, 1))
        )
    targets = (
        _grounds(canvas, cells, dice.random() < 0.55 and style != "tile")
        if has_ground
        else np.zeros_like(cells)
    )
    _trimmings(canvas, contents, _things(canvas, contents, style))
    targets = np.where(np.isin(contents, (Content.PIECE, Content.EMPTY)), targets, UNLABELLED).astype(
        np.uint8
    )

    zoom, shift = dice.normal(1, 0.004, 2), dice.normal(0, 0.03, 2).clip(-0.09, 0.09) * cell_px
    if dice.random() < 0.07:  # A wrong lattice has no cells.
        contents[:], targets[:] = Content.NO_CELL, UNLABELLED
        axes = np.array([(1, 1), (1, 0), (0, 1)][dice.integers(3)])
        if dice.random() < 0.5:
            shift = axes * dice.uniform(0.3, 0.7, 2) * cell_px
        else:
            zoom, shift = (
                np.where(axes, dice.choice([0.5, 0.5, 2, 2, 3]), 1),
                dice.choice([0, 0.5], 2) * cell_px,
            )
    matrix = np.column_stack([np.diag(zoom), shift + (1 - zoom) * side / 2])
    picture, coverage = (
        cv2.warpAffine(each, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)
        for each in (canvas.picture.clip(0, 255).astype(np.uint8), canvas.coverage)
    )
    if dice.random() < 0.4:
        data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(dice.integers(60, 96))])[1]
        picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return Level(
        cv2.resize(picture, (CELLS * VIEW_PX,) * 2, interpolation=cv2.INTER_AREA),
        contents,
        targets,
        (cv2.resize(coverage, (CELLS * SIDE,) * 2, interpolation=cv2.INTER_AREA).clip(0, 1) * 255).astype(
            np.uint8
        ),
    )
