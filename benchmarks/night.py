"""A day and a night on the virtual clock, with losses, lives running out, offers and crashes.

The practice game stands on a made-up device, and made-up screens lie between its rounds. To be cheap, each
of those is read by OCR, and searched for a board, only once, and the clock leaps while play waits for a life.
"""

import argparse
import json
import random
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from unittest import mock

import cv2
import numpy as np
import psutil

from capture import Frame, Rect
from fixtures.dialogs import Dialog
from fixtures.faults import practice_profile
from fixtures.faulty_desktop import FaultyDesktop
from swappilot.devices import Device
from swappilot.practice import Game, Options
from swappilot.profiles import Keeper, Mark
from swappilot.screens import Screen, read_screen, with_button
from swappilot.session import Controls, Plan, Session, Settings, State
from swappilot.session.game import KnownGame
from vision import Grid, Image

_LIVES, _LIFE_S, _HOUR_S = 5, 30 * 60, 3600
_ROUND_S, _LURE_S, _CRASH_EVERY_ROUNDS, _FAST_FORWARD_S = 3, 20, 12, 30
_STALL_S = 15 * 60  # With a life in hand. Play tries again every ten minutes.
_MAP = Dialog("Level 7", ("Target: 900 points",), "Play", style=1)
_WON = Dialog("Level won!", ("Score 1,240",), "Continue", style=1)
_OFFER = Dialog("Out of moves!", ("Five more moves?",), "No thanks", style=1, offer="900 coins")
_LOST = Dialog("Level failed", ("Score 470",), "Try again", style=1)
_NO_LIVES = Dialog("No lives left", ("Come back later",), "Close", style=1, offer="12 gems")
_LURE = replace(_WON, caption="9 gems")  # The taught button, with a price. It goes by itself.


