"""The practice game with its specials' rules drawn at random: a player that learns them, beside one told."""

import argparse

from fixtures.told import play_told, told_rules
from swappilot.player import Player
from swappilot.player.tuner import TIGHTEST
from swappilot.practice import Options
from swappilot.profiles import PlayChoices, WordedRules

_LEARNING_ROUNDS, _KINDS = 5, 6


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rules", description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--rounds", type=int, default=4, help="that are scored, after five to learn in")
    parser.add_argument("--first", type=int, default=1, help="the first game's seed")
    arguments = parser.parse_args()
    learned_total = told_total = 0
    for game in range(arguments.first, arguments.first + arguments.games):
        count = _LEARNING_ROUNDS + arguments.rounds
        rounds = [Options(seed=seed, kinds=_KINDS, rules_seed=game) for seed in range(count)]
        truth, rules, scores = told_rules(rounds[0]), WordedRules(), []
        for options in rounds:
            player = Player(PlayChoices(), TIGHTEST, rules)
            scores.append(play_told(options, player, knows_specials=False).score)
            rules = player.worded_rules
        learned = sum(scores[_LEARNING_ROUNDS:])
        told = sum(
            play_told(options, Player(PlayChoices(), TIGHTEST, truth)).score
            for options in rounds[_LEARNING_ROUNDS:]
        )
        print(f"game {game}: {learned} against {told}\n  true    {truth}\n  learned {rules}", flush=True)
        learned_total, told_total = learned_total + learned, told_total + told
    print(f"{learned_total / told_total:.0%} of the told player's score")


if __name__ == "__main__":
    main()
