"""Teaches the buttons of 羊村消消乐 as a user would, and then leaves swappilot alone with it."""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from benchmarks.real_games import HARNESS
from benchmarks.vision.level_screens import harness

_TITLE, _SLIDE_IN_S = "羊村", 2
# Each key press shows the next screen that has a button to teach, and the state is that button's box.
_TOUR = """
    const ui = YXXL.UI, cfg = YXXL.Levels.LEVELS[0];
    const result = win => ui.showResult(
        {mode: "level", win, cfg, stars: 2, score: 900, bells: 5 * win, canResume: !win});
    const tour = [
        ["btn-result-next", () => result(true)],
        ["btn-result-next", () => result(false)],
        ["btn-start-level", () => ui.showPrelevel(cfg, "level")],
        ["story-skip", () => ui.showStory(YXXL.Levels.storyForLevelIntro(1))],
    ];
    let shown = null, begun = false;
    addEventListener("keydown", () => {
        const [id, show] = tour.shift();
        show();
        shown = id;
    });
    addEventListener("load", () => YXXL.Assets.preload().then(() => {
        ui.showPrelevel(cfg, "level");
        document.getElementById("btn-start-level").click();
        begun = true;
    }));
    const state = () => {
        const box = document.getElementById(shown)?.getBoundingClientRect();
        const left = screenX + (outerWidth - innerWidth) / 2, top = screenY + outerHeight - innerHeight;
        const place = box && [left + box.x, top + box.y, box.width, box.height].map(Math.round);
        return begun && {begun, box: place};
    };
"""
_BUTTONS = (["next", "--means", "won"], ["try again", "--means", "lost"], ["start"], ["skip"])
_SWAPPILOT = [sys.executable, "-m", "swappilot"]


def teach() -> None:
    with harness().Desktop() as desktop:
        game = harness().WebGame(desktop, HARNESS.parents[1] / "games/yangcun", "520,860", _TOUR)
        calibrate = [*_SWAPPILOT, "calibrate", "--window", _TITLE, "--yes"]
        subprocess.run(calibrate, env=desktop.env, check=True)
        for button in _BUTTONS:
            desktop.ask("xdotool", "key", "n")
            time.sleep(_SLIDE_IN_S)
            region = ",".join(map(str, game.verdict()["box"]))
            subprocess.run([*calibrate, "--region", region, "--button", *button], env=desktop.env, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.unattended", description=__doc__)
    parser.add_argument("--level", type=int, default=1, help="the first")
    parser.add_argument("--rounds", default="12")
    parser.add_argument("flags", nargs="*", help="more for `play`, after --")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SWAPPILOT_HOME"] = home
        teach()
        rounds = arguments.rounds
        play = ["play", "--window", _TITLE, "--now", "--rounds", rounds, "--losses", rounds, *arguments.flags]
        subprocess.run(
            [sys.executable, HARNESS, f"yangcun:{arguments.level}:{rounds}", "--", *_SWAPPILOT, *play]
        )


if __name__ == "__main__":
    main()
