"""Plays the practice game through the panel, and photographs the panel for the player's guides."""

import argparse
import os
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from fixtures.virtual_screen import VirtualScreen
from fixtures.window_user import PANEL, User, scaled
from swappilot.practice import Options, PracticeWindow
from swappilot.words import tr

_DRAWN_S, _ROUND_S, _ROUNDS = 0.5, 8, 3


def photograph(folder: Path, language: str, percent: int, *, of_every_window: bool) -> None:
    def save(name: str, title: str = "swappilot") -> None:
        left, top, width, height = user.see(title, "window").box
        time.sleep(_DRAWN_S)
        picture = ImageGrab.grab((left, top, left + width, top + height), xdisplay=screen.env["DISPLAY"])
        picture.quantize().save(folder / f"{name}.{language[:2]}.png", optimize=True)

    def visit(button: str, name: str, title: str) -> None:
        user.click(button, "TButton")
        save(name, title)
        screen.close_window(":ACTIVE:")

    os.environ["LANGUAGE"] = language
    options, title = Options(seed=3, round_s=_ROUND_S, lobby=True), tr("Practice game") + " 1"
    with tempfile.TemporaryDirectory() as home, VirtualScreen((1920, 1080)) as screen:
        screen.env["SWAPPILOT_HOME"] = home
        with PracticeWindow(options, title=title, position=(20, 60), env=screen.env) as game:
            user = User(screen, scaled(PANEL, percent), language)
            user.click(tr("Practice game"), "TMenubutton")
            user.click(title, "entry")
            user.type_into(user.see("1", "TSpinbox"), str(_ROUNDS))
            user.click(tr("Start"), "TButton")
            game.send("restart")
            user.see(tr("Play again"), "TButton", 60)
            save("question")
            user.click(tr("Play again"), "TButton")
            user.see(tr("Round {} of {}").format(2, _ROUNDS))
            time.sleep(_ROUND_S / 2)
            save("panel")
            user.see(tr("Finished"), seconds=90)
            visit(tr("Screens…"), "screens", tr("Taught screens"))
            visit(tr("Results…"), "results", tr("Results"))
            user.click(tr("More"))
            save("more")
            if of_every_window:
                user.click(tr("Automatic"), "TMenubutton")
                save("menu")
                user.press("Escape")
                visit(tr("Teach a button…"), "teach", tr("Teach a button"))
                game.send("restart")
                user.click(tr("More"))
                user.click(tr("Calibrate…"), "TButton")
                user.see(tr("Cancel (Esc)"))
                save("calibration", user.things("window")[-1].text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.panel_pictures", description=__doc__)
    parser.add_argument("--into", type=Path, default=Path(__file__).parents[1] / "docs/pictures")
    parser.add_argument("--languages", nargs="+", default=["en", "zh_CN"])
    parser.add_argument("--percent", type=int, default=100, help="the screen's scaling")
    parser.add_argument("--all", action="store_true", help="also a menu, and the windows that no guide shows")
    arguments = parser.parse_args()
    arguments.into.mkdir(parents=True, exist_ok=True)
    for language in arguments.languages:
        photograph(arguments.into, language, arguments.percent, of_every_window=arguments.all)


if __name__ == "__main__":
    main()
