"""The baseline, as public bots do it: wait for two equal frames, take the first template, drag by default."""

import argparse
import time

import numpy as np

import capture
import solver
import vision
from swappilot.profiles import store

_BETWEEN_FRAMES_S = 0.02  # Just over one of the game's frames, or a moving board would pass as still.
_DRAG_S = 0.2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile")
    parser.add_argument("box", nargs=4, type=int, help="the board on the screen")
    arguments = parser.parse_args()
    import pyautogui

    profile, box = store.load(arguments.profile), capture.Rect(*arguments.box)
    grid, palette = vision.Grid(*box, *profile.size), profile.palette
    with capture.Screen() as screen:
        while True:
            before = screen.grab(box)
            time.sleep(_BETWEEN_FRAMES_S)
            frame = screen.grab(box)
            if not np.array_equal(before, frame):
                continue
            reading = vision.read_board(frame, grid.moved(-box.left, -box.top), palette)
            if reading.is_board and (swap := solver.best_swap(reading.board, "template")):
                pyautogui.moveTo(*grid.centre(swap.first))
                pyautogui.dragTo(*grid.centre(swap.second), duration=_DRAG_S, button="left")


if __name__ == "__main__":
    main()
