"""Boards, moves and questions in the terminal."""

import sys
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Move

if TYPE_CHECKING:
    from capture import Window
    from vision import Palette

_Colour = tuple[int, int, int]

_BY_INITIAL: dict[str, _Colour] = {
    "B": (80, 160, 240),
    "P": (170, 120, 220),
    "R": (240, 80, 100),
    "W": (235, 235, 235),
    "N": (200, 125, 70),
    "G": (130, 210, 70),
    "Y": (245, 210, 70),
    "O": (250, 155, 50),
    "C": (70, 215, 210),
    "M": (235, 110, 220),
    "A": (150, 150, 160),
    "K": (250, 180, 190),
}
# Parts backgrounds that need white letters from those that need black ones.
_DARK = 330


def console(*, on_stderr: bool = False) -> Console:
    """Text is never markup here: it may be a window's title or a kind's name."""
    return Console(stderr=on_stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def move_text(move: Move) -> str:
    cells = "-".join(f"({row + 1},{col + 1})" for row, col in move)
    return cells if len(move) == 2 else f"tap {cells}"


def board_text(board: Board, palette: "Palette | None" = None, marked: Collection[Cell] = ()) -> Text:
    colours = _colours(board, palette)
    text = Text("   " + "".join(f"{col:^3}" for col in range(1, board.cols + 1)))
    for row, symbols in enumerate(board.cells):
        text.append(f"\n{row + 1:2} ")
        for col, symbol in enumerate(symbols):
            colour, style = colours.get(symbol), "dim"
            if colour:
                style = "{} on rgb({},{},{})".format("white" if sum(colour) < _DARK else "black", *colour)
            label = board.label(Cell(row, col))
            text.append(f"[{label}]" if (row, col) in marked else f" {label} ", style)
    return text


def ask_which_window(windows: Sequence["Window"]) -> "Window":
    from swappilot.devices import describe, refuse_to_guess

    if not (sys.stdin and sys.stdin.isatty()):
        return refuse_to_guess(windows)
    choices = {str(number): window for number, window in enumerate(windows, 1)}
    for number, window in choices.items():
        print(f"{number:>3}. {describe(window)}", file=sys.stderr)
    while True:
        print("Which window is the game? Type its number: ", end="", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline()):
            return refuse_to_guess(windows)
        if answer.strip() in choices:
            return choices[answer.strip()]


def _colours(board: Board, palette: "Palette | None") -> dict[str, _Colour]:
    kinds = sorted(set("".join(board.cells)) - {UNKNOWN, HOLE, SPECIAL})
    colours = {kind: _BY_INITIAL[kind] for kind in kinds if kind in _BY_INITIAL}
    if palette:
        colours |= {kind.letter: kind.colour for kind in palette.kinds if kind.role == "piece"}
    spare = (colour for colour in _BY_INITIAL.values() if colour not in colours.values())
    return colours | dict(zip((kind for kind in kinds if kind not in colours), spare, strict=False))
