"""The look that all windows share, at the screen's scaling."""

import tkinter as tk
from tkinter import font, ttk

from PIL import Image, ImageDraw

import capture
from swappilot.errors import SwappilotError
from swappilot.practice import icon_png
from swappilot.words import speaks_chinese

PAGE = "#201e33"
CARD = "#2d2a47"
WELL = "#171626"
RAISED = "#403c63"
HOVER = "#504b7a"
CHOSEN = "#6a5be0"
TEXT = "#f4f3fc"
QUIET = "#aeaad0"
FADED = "#716d94"
ACCENT = "#35d399"
GOLD = "#ffd050"
ALERT = "#ff7a7a"

_LATIN_FONTS = ("Segoe UI", "Noto Sans", "Liberation Sans", "DejaVu Sans")
_CHINESE_FONTS = ("Microsoft YaHei UI", "Microsoft YaHei", "Noto Sans CJK SC", "WenQuanYi Micro Hei")


def px(widget: tk.Misc, length: float) -> int:
    """A length at 100% scaling, in this screen's pixels."""
    return round(length * max(1.0, round(widget.winfo_fpixels("1i") / 24) / 4))


def new_window(title: str, parent: tk.Misc | None = None) -> tk.Tk | tk.Toplevel:
    """A themed window that is hidden until its caller has laid it out."""
    window: tk.Tk | tk.Toplevel
    if parent is None:
        capture.become_dpi_aware()
        try:
            window = tk.Tk(className="swappilot")
        except tk.TclError as error:
            raise SwappilotError(
                f"a window cannot be opened ({error}). Run this on a desktop; `swappilot --help` lists "
                "what works without one."
            ) from None
    else:
        window = tk.Toplevel(parent)
        if parent.winfo_viewable():  # a window that belongs to a hidden one would be hidden too
            window.transient(parent.winfo_toplevel())
    window.withdraw()
    window.title(title)
    window.configure(background=PAGE)
    if ttk.Style(window).lookup("TFrame", "background") != PAGE:
        window.iconphoto(True, tk.PhotoImage(master=window, data=icon_png()))
        _style(window, _set_fonts(window))
        _open_menus_on_release(window)
    return window


def menu(parent: tk.Misc) -> tk.Menu:
    return tk.Menu(
        parent,
        tearoff=False,
        background=RAISED,
        foreground=TEXT,
        activebackground=CHOSEN,
        activeforeground=TEXT,
        disabledforeground=QUIET,
        relief="ridge",
        activeborderwidth=0,
        borderwidth=px(parent, 3),
    )


def pack_with_scrollbar(table: ttk.Treeview) -> None:
    bar = ttk.Scrollbar(table.master, command=table.yview)
    table.configure(yscrollcommand=bar.set)
    bar.pack(side="right", fill="y")
    table.pack(fill="both", expand=True)


def _open_menus_on_release(window: tk.Misc) -> None:
    """On X11, Tk opens a button's menu on the press, and the release of an unhurried click closes it."""
    if window.tk.call("tk", "windowingsystem") == "x11":
        for event in ("<Button-1>", "<B1-Leave>"):
            window.unbind_class("TMenubutton", event)
        window.bind_class("TMenubutton", "<ButtonRelease-1>", "ttk::menubutton::Popdown %W")


def _set_fonts(window: tk.Misc) -> str:
    present, usual = set(font.families(window)), font.nametofont("TkDefaultFont", window).actual("family")
    wanted = _CHINESE_FONTS if speaks_chinese() else _LATIN_FONTS
    family = next((name for name in wanted if name in present), usual)
    for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont"):
        font.nametofont(name, window).configure(family=family, size=-px(window, 13))
    return family


