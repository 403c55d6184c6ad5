"""Draws docs/demo.gif, the player at work on the practice game."""

from pathlib import Path

import cv2
from PIL import Image

from fixtures.faulty_desktop import FaultyDesktop
from swappilot.practice import Game, Options
from swappilot.session import Controls, Plan, Session, Settings

_FIRST_S, _SECONDS, _FRAME_S, _COLOURS = 5, 6, 0.05, 96


def main() -> None:
    desktop = FaultyDesktop(Game(Options(seed=4, specials=True)), grab_s=0.002, cell_px=40)
    frames: list[Image.Image] = []

    def take_frame() -> None:
        picture = cv2.cvtColor(desktop.painter.picture, cv2.COLOR_BGR2RGB)
        pointer = desktop.pointer_at[0] - desktop.origin[0], desktop.pointer_at[1] - desktop.origin[1]
        for radius_px, shade in ((7, 0), (5, 255)):
            cv2.circle(picture, pointer, radius_px, (shade, shade, shade), -1, cv2.LINE_AA)
        frames.append(Image.fromarray(picture))

    for index in range(round(_SECONDS / _FRAME_S)):
        desktop.at(_FIRST_S + index * _FRAME_S, take_frame)
    Session(desktop.device, Plan(), Settings(seconds=_FIRST_S + _SECONDS), Controls(playing=True)).run()
    colours = frames[len(frames) // 2].quantize(_COLOURS)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        Path(__file__).parents[1] / "docs/demo.gif",
        save_all=True,
        append_images=rest,
        duration=1000 * _FRAME_S,
        loop=0,
    )


if __name__ == "__main__":
    main()