class Arcade(FaultyDesktop):
    """It is its own `Remote`. A press on a screen is wrong unless it is on that screen's free button."""

    speed, trouble = "plain ADB", ""

    def __init__(self, seed: int) -> None:
        super().__init__(Game(Options(seed=seed, round_s=_ROUND_S)), grab_s=0.15)
        self.origin, self._chance = (0, 0), random.Random(seed)
        self.counts, self.longest_idle_s = Counter[str](), 0.0
        self._dialog: Dialog | None = None
        self._full_at = self._playable_at = 0.0  # When all lives are back, and when a round could have begun.
        self.drawn = cache(self._draw)

    @property
    def has_lost_game(self) -> bool:
        return self.is_minimised

    @property
    def idle_s(self) -> float:
        return self.clock.now() - max(self._playable_at, self._full_at - (_LIVES - 1) * _LIFE_S)

    def restart_game(self) -> bool:
        self.is_minimised, self._dialog = False, _MAP
        self.counts["restarts"] += 1
        return True

    def accepts(self, board: Frame | None) -> bool:
        return True

    def note_search(self, *, has_a_lead: bool) -> None:
        """It has one app."""

    def note_swap_taken(self) -> None:
        """Likewise."""

    def grab(self, rect: Rect) -> Image:
        if self._dialog is None:
            frame = super().grab(rect)
            if not self.game.over:
                return frame
            self._end_round()
        assert self._dialog
        self.clock.sleep(self.grab_s)
        return self.drawn(self._dialog)[0][
            rect.top : rect.top + rect.height, rect.left : rect.left + rect.width
        ]

    def press(self) -> None:
        if self._dialog is None:
            super().press()
        elif self._dialog is _LURE or not self.drawn(self._dialog)[1].contains(*self.pointer_at):
            self.counts["wrong presses"] += 1
        elif self._dialog is _OFFER:
            self._dialog = _LOST
        elif self._dialog is _NO_LIVES:
            self._dialog = _MAP
        elif self._full_at - self.clock.now() > (_LIVES - 1) * _LIFE_S:
            self._dialog = _NO_LIVES
            self.counts["times out of lives"] += 1
        else:
            self._begin_round()

    def _begin_round(self) -> None:
        self.longest_idle_s, self._dialog = max(self.longest_idle_s, self.idle_s), None
        self.game.restart()
        self.counts["rounds"] += 1
        if self.counts["rounds"] % _CRASH_EVERY_ROUNDS == 0:
            self.counts["crashes"] += 1
            self._playable_at = self.clock.now()
            self.set_at(self.clock.now() + _ROUND_S / 2, is_minimised=True)

    def _end_round(self) -> None:
        now, is_won = self.clock.now(), self._chance.random() < 0.4
        self._playable_at, self._dialog = now, _WON if is_won else _OFFER
        self.counts["wins" if is_won else "losses"] += 1
        if not is_won:
            self._full_at = max(self._full_at, now) + _LIFE_S
        elif self._chance.random() < 0.3:
            self._dialog = _LURE
            self.counts["priced look-alikes"] += 1
            self.set_at(now + _LURE_S, _dialog=_WON)

    def _draw(self, dialog: Dialog) -> tuple[Image, Rect]:
        (picture, box), (height, width) = dialog.drawn(), self.painter.picture.shape[:2]
        across, down = width / picture.shape[1], height / picture.shape[0]
        fitted = cv2.cvtColor(cv2.resize(picture, (width, height)), cv2.COLOR_BGR2BGRA)
        place = (round(side * scale) for side, scale in zip(box, (across, down) * 2, strict=True))
        return np.asarray(fitted, np.uint8), Rect(*place)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.night", description=__doc__)
    parser.add_argument("--hours", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arcade, profile, screens, memory_mb = (
        Arcade(arguments.seed),
        practice_profile(),
        dict[bytes, Screen](),
        [],
    )

    board_in, boardless = KnownGame.board_in, set[bytes]()

    def read_once(picture: Image) -> Screen:
        """Only the made-up screens are kept, or this would be what grows."""
        return screens.get(picture.tobytes()) or read_screen(picture)

    def search_once(game: KnownGame, frame: Frame, last: Grid | None) -> Grid | None:
        if (key := frame.image.tobytes()) in boardless:
            return None
        grid = board_in(game, frame, last)
        if key in screens and not (grid or game.search.latest):
            boardless.add(key)
        return grid

    def fast_forward() -> None:
        arcade.at(arcade.clock.now() + _FAST_FORWARD_S + 1, fast_forward)
        if session.status.state is State.OUT_OF_LIVES:
            arcade.clock.sleep(_FAST_FORWARD_S)

    for dialog in (_MAP, _WON, _OFFER, _LOST, _NO_LIVES, _LURE):
        picture, box = arcade.drawn(dialog)
        screens[picture.tobytes()] = screen = read_screen(picture)
        if dialog is not _LURE:
            profile = with_button(
                profile, screen, box, "", Mark.OUT_OF_LIVES if dialog is _NO_LIVES else None
            )
    for hour in range(1, arguments.hours + 1):
        arcade.at(
            hour * _HOUR_S - 1, lambda: memory_mb.append(round(psutil.Process().memory_info().rss / 1e6))
        )
    settings = Settings(seconds=arguments.hours * _HOUR_S, rounds=9999, losses=9999, restarts=True)
    device = Device(arcade, arcade, arcade, arcade.clock, arcade)
    session = Session(device, Plan(Keeper(profile)), settings, Controls(playing=True))
    fast_forward()
    with (
        mock.patch("swappilot.screens.watch.read_screen", read_once),
        mock.patch.object(KnownGame, "board_in", search_once),
    ):
        status = session.run()
    idle_s, counts = round(max(arcade.longest_idle_s, arcade.idle_s)), arcade.counts
    told = {"wins": status.wins, "losses": status.losses, "stopped": status.stopped}
    game = {"wrong presses": 0, **counts, "longest wait with a life in hand, s": idle_s}
    print(json.dumps({"game": game, "swappilot": told, "memory by the hour, MB": memory_mb}))
    is_counted_rightly = (status.wins, status.losses) == (counts["wins"], counts["losses"])
    return int(counts["wrong presses"] > 0 or idle_s > _STALL_S or not is_counted_rightly)


if __name__ == "__main__":
    sys.exit(main())
