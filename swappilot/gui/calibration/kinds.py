"""The calibration window's list of kinds, and the menu that teaches a cell."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

import numpy as np

from solver import MAX_KINDS, Cell
from swappilot.gui.calibration.draft import Draft
from swappilot.gui.widgets import theme, to_photo
from swappilot.words import kind_name, tr
from vision import Kind, Palette, PaletteError, Role

THUMBNAIL_PX = 32

Edit = Callable[[Palette], Palette]


def _roles() -> dict[Role, str]:
    return {
        "piece": tr("Ordinary piece"),
        "blast": tr("Blasting piece"),
        "tap": tr("Piece to tap"),
        "cross": tr("Tap: clears row and column"),
        "shifter": tr("Tap: clears one kind"),
        "swap": tr("Swap it with any piece"),
        "blocker": tr("Blocker"),
        "hole": tr("Hole in the board"),
    }


class KindList(ttk.Frame):
    """`on_edit` gets each change to the palette as a function, which may raise PaletteError."""

    def __init__(
        self, parent: tk.Misc, draft: Draft, on_edit: Callable[[Edit], None], on_select: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._draft, self._on_edit = draft, on_edit
        self._thumbnails: list[tk.PhotoImage] = []
        self._named: int | None = None  # the kind whose name the entry holds
        gap = theme.px(self, 4)
        self._tree = tree = ttk.Treeview(self, show="tree", columns=("count",), selectmode="browse", height=4)
        tree.column("#0", width=theme.px(self, 200))
        tree.column("count", width=theme.px(self, 40), anchor="e", stretch=False)
        bar = ttk.Scrollbar(self, command=tree.yview)
        tree.configure(yscrollcommand=bar.set)
        tree.grid(row=0, column=0, columnspan=2, sticky="nsew", pady=(0, gap))
        bar.grid(row=0, column=2, sticky="ns", pady=(0, gap))
        tree.bind("<<TreeviewSelect>>", lambda _: self._follow_selection())
        tree.bind("<<TreeviewSelect>>", lambda _: on_select(), add=True)
        self._entry = ttk.Entry(self, width=8)
        self._entry.bind("<KeyRelease>", lambda _: self._rename())
        self._entry.bind("<Return>", self._leave_name)
        self._merge, self._mark, self._lesson = (theme.menu(self) for _ in range(3))
        label = ttk.Label(self, text=tr("Name"))
        self._tools = [
            label,
            self._entry,
            ttk.Menubutton(self, text=tr("Merge with"), menu=self._merge),
            ttk.Menubutton(self, text=tr("Mark as"), menu=self._mark),
            ttk.Button(self, text=tr("Split in two"), command=partial(self._edit_selected, self._split)),
            ttk.Button(self, text=tr("Remove"), command=partial(self._edit_selected, Palette.removed)),
        ]
        for index, tool in enumerate(self._tools):
            row, col = divmod(index, 2)
            tool.grid(
                row=1 + row, column=col, columnspan=1 + col, sticky="ew", padx=(gap * col, 0), pady=gap // 2
            )
        for role, text in _roles().items():
            mark = partial(Palette.marked, role=role)
            self._mark.add_command(label=text, command=partial(self._edit_selected, mark))
        self.rowconfigure(0, weight=1)
        self.columnconfigure((0, 1), weight=1, uniform="halves")

    @property
    def selected(self) -> int | None:
        return next(map(int, self._tree.selection()), None)

    def show(self, draft: Draft) -> None:
        selected, kinds = self.selected, draft.palette.kinds
        stays = selected is not None and len(kinds) >= len(self._draft.palette.kinds)
        self._draft = draft
        self._tree.delete(*self._tree.get_children())
        self._thumbnails = [self._thumbnail(index, kind) for index, kind in enumerate(kinds)]
        for index, (kind, thumbnail) in enumerate(zip(kinds, self._thumbnails, strict=True)):
            count = sum(found == index for found in draft.kinds.values())
            text = f"  {kind.symbol}   {_title(kind)}"
            self._tree.insert("", "end", str(index), text=text, image=thumbnail, values=(count,))
        if stays:
            self._tree.selection_set(str(selected))
            self._tree.see(str(selected))
        self._show_selected()

    def offer_lesson(self, cell: Cell, screen_x: int, screen_y: int) -> None:
        """Ask what the cell is."""
        menu, (image, grid) = self._lesson, (self._draft.image, self._draft.grid)
        assert grid is not None

        def teach(role: Role, letter: str | None = None) -> None:
            self._on_edit(lambda palette: palette.taught(image, grid, cell, role, letter))

        menu.delete(0, "end")
        heading = tr("Row {row}, column {col} is:").format(row=cell.row + 1, col=cell.col + 1)
        menu.add_command(label=heading, state="disabled")
        for index, kind in enumerate(self._draft.palette.kinds):
            if kind.role == "piece":
                self._add_kind(menu, index, partial(teach, "piece", kind.letter))
        menu.add_separator()
        for role, text in _roles().items():
            menu.add_command(
                label=tr("A new kind") if role == "piece" else text, command=partial(teach, role)
            )
        menu.tk_popup(screen_x + 2, screen_y + 2)

    def _add_kind(self, menu: tk.Menu, index: int, command: Callable[[], None]) -> None:
        label, image = f"  {_title(self._draft.palette.kinds[index])}", self._thumbnails[index]
        menu.add_command(label=label, image=image, compound="left", command=command)

    def _thumbnail(self, index: int, kind: Kind) -> tk.PhotoImage:
        """The kind as this board shows it, or else a patch of its colour."""
        cell = next((cell for cell, found in self._draft.kinds.items() if found == index), None)
        picture = self._draft.picture_of(cell) if cell else np.array([[kind.colour[::-1]]], np.uint8)
        return to_photo(self, picture, theme.px(self, THUMBNAIL_PX), theme.px(self, THUMBNAIL_PX))

    def _follow_selection(self) -> None:
        # Redrawing the list raises this event too, late enough to undo a letter that was typed meanwhile.
        if self.selected != self._named:
            self._show_selected()

    def _show_selected(self) -> None:
        selected, kinds = self.selected, self._draft.palette.kinds
        name = "" if selected is None else kind_name(kinds[selected].name)
        if selected != self._named or name != kind_name(self._entry.get().strip()):
            self._entry.state(["!disabled"])
            self._entry.delete(0, "end")
            self._entry.insert(0, name)
        self._named = selected
        for tool in self._tools:
            tool.state(["disabled" if selected is None else "!disabled"])
        self._merge.delete(0, "end")
        for other in range(len(kinds)):
            if other != selected:
                merge = partial(Palette.merged, other=other)
                self._add_kind(self._merge, other, partial(self._edit_selected, merge))

    def _edit_selected(self, edit: Callable[[Palette, int], Palette]) -> None:
        if (selected := self.selected) is not None:
            self._on_edit(lambda palette: edit(palette, selected))

    def _split(self, palette: Palette, index: int) -> Palette:
        assert self._draft.grid is not None
        try:
            return palette.split(index, self._draft.image, self._draft.grid)
        except PaletteError:
            if len(palette.letters) == MAX_KINDS:
                raise
            raise PaletteError(tr("The pieces of this kind all look alike here.")) from None

    def _rename(self) -> None:
        name, index = self._entry.get().strip(), self._named
        if name and index is not None and name != kind_name(self._draft.palette.kinds[index].name):
            self._on_edit(lambda palette: palette.renamed(index, name))

    def _leave_name(self, _event: object) -> str:
        """Enter ends the typing here, rather than accepting the whole window."""
        self._rename()
        self._tree.focus_set()
        return "break"


def _title(kind: Kind) -> str:
    name = kind_name(kind.name)
    return name if kind.role == "piece" or kind.role in kind.name else f"{name} · {kind_name(kind.role)}"
