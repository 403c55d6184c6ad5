"""The panel's live view: the board as the player sees it, and its next move."""

import tkinter as tk

import numpy as np

from solver import UNKNOWN, Cell, Move, Swap
from swappilot.devices import Sight
from swappilot.gui.widgets import draw_layers, theme, to_photo

EMPTY_SIDE = 7
ARROW_OVERSHOOT = 0.2  # of a cell, past each centre, so that the heads leave room for a shaft


class LiveView(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, width=1, height=1, background=theme.WELL, highlightthickness=0)
        self._shown: object = None
        self._photo: tk.PhotoImage | None = None

    def show(self, sight: Sight | None, move: Move | None) -> None:
        """Redraws only when the reading, the move or its own size has changed."""
        room_x, room_y = self.winfo_width(), self.winfo_height()
        shown = room_x, room_y, sight and (sight.reading.board, sight.reading.moving, move)
        if shown == self._shown:
            return
        self._shown = shown
        self.delete("live")
        if sight is None:
            self._draw_empty(room_x, room_y)
            return
        grid, reading = sight.grid, sight.reading
        scale = min(room_x / grid.width, room_y / grid.height)
        width, height = round(grid.width * scale), round(grid.height * scale)
        self._photo = to_photo(self, sight.frame.image, width, height)
        self.create_image(room_x // 2, room_y // 2, image=self._photo, tags=("live", "board"))

        def centre(row: float, col: float) -> tuple[float, float]:
            x, y = (col + 0.5) * width / grid.cols, (row + 0.5) * height / grid.rows
            return x + (room_x - width) / 2, y + (room_y - height) / 2

        cell_px = min(width / grid.cols, height / grid.rows)
        unread = reading.board.unread - reading.moving - reading.gaps
        for cell in map(Cell._make, np.ndindex(grid.rows, grid.cols)):
            draw_layers(
                self,
                reading.board,
                cell,
                (*centre(cell.row - 0.45, cell.col - 0.45), *centre(cell.row + 0.45, cell.col + 0.45)),
                "live",
            )
            if cell in unread:
                self._mark_unknown(*centre(*cell), cell_px)
        if isinstance(move, Swap):
            down, right = ((b - a) * ARROW_OVERSHOOT for a, b in zip(*move, strict=True))
            first = centre(move.first.row - down, move.first.col - right)
            self._arrow(first, centre(move.second.row + down, move.second.col + right), cell_px)
        elif move is not None:
            (x, y), reach = centre(*move.cell), cell_px / 2
            ring = x - reach, y - reach, x + reach, y + reach
            self.create_oval(ring, outline=theme.TEXT, width=cell_px / 7, tags=("live", "move"))

    def _draw_empty(self, room_x: int, room_y: int) -> None:
        cell_px = min(room_x, room_y) // EMPTY_SIDE
        left, top = ((room - EMPTY_SIDE * cell_px) // 2 for room in (room_x, room_y))
        for row, col in np.ndindex(EMPTY_SIDE, EMPTY_SIDE):
            if (row + col) % 2:
                x, y = left + col * cell_px, top + row * cell_px
                self.create_rectangle(x, y, x + cell_px, y + cell_px, fill=theme.CARD, width=0, tags="live")

    def _mark_unknown(self, x: float, y: float, cell_px: float) -> None:
        reach = cell_px * 0.3
        self.create_rectangle(x - reach, y - reach, x + reach, y + reach, fill=theme.ALERT, tags="live")
        font = ("TkDefaultFont", -round(cell_px / 2), "bold")
        self.create_text(x, y, text=UNKNOWN, fill=theme.WELL, font=font, tags=("live", "unknown"))

    def _arrow(self, start: tuple[float, float], end: tuple[float, float], cell_px: float) -> None:
        """White on a dark edge, to stand out on any piece."""
        along = np.subtract(end, start) / np.hypot(*np.subtract(end, start)) * cell_px
        across = along[::-1]
        head = [(0.42, 0.1), (0.42, 0.3), (0, 0), (0.42, -0.3), (0.42, -0.1)]
        points = [
            (tip + sign * (back * along + side * across)).tolist()
            for tip, sign in ((np.array(start), 1), (np.array(end), -1))
            for back, side in head
        ]
        edge = max(1, round(cell_px / 14))
        self.create_polygon(points, fill=theme.TEXT, outline=theme.WELL, width=edge, tags=("live", "move"))
