"""A Tk window that shows a game and gives it the mouse."""

import time
import tkinter as tk
from collections.abc import Callable

import cv2

from swappilot.practice.art import icon_png
from swappilot.practice.draw import Painter
from swappilot.practice.flags import MIN_CELL_PX, Request
from swappilot.practice.layout import CELL_PX, Box, Layout
from swappilot.practice.rules import Game
from swappilot.practice.screens import BACKGROUND

SCREEN_SHARE = 0.85  # the most of the screen's height or width that a new window takes


def _fitting_cell_px(layout: Layout, width: int, height: int) -> int:
    cell_px = max(MIN_CELL_PX, height // layout.rows)
    while cell_px > MIN_CELL_PX:
        across, down = layout._replace(cell_px=cell_px).size
        if across <= width and down <= height:
            break
        cell_px -= 1
    return cell_px


class View:
    def __init__(self, root: tk.Tk, request: Request) -> None:
        self.root, self.game = root, Game(request.options)
        self.frames = 0
        self._painter = Painter(request.cell_px or self._natural_cell_px())
        self._painter.update(self.game)
        self._size = width, height = self._painter.layout.size
        self._corner = (0, 0)  # of the picture, in the window
        self._place: Box | None = None
        self._cover: tk.Toplevel | None = None
        self._photo = tk.PhotoImage(master=root)
        colour = "#{:02x}{:02x}{:02x}".format(*reversed(BACKGROUND))
        self._canvas = tk.Canvas(root, background=colour, highlightthickness=0)
        self._item = self._canvas.create_image(0, 0, anchor="nw", image=self._photo)
        self._canvas.pack(fill="both", expand=True)
        x, y = request.position or (
            max(0, (root.winfo_screenwidth() - width) // 2),
            max(0, (root.winfo_screenheight() - height) // 2),
        )
        root.title(request.title)
        root.iconphoto(True, tk.PhotoImage(master=root, data=icon_png()))
        root.geometry(f"{width}x{height}+{x}+{y}")
        root.minsize(*self._painter.layout._replace(cell_px=MIN_CELL_PX).size)
        self._canvas.bind("<ButtonPress-1>", lambda event: self._point(self.game.press, event))
        self._canvas.bind("<B1-Motion>", lambda event: self._point(self.game.move, event))
        self._canvas.bind("<ButtonRelease-1>", lambda event: self._point(self.game.release, event))
        root.bind("<Configure>", self._configured)
        root.bind("<Unmap>", lambda event: self._displace() if event.widget is root else None)
        self._born_s = time.perf_counter()
        self._fit()

    def advance(self) -> None:
        self.game.advance(time.perf_counter() - self._born_s)

    def show_frame(self) -> None:
        self.advance()
        boxes = self._painter.update(self.game)
        if (self._photo.width(), self._photo.height()) != self._painter.layout.size:
            self._fit()
        else:
            for box in boxes:
                self._put(box)
        self.frames += 1

    def on_screen(self, box: Box) -> Box:
        """From the picture's pixels to the screen's."""
        x, y = self._canvas.winfo_rootx() + self._corner[0], self._canvas.winfo_rooty() + self._corner[1]
        return x + box[0], y + box[1], box[2], box[3]

    def sidebar(self, width_px: int) -> None:
        """Add a side bar as emulators do: the window widens, and the board shifts within it."""
        self._size = self._size[0] + width_px - self.game.layout.sidebar_px, self._size[1]
        self.game.sidebar(width_px)
        self.root.geometry("{}x{}".format(*self._size))

    def cover(self, on: bool) -> None:
        """Put another window over the middle of the board."""
        if self._cover is not None:
            self._cover.destroy()
            self._cover = None
        if on:
            self._displace()
            left, top, width, height = self.on_screen(self.game.layout.part(0.15, 0.15, 0.7, 0.7))
            self._cover = cover = tk.Toplevel(self.root, background="#f0f0f0")
            cover.title("Another window")
            cover.overrideredirect(True)  # so that it is exactly there, at once, with any window manager
            cover.attributes("-topmost", True)
            cover.geometry(f"{width}x{height}+{left}+{top}")
            cover.bind(
                "<ButtonPress-1>", lambda event: self._point(lambda *_: self.game.press_cover(), event)
            )
            cover.bind("<ButtonRelease-1>", lambda event: self._point(self.game.release, event))

    def _natural_cell_px(self) -> int:
        root = self.root
        scale = max(1, round(root.winfo_fpixels("1i") / 96 * 4) / 4)
        room = int(root.winfo_screenwidth() * SCREEN_SHARE), int(root.winfo_screenheight() * SCREEN_SHARE)
        return min(round(CELL_PX * scale), _fitting_cell_px(self.game.layout, *room))

    def _point(self, handle: Callable[[float, float], None], event: "tk.Event[tk.Misc]") -> None:
        self.advance()
        handle(event.x - self._corner[0], event.y - self._corner[1])

    def _displace(self) -> None:
        self.advance()
        self.game.displace()

    def _configured(self, event: "tk.Event[tk.Misc]") -> None:
        root = self.root
        place = root.winfo_rootx(), root.winfo_rooty(), root.winfo_width(), root.winfo_height()
        if event.widget is root and place != self._place:
            self._place = place
            self._displace()
            if place[2:] != self._size:
                self._size = place[2:]
                self._painter = Painter(_fitting_cell_px(self.game.layout, *self._size))
                self._painter.update(self.game)
                self._fit()

    def _fit(self) -> None:
        width, height = self._painter.layout.size
        self._corner = max(0, (self._size[0] - width) // 2), max(0, (self._size[1] - height) // 2)
        self._photo.configure(width=width, height=height)
        self._canvas.coords(self._item, *self._corner)
        self._put((0, 0, width, height))

    def _put(self, box: Box) -> None:
        left, top, width, height = box
        rgb = cv2.cvtColor(self._painter.picture[top : top + height, left : left + width], cv2.COLOR_BGR2RGB)
        ppm = b"P6 %d %d 255\n" % (width, height) + rgb.tobytes()
        self.root.tk.call(self._photo, "put", ppm, "-format", "ppm", "-to", left, top)
