"""What can be chosen about a practice game before it starts."""

import math
from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal

from swappilot.practice import levels

LETTERS = "RBGYPOW"  # red, blue, green, yellow, purple, orange, white


def _about(
    text: str, low: float = 0, high: float = math.inf, choices: tuple[str, ...] = ()
) -> dict[str, Any]:
    return {"help": text, "range": (low, high), "choices": choices}


@dataclass(frozen=True)
class Options:
    """Each field is also a flag of `swappilot practice`."""

    rows: int = field(default=7, metadata=_about("rows of the board", 4, 16))
    cols: int = field(default=7, metadata=_about("columns of the board", 4, 16))
    kinds: int = field(default=7, metadata=_about("kinds of piece", 4, len(LETTERS)))
    seed: int = field(default=0, metadata=_about("decides the boards and the refills", -math.inf))
    round_s: float = field(default=60.0, metadata=_about("length of a round", 0.1))
    swap_s: float = field(default=0.14, metadata=_about("time that a swap takes", 0.001))
    clear_s: float = field(default=0.2, metadata=_about("time that a clear takes", 0.001))
    fall_cells_per_s: float = field(default=10.0, metadata=_about("speed of falling pieces", 0.1, 1000))
    specials: bool = field(default=False, metadata=_about("blasting pieces, pigs and shifting pieces"))
    lobby: bool = field(default=False, metadata=_about("begin at a start screen"))
    countdown_s: float = field(default=0.0, metadata=_about("ignore input this long before each round"))
    auto_restart_s: float | None = field(
        default=None, metadata=_about("start the next round this long after time is up")
    )
    overlap: Literal["take", "drop", "queue"] = field(
        default="take",
        metadata=_about("what becomes of a move made while pieces move", choices=("take", "drop", "queue")),
    )
    gestures: Literal["both", "drag", "click", "none"] = field(
        default="both",
        metadata=_about("the gestures that make a swap", choices=("both", "drag", "click", "none")),
    )
    min_hold_s: float = field(default=0.0, metadata=_about("ignore gestures shorter than this"))
    deaf_after_clear_s: float = field(default=0.0, metadata=_about("ignore moves this long after a clear"))
    lag_s: float = field(default=0.0, metadata=_about("show frames this late", 0, 10))
    level: int = field(
        default=0, metadata=_about("begin at this level, instead of plain rounds", 0, levels.COUNT)
    )
    rules_seed: int = field(default=0, metadata=_about("play with specials whose rules are drawn from this"))
    far_click: Literal["selects", "deselects"] = field(
        default="selects",
        metadata=_about("what a click away from the selected piece does", choices=("selects", "deselects")),
    )
    refill_late_s: float = field(default=0.0, metadata=_about("new pieces come this late", 0, 10))

    def __post_init__(self) -> None:
        for option in fields(self):
            _check(option, getattr(self, option.name))
        for side in ("rows", "cols") if self.level else ():
            object.__setattr__(self, side, levels.SIDE)


def _check(option: Field[Any], value: Any) -> None:
    choices, (low, high) = option.metadata["choices"], option.metadata["range"]
    if choices:
        if value not in choices:
            raise ValueError(f"{option.name} is {value!r}, but must be one of {', '.join(choices)}")
    elif value is not None and not low <= value <= high:
        wanted = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise ValueError(f"{option.name} is {value!r}, but must be {wanted}")
