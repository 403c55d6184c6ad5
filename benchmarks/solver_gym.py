"""Prints tile-match-gym's steps a second. Run it with the Python of an environment that has it."""

import importlib
import random
import sys
import time

_WARM_UP_STEPS = 200  # numba compiles during these


def steps_per_s(seconds: float) -> float:
    module = importlib.import_module("tile_match_gym.tile_match_env")
    game = module.TileMatchEnv(7, 7, 7, sys.maxsize // 2, colourless_specials=[], colour_specials=[], seed=0)
    rng, (_, info) = random.Random(0), game.reset()
    for _ in range(_WARM_UP_STEPS):
        *_, info = game.step(rng.choice(info["effective_actions"]))
    steps, began_s = 0, time.process_time()
    while (took_s := time.process_time() - began_s) < seconds:
        *_, info = game.step(rng.choice(info["effective_actions"]))
        steps += 1
    return steps / took_s


if __name__ == "__main__":
    print(steps_per_s(float(sys.argv[1])))
