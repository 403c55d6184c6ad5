"""The calibration window: check and correct the grid and the kinds on a frozen screenshot."""

import tkinter as tk
from collections import deque
from dataclasses import replace
from tkinter import ttk

import solver
from capture import Frame
from swappilot.calibration import Found
from swappilot.gui.calibration.draft import Draft
from swappilot.gui.calibration.kinds import Edit, KindList
from swappilot.gui.calibration.marks import draw_marks
from swappilot.gui.calibration.rules import edit_rules
from swappilot.gui.widgets import Box, BoxEditor, Change, ShotDialog, theme
from swappilot.profiles import WordedRules
from swappilot.words import tr
from vision import Grid, PaletteError

USUAL_SIDE = 7
READABLE_CELL_PX = 36  # at 100% scaling; a board whose cells would show smaller is zoomed in on
UNDO_STEPS = 100


def edit_calibration(frame: Frame, found: Found | None, parent: tk.Misc | None = None) -> Found | None:
    """The grid, the kinds and the rules that the user accepted; None if they cancelled."""
    draft = Draft.of(frame.image, found.grid if found else None, found.palette if found else None)
    profile = found.profile if found else None
    known = profile.play.rules_with(profile.rules) if profile else WordedRules()
    edited = _Editor(draft, known, parent).run()
    if edited is None or edited.grid is None:
        return None
    return Found(frame, edited.grid, edited.palette, rules=edited.rules, offered=draft.palette)


class _Editor:
    def __init__(self, draft: Draft, known: WordedRules, parent: tk.Misc | None) -> None:
        self._draft, self._known_rules = draft, known
        self._earlier: deque[Draft] = deque(maxlen=UNDO_STEPS)
        self._dialog = dialog = ShotDialog(tr("swappilot calibration"), draft.image, parent)
        self._shot = shot = dialog.shot
        shot.bind("<<Redrawn>>", lambda _: self._mark())
        self._box = BoxEditor(shot, self._box_changed, self._clicked)
        self._snaps = tk.BooleanVar(shot, True)
        self._sides: list[ttk.Spinbox] = []
        gap = theme.px(shot, 4)
        dialog.side.configure(padding=(3 * gap, 3 * gap, 3 * gap, 0))
        self._grid_tools(dialog.side, gap).pack(fill="x")
        ttk.Label(dialog.side, text=tr("Kinds"), style="Heading.TLabel").pack(fill="x", pady=(3 * gap, gap))
        foot = ttk.Frame(dialog.side)
        foot.pack(side="bottom", fill="x")
        relearn = ttk.Button(
            foot, text=tr("Learn again"), command=lambda: self._change(self._draft.relearned())
        )
        self._undo = ttk.Button(foot, text=tr("Undo"), command=self._go_back)
        _side_by_side(foot, 0, relearn, self._undo)
        ttk.Button(foot, text=tr("Rules…"), command=self._edit_rules).grid(columnspan=2, sticky="ew")
        self._kinds = KindList(dialog.side, draft, self._edit, self._mark)
        self._kinds.pack(fill="both", expand=True)
        dialog.window.bind("<Control-z>", lambda _: self._undo.invoke())

    def run(self) -> Draft | None:
        self._show()
        self._dialog.open()
        self._zoom_if_small()
        return self._draft if self._dialog.wait() else None

    def _edit_rules(self) -> None:
        rules = self._draft.rules
        picked = edit_rules(self._known_rules.model_copy(update=rules), self._dialog.window)
        self._change(replace(self._draft, rules={**rules, **picked}))
        self._dialog.window.grab_set()

    def _grid_tools(self, parent: tk.Misc, gap: int) -> ttk.Frame:
        frame = ttk.Frame(parent)
        ttk.Label(frame, text=tr("Grid"), style="Heading.TLabel").grid(sticky="w", pady=(0, gap))
        counts = [ttk.Frame(frame), ttk.Frame(frame)]
        for count, text in zip(counts, (tr("Rows"), tr("Columns")), strict=True):
            side = ttk.Spinbox(
                count, from_=solver.MIN_SIDE, to=solver.MAX_SIDE, width=2, command=self._resized
            )
            side.set(USUAL_SIDE)
            side.bind("<KeyRelease>", lambda _: self._resized())
            side.pack(side="right")
            ttk.Label(count, text=text).pack(side="right", padx=gap)
            self._sides.append(side)
        _side_by_side(frame, 1, *counts)
        whole = ttk.Button(frame, text=tr("Whole picture"), command=lambda: self._shot.show(self._shot.whole))
        _side_by_side(frame, 2, whole, ttk.Button(frame, text=tr("Zoom to board"), command=self._zoom))
        snaps = ttk.Checkbutton(frame, text=tr("Snap the box to the board"), variable=self._snaps)
        snaps.grid(row=3, columnspan=2, sticky="w", pady=(gap, 0))
        return frame

    def _size(self) -> tuple[int, int] | None:
        """None while what is being typed is no size."""
        texts = [side.get().strip() for side in self._sides]
        if all(
            text.isdecimal() and len(text) < 3 and solver.MIN_SIDE <= int(text) <= solver.MAX_SIDE
            for text in texts
        ):
            return int(texts[0]), int(texts[1])
        return None

    def _resized(self) -> None:
        grid, size = self._draft.grid, self._size()
        if grid and size and size != (grid.rows, grid.cols):
            self._change(self._draft.with_grid(replace(grid, rows=size[0], cols=size[1])))

    def _box_changed(self, box: Box, change: Change) -> None:
        rough = Grid(*box, *(self._size() or (USUAL_SIDE, USUAL_SIDE)))
        if change is Change.NUDGED or not self._snaps.get():
            self._change(self._draft.with_grid(rough))
        elif change is Change.PULLED:
            self._change(self._draft.with_pulled(rough))
        else:
            self._change(self._draft.with_drawn(rough))
        if change is Change.DRAWN and self._draft.is_board:
            self._zoom_if_small()

    def _clicked(self, x: float, y: float) -> None:
        if cell := self._draft.cell_at(x, y):
            self._kinds.offer_lesson(cell, *self._shot.winfo_pointerxy())

    def _edit(self, edit: Edit) -> None:
        try:
            self._change(self._draft.with_palette(edit(self._draft.palette)))
        except PaletteError as error:
            verdict, acceptable = tr("That cannot be done."), self._draft.is_board
            self._dialog.say(verdict, str(error), acceptable=acceptable, colour=theme.ALERT)

    def _change(self, draft: Draft) -> None:
        self._earlier.append(self._draft)
        self._draft = draft
        self._show()

    def _go_back(self) -> None:
        self._draft = self._earlier.pop()
        self._show()

    def _zoom(self) -> None:
        if grid := self._draft.grid:
            margin_x, margin_y = grid.width / 6, grid.height / 6
            corner = grid.left - margin_x, grid.top - margin_y
            self._shot.show((*corner, grid.width + 2 * margin_x, grid.height + 2 * margin_y))

    def _zoom_if_small(self) -> None:
        grid, shot = self._draft.grid, self._shot
        if grid and shot.magnification * grid.width / grid.cols < theme.px(shot, READABLE_CELL_PX):
            self._zoom()

    def _mark(self) -> None:
        draw_marks(self._shot, self._draft, self._kinds.selected)

    def _show(self) -> None:
        grid = self._draft.grid
        if grid and self._size() != (grid.rows, grid.cols):
            self._sides[0].set(grid.rows)
            self._sides[1].set(grid.cols)
        self._undo.state(["!disabled" if self._earlier else "disabled"])
        self._kinds.show(self._draft)
        self._box.show(grid.box if grid else None)
        self._mark()
        verdict, advice, colour = _verdict(self._draft)
        self._dialog.say(verdict, advice, acceptable=self._draft.is_board, colour=colour)


