"""The practice game with rules drawn at random: a player that learns them, beside the oracle."""

import argparse

from fixtures.oracle import play_as_oracle, true_rules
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
    learned_total = oracle_total = 0
    for game in range(arguments.first, arguments.first + arguments.games):
        count = _LEARNING_ROUNDS + arguments.rounds
        rounds = [Options(seed=seed, kinds=_KINDS, rules_seed=game) for seed in range(count)]
        truth, rules, scores = true_rules(rounds[0]), WordedRules(), []
        for options in rounds:
            player = Player(PlayChoices(), TIGHTEST, rules)
            scores.append(play_as_oracle(options, player, knows_specials=False).score)
            rules = player.worded_rules
        learned = sum(scores[_LEARNING_ROUNDS:])
        oracle = sum(
            play_as_oracle(options, Player(PlayChoices(), TIGHTEST, truth)).score
            for options in rounds[_LEARNING_ROUNDS:]
        )
        print(f"game {game}: {learned} against {oracle}\n  true    {truth}\n  learned {rules}", flush=True)
        learned_total, oracle_total = learned_total + learned, oracle_total + oracle
    print(f"{learned_total / oracle_total:.0%} of the oracle's score")


if __name__ == "__main__":
    main()
