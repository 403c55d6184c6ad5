"""The goals as play understands them: each kind's picture, lit if it is collected. A click corrects that."""

import tkinter as tk
from tkinter import ttk
from typing import Literal

import numpy as np

from swappilot.devices import Sight
from swappilot.gui.panel.jobs import Play
from swappilot.gui.widgets import theme, to_photo
from swappilot.words import tr
from vision import Grid, Image

_SIDE_PX = 24
_UNWANTED = 0.4  # Of a picture's brightness.


class Goals(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(
            parent, width=1, background=ttk.Style(parent).lookup("TFrame", "background"), highlightthickness=0
        )
        self.configure(height=theme.px(self, _SIDE_PX))
        self._pictures: dict[str, Image] = {}
        self._photos: list[tk.PhotoImage] = []
        self._play: Play | None = None
        self._shown: object = None
        self.tag_bind("kind", "<Button-1>", self._correct)

    def show(self, play: Play | None) -> None:
        self._play, sight = play, play.status.sight if play else None
        self._pictures = _pictures_in(sight, self._pictures) if sight else {}
        # A kind that the user has added has no counter.
        added, needs = (play.controls.goal_kinds, play.status.counts.wanted) if play else ({}, ())
        wanted = {letter: "✓" if added.get(letter) else str(left) for letter, left in needs}
        targets = len(sight.reading.board.layers.targets) if sight else 0
        if (shown := ([*self._pictures], wanted, targets, self.winfo_width())) != self._shown:
            self._shown = shown
            self._draw(wanted, targets)

    def _draw(self, wanted: dict[str, str], targets: int) -> None:
        self.delete("all")
        side, gap, left, self._photos = theme.px(self, _SIDE_PX), theme.px(self, 3), 0, []
        for letter, picture in sorted(self._pictures.items()):
            lit = picture if letter in wanted else (picture * _UNWANTED).astype(np.uint8)
            self._photos.append(to_photo(self, lit, side, side))
            self.create_image(left, 0, image=self._photos[-1], anchor="nw", tags=("kind", f"is {letter}"))
            left += side + gap
            if letter in wanted:
                left = self._write(wanted[letter], left, "w", "needed") + 2 * gap
        if targets:
            self._write(tr("Targets {}").format(targets), self.winfo_width(), "e", "targets")

    def _write(self, text: str, x: int, anchor: Literal["w", "e"], tag: str) -> int:
        """Returns its right edge."""
        middle = theme.px(self, _SIDE_PX) // 2
        return self.bbox(
            self.create_text(
                x, middle, text=text, anchor=anchor, fill=theme.GOLD, font="TkDefaultFont", tags=tag
            )
        )[2]

    def _correct(self, _: object) -> None:
        if self._play:
            letter, controls = self.gettags("current")[1][-1], self._play.controls
            controls.goal_kinds = {
                **controls.goal_kinds,
                letter: letter not in dict(self._play.status.counts.wanted),
            }


def _pictures_in(sight: Sight, known: dict[str, Image]) -> dict[str, Image]:
    """With one of each kind that is new."""
    reading, frame, grid = sight.reading, sight.frame, sight.grid
    odd = reading.marked | reading.moving | reading.board.layers.locked
    width, height = grid.width // grid.cols, grid.height // grid.rows
    for row, col in np.ndindex(grid.rows, grid.cols):
        if (letter := reading.board[row, col]).isalnum() and letter not in known and (row, col) not in odd:
            x, y = grid.moved(-frame.area.left, -frame.area.top).centre((row, col))
            known = {
                **known,
                letter: Grid(x - width // 2, y - height // 2, width, height, 1, 1).crop(frame.image).copy(),
            }
    return known
