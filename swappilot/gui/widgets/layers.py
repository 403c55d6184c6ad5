"""The marks by which both windows show a cell's layers."""

import tkinter as tk

from solver import Board, Cell
from swappilot.gui.widgets import theme


def draw_layers(
    canvas: tk.Canvas, board: Board, cell: Cell, box: tuple[float, float, float, float], tag: str
) -> None:
    """A gold bar under a target, a cross over a blocker, and two bars across a locked piece."""
    (left, top, right, bottom), layers = box, board.layers
    third, width = (right - left) / 3, max(1, round((right - left) / 14))
    lines: list[tuple[tuple[float, ...], str, str]] = []
    if cell in layers.targets:
        lines += [((left, bottom - width, right, bottom - width), theme.GOLD, "target")]
    if cell in layers.blockers:
        lines += [(ends, theme.WELL, "blocker") for ends in (box, (left, bottom, right, top))]
    if cell in layers.locked:
        lines += [((x, top, x, bottom), theme.TEXT, "lock") for x in (left + third, right - third)]
    for ends, colour, name in lines:
        canvas.create_line(list(ends), fill=colour, width=width * (1 + (name == "target")), tags=(tag, name))