def _side_by_side(frame: ttk.Frame, row: int, left: ttk.Widget, right: ttk.Widget) -> None:
    gap = theme.px(frame, 2)
    left.grid(row=row, column=0, sticky="ew", pady=gap, padx=(0, gap))
    right.grid(row=row, column=1, sticky="ew", pady=gap, padx=(gap, 0))
    frame.columnconfigure((0, 1), weight=1, uniform="halves")


def _verdict(draft: Draft) -> tuple[str, str, str]:
    """What the window says of the draft, what to do next, and the colour to say it in."""
    if draft.grid is None:
        return tr("Drag a box round the board."), tr("A rough one will do: it snaps to the grid."), theme.GOLD
    if not draft.is_board:
        advice = tr("Drag a new box round it, or correct the rows and columns.")
        return tr("There is no board in this box."), advice, theme.ALERT
    figures = {"rows": draft.grid.rows, "cols": draft.grid.cols, "kinds": len(draft.palette.letters)}
    if draft.unread:
        verdict = tr("{rows} × {cols}, {kinds} kinds. Cells not read: {unread}.")
        advice = tr("Click a cell marked ? to say what it is, or accept: unread cells are left alone.")
        return verdict.format(**figures, unread=draft.unread), advice, theme.GOLD
    advice = tr("Click a cell to correct it. Arrow keys move the box; with Shift they resize it.")
    return tr("{rows} × {cols}, {kinds} kinds. Every cell is read.").format(**figures), advice, theme.ACCENT
