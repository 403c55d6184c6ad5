"""The practice game with rules drawn at random: a player that learns them, beside the oracle."""

import argparse

from fixtures.oracle import play_as_oracle, true_rules
from fixtures.random_rules import layers_learned, specials_learned, summed
from swappilot.learning import TIGHTEST
from swappilot.player import Player
from swappilot.practice import Options
from swappilot.profiles import PlayChoices, WordedRules

_LEARNING_ROUNDS, _KINDS = 5, 6


def _first_rounds(games: range) -> None:
    for name, game in (("Specials", specials_learned), ("Layers", layers_learned)):
        learned = summed(game, games)
        print(
            f"{name}: of {learned.rules} rules, {learned.right} right, {learned.wrong} wrong and "
            f"{learned.unknown} unknown; {learned.failed_gestures / len(games):.1f} failed gestures a game"
        )


def _beside_the_oracle(games: range, scored_rounds: int) -> None:
    learned_total = oracle_total = 0
    for game in games:
        count = _LEARNING_ROUNDS + scored_rounds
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


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rules", description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--rounds", type=int, default=4, help="that are scored, after five to learn in")
    parser.add_argument("--first", type=int, default=1, help="the first game's seed")
    parser.add_argument("--one-round", action="store_true", help="count what a first round teaches instead")
    arguments = parser.parse_args()
    games = range(arguments.first, arguments.first + arguments.games)
    if arguments.one_round:
        _first_rounds(games)
    else:
        _beside_the_oracle(games, arguments.rounds)


if __name__ == "__main__":
    main()