def _style(window: tk.Misc, family: str) -> None:
    style, gap = ttk.Style(window), px(window, 6)

    def flat(colour: str) -> dict[str, str]:
        return dict.fromkeys(("background", "bordercolor", "lightcolor", "darkcolor"), colour)

    def shade(name: str, *states: tuple[str, str]) -> None:
        style.map(name, background=states, bordercolor=states, lightcolor=states, darkcolor=states)

    def bold(size: int) -> tuple[str, int, str]:
        return family, -px(window, size), "bold"

    style.theme_use("clam")
    style.configure(".", **flat(PAGE), foreground=TEXT, troughcolor=WELL, focuscolor=QUIET, arrowcolor=TEXT)
    style.configure(".", selectbackground=CHOSEN, selectforeground=TEXT, insertcolor=TEXT)
    style.map(".", background=[], foreground=[("disabled", FADED)], arrowcolor=[("disabled", FADED)])
    style.configure("TFrame", background=PAGE)
    style.configure("Quiet.TLabel", foreground=QUIET)
    style.configure("Heading.TLabel", font=bold(14))
    style.configure("Figure.TLabel", font=bold(16), background=CARD)
    style.configure("Caption.TLabel", font=(family, -px(window, 12)), background=CARD, foreground=QUIET)
    style.configure("Caption.TLabel", padding=(0, 0, 0, gap // 2))
    for name in ("TButton", "TMenubutton", "Toolbutton"):
        style.configure(name, **flat(RAISED), padding=(gap, gap * 2 // 3), anchor="center", width=0)
        shade(name, ("disabled", CARD), ("selected", CHOSEN), ("active", HOVER))
    style.configure("TMenubutton", arrowsize=px(window, 4))
    style.configure("Dropdown.TMenubutton", anchor="w")
    # The theme's own gives the text only the width that was asked for.
    style.layout(
        "Dropdown.TMenubutton",
        [
            (
                "Menubutton.border",
                {
                    "children": [
                        ("Menubutton.indicator", {"side": "right", "sticky": ""}),
                        ("Menubutton.padding", {"children": [("Menubutton.label", {})]}),
                    ]
                },
            )
        ],
    )
    style.configure("Accent.TButton", **flat(ACCENT), foreground=WELL, font=bold(15), focuscolor=WELL)
    style.configure("Accent.TButton", padding=(gap * 2, gap))
    shade("Accent.TButton", ("disabled", CARD), ("active", "#62e4b4"))
    style.configure("Answer.TButton", font=bold(14), padding=(gap // 2, gap))
    style.configure("Likely.Answer.TButton", **flat(GOLD), foreground=WELL)
    shade("Likely.Answer.TButton", ("disabled", CARD), ("active", "#ffe08a"))
    for name in ("TEntry", "TSpinbox"):
        style.configure(name, **flat(RAISED), fieldbackground=WELL, padding=gap * 2 // 3)
        style.configure(name, lightcolor=WELL, darkcolor=WELL, arrowsize=px(window, 13))
        style.map(name, background=[("disabled", CARD), ("active", HOVER)], bordercolor=[("focus", CHOSEN)])
        style.map(name, fieldbackground=[], lightcolor=[], darkcolor=[], foreground=[("disabled", FADED)])
    style.map("TSpinbox", selectbackground=[("readonly", WELL)], selectforeground=[("readonly", TEXT)])
    # The theme's own mark is a cross, which many read as "no".
    style.element_create("tick", "image", _tick_box(window, False), ("selected", _tick_box(window, True)))
    style.layout(
        "TCheckbutton",
        [("tick", {"side": "left", "sticky": ""}), ("Checkbutton.focus", {"children": [("label", {})]})],
    )
    style.configure("Treeview", **flat(WELL), fieldbackground=WELL, rowheight=px(window, 38), indent=0)
    style.map("Treeview", background=[("selected", CHOSEN)], foreground=[("selected", TEXT)])
    style.configure("Heading", **flat(CARD), foreground=QUIET, relief="flat")
    shade("Heading", ("active", CARD))
    style.configure("TScrollbar", **flat(RAISED), arrowsize=px(window, 12), gripcount=0)
    shade("TScrollbar", ("disabled", WELL))


def _tick_box(window: tk.Misc, ticked: bool) -> str:
    """The name of a picture that lasts as long as Tk does."""
    side, fine = px(window, 16), 8
    unit = side * fine / 16
    picture = Image.new("RGB", ((side + px(window, 6)) * fine, side * fine), PAGE)
    pen, square = ImageDraw.Draw(picture), (0, 0, side * fine - 1, side * fine - 1)
    pen.rounded_rectangle(
        square, 3 * unit, CHOSEN if ticked else WELL, CHOSEN if ticked else FADED, round(unit)
    )
    if ticked:
        pen.line(
            [(x * unit, y * unit) for x, y in ((3.5, 8.5), (6.5, 11.5), (12.5, 4.5))], TEXT, round(2 * unit)
        )
    picture = picture.reduce(fine)
    ppm = b"P6 %d %d 255\n" % picture.size + picture.tobytes()
    return str(window.tk.call("image", "create", "photo", "-data", ppm, "-format", "ppm"))
