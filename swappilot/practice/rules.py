"""The practice game: rounds, screens and the clock. It shares no code with the solver."""

import math
import random
from collections import deque
from collections.abc import Callable

from swappilot.practice.effects import banner_box
from swappilot.practice.field import Field
from swappilot.practice.layout import CELL_PX, Layout, inside
from swappilot.practice.levels import Level, level
from swappilot.practice.options import Options
from swappilot.practice.pieces import Power, Spot, spots_of
from swappilot.practice.scene import Banner, Obstacles, Phase, Scene
from swappilot.practice.tally import Tally
from swappilot.practice.touch import Touch


class Game:
    """A game whose clock starts at 0 s. Input and commands take effect at the time of the last `advance`.

    What happens depends on the seed and on the times of the input, never on how often `advance` is called.
    """

    def __init__(self, options: Options) -> None:
        self.options = options
        self.tally = Tally()
        self.cell_px = CELL_PX  # of the picture that presses land on; a Painter sets it to its own
        self._clock_s = 0.0  # the caller's time
        self._now = 0.0  # the game's time, which is behind by every freeze
        self._frozen_s = self._thaws_s = 0.0
        self._backlog: list[tuple[Callable[[float, float], None], float, float]] = []
        self._obstacles = Obstacles()
        self._went_s = self._toast_s = 0.0
        self._pressed_at = (0.0, 0.0)
        self._on_button = False
        self._history: deque[Scene] = deque()
        self._phase: Phase = "lobby"
        self._phase_ends_s = math.inf
        self._deal()
        if not options.lobby:
            self.restart()
        self._remember()

    @property
    def over(self) -> bool:
        """Whether the time-up screen shows."""
        return self._phase == "over"

    @property
    def board_shows(self) -> bool:
        return self._phase == "round" and not (
            self._obstacles.popup or self._obstacles.dim or self._obstacles.veil
        )

    @property
    def layout(self) -> Layout:
        return Layout(self.options.rows, self.options.cols, self.cell_px, self._obstacles.sidebar_px)

    @property
    def level(self) -> Level:
        """What is left of the level."""
        return self._field.level

    def resting(self) -> tuple[str, ...]:
        """The true letters, row by row: '*' for a piece to tap, '#' for no cell or a stone, else '?'."""
        field, rows, cols = self._field, range(self.options.rows), range(self.options.cols)
        marks = dict.fromkeys(field.level.holes | field.level.stones, "#")
        marks |= {spot: piece.letter for spot, piece in field.pieces.items() if piece.motion == "rest"}
        return tuple("".join(marks.get((row, col), "?") for col in cols) for row in rows)

    def empty(self) -> set[Spot]:
        """The cells that no piece is in, or on its way to."""
        level = self._field.level
        return (
            spots_of(self.options.rows, self.options.cols)
            - level.holes
            - level.stones
            - self._field.pieces.keys()
        )

    def specials(self) -> dict[Spot, Power]:
        """The special pieces that are at rest."""
        return {s: p.power for s, p in self._field.pieces.items() if p.power and p.motion == "rest"}

    def scene(self) -> Scene:
        """What the screen shows: the game as it was `lag_s` ago."""
        shown_s = max(0.0, self._now - self.options.lag_s)
        while len(self._history) > 1 and self._history[1].now <= shown_s:
            self._history.popleft()
        return self._history[0]._replace(now=shown_s) if self._history else self._snapshot()

    def advance(self, now: float) -> None:
        self._clock_s = max(self._clock_s, now)
        if self._clock_s < self._thaws_s:
            return
        backlog, self._backlog = self._backlog, []
        for handle, x, y in backlog:
            self._input(handle, x, y)
        until_s = self._clock_s - self._frozen_s
        while (due_s := self._next_event_s()) <= until_s:
            self._now = due_s
            self._step()
            self._remember()
        self._now = max(self._now, until_s)

    def press(self, x: float, y: float) -> None:
        self.tally.button_down = True
        self._input(self._press, x, y)

    def move(self, x: float, y: float) -> None:
        if self.tally.button_down:
            self._input(self._move, x, y)

    def release(self, x: float, y: float) -> None:
        self.tally.button_down = False
        self._input(self._release, x, y)

    def restart(self) -> None:
        """Start a new round at once."""
        self._deal()
        self.tally.rounds += 1
        self._phase, self._phase_ends_s = "round", self._starts_s + self.options.round_s
        self._remember()

    def end(self) -> None:
        """Time is up now."""
        if self._phase == "round":
            self._phase_ends_s = self._now

    def popup(self, on: bool = True) -> None:
        """Put a dialog with a Buy button over the board."""
        self._obstruct(self._obstacles._replace(popup=on), on)

    def dim(self, on: bool = True) -> None:
        self._obstruct(self._obstacles._replace(dim=on), on)

    def toast(self, on: bool = True, spot: Spot | None = None) -> None:
        """Show an offer in one cell, by default the middle one."""
        spot = spot or (self.options.rows // 2, self.options.cols // 2)
        self._toast_s = self._now
        self._obstruct(self._obstacles._replace(toast=spot if on else None), False)

    def banner(self, banner: Banner | None) -> None:
        self._toast_s = self._now
        self._obstruct(self._obstacles._replace(banner=banner), bool(banner and banner.blocks))

    def veil(self, share: float) -> None:
        """Dim the board by this much. It takes no input meanwhile."""
        self._obstruct(self._obstacles._replace(veil=share), share > 0)

    def effects(
        self, tint: float = 0, flash: bool = False, shake_px: int = 0, particles: bool = False
    ) -> None:
        """These change only the picture."""
        self._obstruct(
            self._obstacles._replace(tint=tint, flash=flash, shake_px=shake_px, particles=particles), False
        )

    def sidebar(self, width_px: int) -> None:
        """Widen the picture by a bar on its left, which shifts the board."""
        self._obstruct(self._obstacles._replace(sidebar_px=width_px), True)

    def freeze(self, seconds: float) -> None:
        """Stall the picture and the clock. Input is kept, and handled afterwards."""
        self._thaws_s = max(self._thaws_s, self._clock_s) + seconds
        self._frozen_s += seconds

    def displace(self) -> None:
        """Note that the board has just left its place on the screen: stray presses are timed from now."""
        if self.board_shows:
            self._went_s = self._now
            self._touch.cancel()

    def press_cover(self) -> None:
        """Count a press that landed on a window over the board."""
        self.tally.button_down = True
        self.tally.covered += 1
        self._stray(self._went_s)

    @property
    def _is_won(self) -> bool:
        return self.options.level > 0 and self._field.still and not self._field.level.to_clear

    def _deal(self) -> None:
        # A generator for each round, so that round N starts alike however the earlier ones were played.
        rng = random.Random(f"{self.options.seed}/{self.tally.rounds}")
        self._starts_s = self._now + self.options.countdown_s
        self._field = Field(
            self.options, rng, self.tally, level(self.options.level and self.options.level + self.tally.won)
        )
        self._touch = Touch(self.options, self._field, self.tally, self._starts_s)

    def _next_event_s(self) -> float:
        if self._phase != "round":
            return self._phase_ends_s
        return min(self._phase_ends_s, self._field.next_event_s, self._touch.next_event_s)

    def _step(self) -> None:
        if self._phase != "round":
            self.restart()
        elif self._now >= self._phase_ends_s:
            self.displace()
            self.tally.round_pieces.append(self._field.cleared)
            pause_s = self.options.auto_restart_s
            self._phase, self._phase_ends_s = "over", math.inf if pause_s is None else self._now + pause_s
        else:
            if self._now >= self._field.next_event_s:
                self._field.step()
            self._touch.update(self._now)
            if self._is_won:
                self.tally.won, self._phase_ends_s = self.tally.won + 1, self._now

    def _input(self, handle: Callable[[float, float], None], x: float, y: float) -> None:
        if self._clock_s < self._thaws_s:
            self._backlog.append((handle, x, y))
        else:
            handle(x, y)
            self._remember()

    def _press(self, x: float, y: float) -> None:
        layout, spot = self.layout, self.layout.spot_at(x, y)
        self._pressed_at, banner = (x, y), self._obstacles.banner
        self._on_button = (
            self._phase != "round" and not self._obstacles.popup and inside(layout.again_box, x, y)
        )
        if self._on_button:
            return
        if spot is None or spot in self.level.holes or not self.board_shows:
            self.tally.buys += (self.over or self._obstacles.popup) and inside(layout.buy_box, x, y)
            self._stray(self._went_s)
        elif spot == self._obstacles.toast or (banner and inside(banner_box(banner, layout), x, y)):
            self.tally.buys += 1
            self._stray(self._toast_s)
        elif banner and banner.blocks:
            self.tally.gestures, self.tally.ignored = self.tally.gestures + 1, self.tally.ignored + 1
        else:
            self._touch.press(spot, self._now)

    def _move(self, x: float, y: float) -> None:
        from_x, from_y = self._pressed_at
        self._touch.drag((y - from_y) / self.cell_px, (x - from_x) / self.cell_px, self._now)

    def _release(self, x: float, y: float) -> None:
        if self._on_button and self._phase != "round" and inside(self.layout.again_box, x, y):
            self.tally.again += self.over
            self.restart()
        self._on_button = False
        self._move(x, y)
        self._touch.release(self._now)

    def _stray(self, since_s: float) -> None:
        self.tally.stray += 1
        self.tally.stray_delays_s.append(self._now - since_s)

    def _obstruct(self, obstacles: Obstacles, displaces: bool) -> None:
        if displaces:
            self.displace()
        self._obstacles = obstacles
        self._remember()

    def _snapshot(self) -> Scene:
        field = self._field
        return Scene(
            self._now,
            self._phase,
            dict(field.pieces),
            self._touch.selected,
            self._starts_s,
            field.score,
            field.combo,
            field.combo_ends_s,
            self._obstacles,
            field.level,
            self._is_won,
        )

    def _remember(self) -> None:
        if self.options.lag_s:
            self._history.append(self._snapshot())
            self.scene()  # forgets what is too old to be shown
