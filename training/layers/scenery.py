"""What lies behind and beside a board, and what comes over it: backdrops, panels, sparks and lettering."""

from collections.abc import Sequence

import cv2
import numpy as np

from training.layers.brushes import RADIUS, Array, X, Y, colour, filled, noise, pale, rounded, solid, vivid
from training.layers.canvas import CELLS, Canvas, ready
from training.layers.pieces import any_emoji

_ROUGH_PX = 8  # A cell of the backdrop, which is drawn small and enlarged.


def backdrop(canvas: Canvas, emoji: Array) -> None:
    dice, rough = canvas.dice, Canvas(canvas.dice, int(canvas.dice.choice([_ROUGH_PX, 2 * _ROUGH_PX])))
    base, side = colour(dice, (0, 0.8), (0.05, 1)), rough.side
    rough.picture[..., :3] = base
    if dice.random() < 0.7:
        fade = np.linspace(0, dice.uniform(0, 0.8), side, dtype=np.float32)[:, None, None]
        rough.picture[..., :3] += (colour(dice) - base) * fade
        for _ in range(dice.integers(0, 10)):
            corners = dice.uniform(0, side, 2) + dice.normal(0, side * dice.uniform(0.03, 0.3), (5, 2))
            points, shade = corners.astype(np.int32), (base * 0.5 + colour(dice) * 0.5).tolist()
            if dice.random() < 0.4:
                cv2.fillPoly(rough.picture, [points], shade)
            elif dice.random() < 0.4:
                cv2.polylines(rough.picture, [points], False, shade, int(dice.integers(1, 8)))
            else:
                axes = dice.integers(3, side // 3, 2).tolist()
                cv2.ellipse(rough.picture, points[0].tolist(), axes, 0, 0, 360, shade, -1)
        for _ in range(dice.choice([0, 0, 2, 5])):
            cells = dice.uniform(1.5, 9)
            figure = ready(any_emoji(dice, emoji), round(cells * rough.cell_px)) * np.float32(
                dice.uniform(0.3, 1)
            )
            rough.lay(figure, *dice.uniform(0, CELLS, 2) - cells / 2)
        for grains in (4, 9, 20, 70):  # Clouds, foliage, sand.
            if dice.random() < 0.45:
                rough.picture += noise(dice, grains, (side, side))[..., None] * dice.uniform(
                    0, 42 - 9 * np.log(grains)
                )
    blurred = cv2.blur(rough.picture, (int(dice.choice([1, 1, 2, 6])),) * 2).clip(0, 255)
    canvas.picture = np.asarray(cv2.resize(blurred, (canvas.side,) * 2), np.float32)
    if dice.random() < 0.12:  # A table, a wall or a floor.
        for lines in (canvas.picture, canvas.picture.swapaxes(0, 1)):
            lines[:: dice.integers(10, 50)] *= np.float32(0.6)
    elif dice.random() < 0.08:  # A page of text.
        shade, size = colour(dice, (0, 0.5)), dice.uniform(0.35, 0.9)
        for row in np.arange(0, CELLS, 1.3 * size):
            canvas.words(row, dice.uniform(-1, 6), size, shade)


def window(canvas: Canvas, box: Array, emoji: Array) -> None:
    """Another program's, at a row, column, height and width: a table of figures, a page, or icons."""
    dice, sheet = canvas.dice, Canvas(canvas.dice, canvas.cell_px)
    paper = colour(dice, (0, 0.1), (0.9, 1) if dice.random() < 0.7 else (0.1, 0.3))
    ink, form = paper + (255 * (paper.mean() < 128) - paper) * dice.uniform(0.3, 0.9), dice.integers(4)
    sheet.picture = sheet.picture[: int(box[2] * canvas.cell_px), : int(box[3] * canvas.cell_px)]
    sheet.picture[:] = (*paper, 1)
    down, across = (
        dice.uniform(0.7, 1.4, 2) if form == 0 else (dice.uniform(0.25, 0.7), dice.uniform(0.4, 1.6))
    )
    for row in np.arange(0, box[2], down):
        if form == 1:
            sheet.words(row, 0, 0.7 * down, ink, text=sheet.any_text(40))
        for col in np.arange(0, box[3], across) if form != 1 else ():
            if form == 0:
                sheet.lay(ready(any_emoji(dice, emoji), round(0.55 * down * canvas.cell_px)), row, col)
            else:
                sheet.words(row, col, 0.6 * down, ink, text=str(dice.integers(10 ** int(1 + across / down))))
    for lines, pitch in ((sheet.picture, down), (sheet.picture.swapaxes(0, 1), across)) if form > 1 else ():
        lines[:: round(pitch * canvas.cell_px), :, :3] = (ink + paper) / 2
    canvas.lay(sheet.picture, *box[:2])


def panel(canvas: Canvas, box: Array, icons: Sequence[Array]) -> Array:
    """A dialog, a banner or a bar of counters, at a row, column, height and width. It gives what it hides."""
    dice, sheet = canvas.dice, Canvas(canvas.dice, canvas.cell_px)
    height, width = (box[2:] * canvas.cell_px).astype(int).clip(4, canvas.side).tolist()
    paper = pale(dice) if dice.random() < 0.4 else colour(dice)
    sheet.picture = np.zeros((height, width, 4), np.float32)
    shading = np.linspace(1, dice.choice([1, dice.uniform(0.6, 1)]), height)[:, None, None]
    sheet.picture[..., :3] = paper * shading
    for _ in range(dice.integers(0, 2 + int(box[2]))):
        shade = colour(dice, (0, 0.6), (0, 0.4) if paper.mean() > 128 else (0.8, 1))
        sheet.words(
            dice.uniform(0, 0.7) * box[2], dice.uniform(0, 0.5) * box[3], dice.uniform(0.25, 0.8), shade
        )
    for _ in range(dice.integers(0, 4)):
        place = dice.random(2) * box[2:] - 0.5
        place = (place + box[:2]).round() - box[:2] if dice.random() < 0.6 else place
        button = solid(dice, rounded(0.42, dice.choice([2, 6]), tall=dice.choice([1, 0.4])), vivid(dice))
        sized = ready(button, canvas.cell_px * int(dice.choice([1, 1, 3])))
        sheet.lay(icons[int(dice.integers(len(icons)))] if dice.random() < 0.6 else sized, *place)
    if dice.random() < 0.5:
        cv2.rectangle(sheet.picture, (0, 0, width, height), colour(dice).tolist(), int(dice.integers(2, 9)))
    radius = int(dice.choice([0, dice.uniform(0.1, 0.5)]) * min(height, width, canvas.cell_px))
    inner = np.zeros((height, width), np.float32)
    inner[radius : height - radius, radius : width - radius] = dice.choice([1, 1, 1, 0.88])
    mask = cv2.dilate(inner, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    sheet.picture[..., 3] = 1
    canvas.lay(sheet.picture * mask[..., None], *box[:2])
    return canvas.shares(mask, *box[:2])


def sparks(canvas: Canvas) -> None:
    dice, star = canvas.dice, (1 - 45 * abs(X * Y) - 2 * RADIUS).clip(0, 1) * 2
    shape = (star, 2 - 4 * RADIUS, rounded(0.3, 8))[dice.integers(3)].clip(0, 1)
    middle, spread = dice.uniform(0, CELLS, 2), dice.uniform(0.5, 4)
    for _ in range(dice.integers(1, 4)):
        shade = pale(dice) if dice.random() < 0.6 else vivid(dice)
        spark = ready(filled(shape, shade), int(dice.uniform(0.15, 0.6) * canvas.cell_px))
        for place in dice.normal(middle, spread, (dice.integers(2, 14), 2)):
            canvas.lay(spark, *place)


def floating_words(canvas: Canvas) -> Array:
    """A score or a word of praise. It gives what it hides."""
    dice = canvas.dice
    shade = pale(dice) if dice.random() < 0.6 else vivid(dice)
    size = dice.choice([dice.uniform(0.3, 0.6), dice.uniform(0.6, 1.5)], p=[0.7, 0.3])
    return canvas.words(dice.uniform(0, CELLS - 1), dice.uniform(0, CELLS - 3), size, shade, colour(dice))


def floating_scores(canvas: Canvas) -> Array:
    """A small one over each of some cells, as after a cascade. It gives what they hide."""
    dice = canvas.dice
    shade, edge, size, text = vivid(dice), colour(dice), dice.uniform(0.3, 0.5), f"+{dice.integers(1, 30)}0"
    places = dice.integers(CELLS, size=(dice.integers(3, 12), 2)) + np.array([dice.uniform(-0.2, 0.4), 0])
    return np.asarray(sum(canvas.words(row, col, size, shade, edge, text) for row, col in places))
