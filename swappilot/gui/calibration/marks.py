"""The grid and each cell's reading, drawn over the screenshot."""

from tkinter import font

import numpy as np

from solver import UNKNOWN, Board, Cell
from swappilot.gui.calibration.draft import Draft
from swappilot.gui.widgets import Shot, draw_layers, theme

BADGE_CELLS = 0.17  # a badge's radius
MIN_BADGE_PX, MAX_BADGE_PX = 5, 11


def draw_marks(shot: Shot, draft: Draft, selected: int | None) -> None:
    """A badge with its letter on each cell, and a frame round those unread or of the selected kind."""
    shot.delete("marks")
    if (grid := draft.grid) is None:
        return
    left, top = shot.to_canvas(grid.left, grid.top)
    right, bottom = shot.to_canvas(grid.left + grid.width, grid.top + grid.height)
    xs, ys = (
        np.linspace(left, right, grid.cols + 1).tolist(),
        np.linspace(top, bottom, grid.rows + 1).tolist(),
    )
    for line in [(x, top, x, bottom) for x in xs] + [(left, y, right, y) for y in ys]:
        shot.create_line(line, fill=theme.ACCENT, tags="marks")
    radius = BADGE_CELLS * min(xs[1] - left, ys[1] - top)
    radius = min(max(radius, theme.px(shot, MIN_BADGE_PX)), theme.px(shot, MAX_BADGE_PX))
    lettering = (font.nametofont("TkDefaultFont", shot).actual("family"), -round(radius * 1.5), "bold")
    board = draft.reading.board if draft.reading else Board([UNKNOWN * grid.cols] * grid.rows)
    unread = board.unread
    for cell in map(Cell._make, np.ndindex(grid.rows, grid.cols)):
        row, col = cell
        x, y, is_selected = (
            xs[col] + 2,
            ys[row] + 2,
            selected is not None and draft.kinds.get(cell) == selected,
        )
        frame = x, y, xs[col + 1] - 2, ys[row + 1] - 2
        draw_layers(shot, board, cell, frame, "marks")
        if cell in unread or is_selected:
            colour = theme.GOLD if is_selected else theme.ALERT
            shot.create_rectangle(frame, outline=colour, width=theme.px(shot, 2), tags="marks")
        fill, ink = (theme.ALERT, theme.WELL) if cell in unread else (theme.WELL, theme.TEXT)
        symbol = board.label(cell)
        shot.create_rectangle(x, y, x + 2 * radius, y + 2 * radius, fill=fill, width=0, tags="marks")
        shot.create_text(
            x + radius, y + radius, text=symbol, fill=ink, font=lettering, tags=("marks", "reading")
        )
    shot.tag_raise("box")
    shot.tag_raise("lens")
