"""Times the first swap that other people's games take, from the command: in an empty home, and again."""

import argparse
import signal
import subprocess
import sys
import time
from typing import Any

from benchmarks.arena.tools import harness

_LONGEST_S, _SETTLES_S = 20.0, 3.0


def swaps_taken(game: Any) -> int:
    """Any count that goes up with each."""
    game.watch()
    if hasattr(game, "counts"):
        return int(game.counts["accepted"])
    if "swaps" in game.state:
        return sum(is_taken for _, is_taken in game.state["swaps"])
    return -int(game.state["moves_left"] or -game.state["score"])


def first_swap_s(desktop: Any, game: Any, title: str) -> float | None:
    command = [sys.executable, "-m", "swappilot", "play", "--window", title, "--now"]
    env = desktop.env | {"SWAPPILOT_HOME": str(desktop.home / "swappilot")}
    before, began_at, taken_s = swaps_taken(game), time.perf_counter(), None
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as player:
        while taken_s is None and time.perf_counter() - began_at < _LONGEST_S:
            time.sleep(0.01)
            taken_s = time.perf_counter() - began_at if swaps_taken(game) > before else None
        time.sleep(_SETTLES_S)
        player.send_signal(signal.SIGTERM)
    time.sleep(_SETTLES_S)
    return taken_s


def main() -> None:
    real, web = harness(), harness("web_games")
    games = {name: (game, game.title) for name, game in web.GAMES.items()}
    games |= {"gweled": (real.Gweled, "Gweled"), "yangcun": (real.Yangcun, "羊村")}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.first_swap", description=__doc__)
    parser.add_argument("games", nargs="+", choices=games)
    for name in parser.parse_args().games:
        with real.Desktop() as desktop:
            game = games[name][0](desktop)
            new, known = (first_swap_s(desktop, game, games[name][1]) for _ in range(2))
            saved = len(list(desktop.home.glob("swappilot/profiles/*.toml")))
        new, known = (new and round(new, 1)), (known and round(known, 1))
        print(f"{name}: {new} s when new, {known} s when known, {saved} profile", flush=True)


if __name__ == "__main__":
    main()
