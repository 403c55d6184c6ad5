"""Plays a level game from an empty home by real clicks on the panel alone, and counts the actions.

A click is an action, and so is typing a number. The log is held against the game's own results.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import ImageGrab

from benchmarks.arena.games import GAMES
from benchmarks.arena.tools import harness
from fixtures.virtual_screen import CurrentScreen
from fixtures.window_user import PANEL, User
from swappilot.record import logged_results

_FREE_BUTTON = re.compile(r"\d+ +(下一关|继续闯关|再试一次|重新挑战|开始|跳过)\W*")
_ENDS = {"已完成", "已停止", "未能完成", "游戏不响应鼠标"}
_LOOK_EVERY_S, _TAKEN_UP_S, _LONGEST_ROUND_S = 1, 3, 240
_MOST_ACTIONS = 10


def play(user: User, game: Any, title: str, rounds: int, pictures: Path | None) -> list[str]:
    """Returns the actions."""
    user.click("练习游戏", "TMenubutton")
    user.click(title, "entry")
    user.type_into(user.see("1", "TSpinbox"), str(rounds))
    user.click("开始", "TButton")
    actions = ["open the list of games", "choose the game", "click Rounds", "type the number", "Start"]

    def keep_picture() -> None:
        if pictures:
            ImageGrab.grab(xdisplay=user.screen.env["DISPLAY"]).save(pictures / f"{len(actions)}.png")

    played, ends_at = 0, time.monotonic() + _LONGEST_ROUND_S
    while time.monotonic() < ends_at:
        time.sleep(_LOOK_EVERY_S)
        things = user.things()
        if any(each.text in _ENDS for each in things):
            break
        if button := next(
            (each for each in things if each.enabled and _FREE_BUTTON.fullmatch(each.text)), None
        ):
            keep_picture()
            user.click_at(*button.at())
            actions.append(button.text)
            time.sleep(_TAKEN_UP_S)
        if (ended := len(game.verdict()["results"])) > played:
            played, ends_at = ended, time.monotonic() + _LONGEST_ROUND_S
    keep_picture()
    return actions


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.panel_levels", description=__doc__)
    parser.add_argument("--game", choices=("yangcun", "liquor"), default="yangcun")
    parser.add_argument("--level", type=int, default=1, help="the first")
    parser.add_argument("--rounds", type=int, default=10, choices=range(2, 1000), metavar="N")
    parser.add_argument(
        "--pictures", type=Path, help="a folder for the screen at each question, and at the end"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, harness().Desktop() as desktop, CurrentScreen() as screen:
        screen.env = dict(desktop.env)
        os.environ["SWAPPILOT_HOME"] = screen.env["SWAPPILOT_HOME"] = home
        game, title = GAMES[arguments.game].start(desktop, str(arguments.level)), GAMES[arguments.game].title
        actions = play(User(screen, PANEL, "zh_CN"), game, title, arguments.rounds, arguments.pictures)
        verdict, ours = game.verdict(), [(each.outcome, each.score) for each in logged_results()]
    true = [("won" if each["won"] else "lost", each["score"]) for each in verdict["results"]]
    spent = verdict["spent"] if arguments.game == "yangcun" else 0  # The other sells nothing.
    report = {"count": len(actions), "actions": actions, "spent": spent, "game": true, "log": ours}
    print(json.dumps(report, ensure_ascii=False))
    is_right = ours == true and len(true) == arguments.rounds and not spent
    return int(not is_right or len(actions) > _MOST_ACTIONS)


if __name__ == "__main__":
    sys.exit(main())
