"""Commands to a running practice window, one a line. Each is answered by one line of JSON."""

import json
from collections.abc import Callable
from typing import Any

from swappilot.practice.scene import Banner
from swappilot.practice.view import View

MAX_PX = 16384  # beyond any screen
MAX_FREEZE_S = 3600
EFFECTS: dict[str, dict[str, Any]] = {
    "tint": {"tint": 0.25},
    "flash": {"flash": True},
    "shake": {"shake_px": 3},
    "particles": {"particles": True},
}


def obey(view: View, line: str) -> str:
    """Carry out a command, other than `close`, and return its answer once the result is drawn."""
    view.advance()
    if line == "tally":
        return view.game.tally.to_json()
    try:
        _act(view, line)
    except ValueError as error:
        return json.dumps({"error": f"cannot do {line!r}: {error}"})
    view.show_frame()
    view.root.update_idletasks()
    game, layout = view.game, view.game.layout
    return json.dumps(
        {
            "board_box": view.on_screen(layout.board_box),
            "again_box": view.on_screen(layout.again_box),
            "resting": game.resting(),
            "over": game.over,
            "frames": view.frames,
        }
    )


def _number(word: str, low: float, high: float) -> float:
    if not low <= (number := float(word)) <= high:
        raise ValueError(f"{word} is not from {low} to {high}")
    return number


def _pixels(word: str, low: int = -MAX_PX) -> int:
    return int(_number(word, low, MAX_PX))


def _act(view: View, line: str) -> None:
    game, root = view.game, view.root
    switches: dict[str, Callable[[bool], None]] = {
        "popup": game.popup,
        "dim": game.dim,
        "toast": game.toast,
        "cover": view.cover,
    }
    match line.split():
        case [name] | [name, "on"] if name in switches:
            switches[name](True)
        case [name, "off"] if name in switches:
            switches[name](False)
        case ["banner", "off"]:
            game.banner(None)
        case ["banner"] | ["banner", "on" | "blocking"]:
            game.banner(Banner(blocks=line.endswith("blocking")))
        case ["veil", share]:
            game.veil(_number(share, 0, 1))
        case ["effects", *names] if set(names) <= EFFECTS.keys():
            game.effects(**{key: value for name in names for key, value in EFFECTS[name].items()})
        case ["freeze", seconds]:
            game.freeze(_number(seconds, 0, MAX_FREEZE_S))
        case ["sidebar", width]:
            view.sidebar(_pixels(width, 0))
        case ["move", x, y]:
            root.geometry(f"+{_pixels(x)}+{_pixels(y)}")
        case ["resize", width, height]:
            root.geometry(f"{_pixels(width, 1)}x{_pixels(height, 1)}")
        case ["minimise"]:
            root.iconify()
        case ["restore"]:
            root.deiconify()
            root.lift()
        case ["title", _, *_]:
            root.title(line.split(maxsplit=1)[1])
        case ["restart"]:
            game.restart()
        case ["end"]:
            game.end()
        case ["state"]:
            pass
        case _:
            raise ValueError("no such command; docs/practice.md lists them")
