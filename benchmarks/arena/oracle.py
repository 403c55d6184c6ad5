"""Plays levels of other people's games with our search, given the true board, rules and goal."""

import argparse
from collections.abc import Callable
from typing import Any

import solver
from benchmarks.arena.recordings import Truth
from benchmarks.arena.told import ToldGame
from benchmarks.arena.tools import harness
from solver import SPECIAL, Board, Cell, Layers, Move, Rules, SetOff, Special, Swap
from swappilot.learning import with_bombs
from swappilot.profiles import WordedRules

_RESTED_S = 0.15
_MOST_MOVES = 200


def board_of(truth: Truth) -> tuple[Board, int | None]:
    """With the moves that its urgent bombs have left."""
    cells = {place: cell for place in truth.places if (cell := truth[place])}
    specials = {place: each for place, cell in cells.items() if (each := Special.named(cell.special or ""))}

    def where(test: Any) -> frozenset[Cell]:
        return frozenset(place for place, cell in cells.items() if test(cell))

    layers = Layers(
        blockers=where(lambda it: it.holds == "%"),
        empty=where(lambda it: it.holds == "_"),
        locked=where(lambda it: it.is_locked),
        targets=where(lambda it: it.is_target),
        drops=where(lambda it: it.holds == "*" and not it.special),
        cracked=where(lambda it: it.is_cracked),
        crumbling=where(lambda it: it.is_crumbling),
    )
    kindless = (cell for cell, each in specials.items() if each.set_off is not SetOff.MATCHED)
    rows = truth.board.showing(dict.fromkeys(kindless, SPECIAL)).cells
    return with_bombs(Board(rows, specials, layers), truth.fuses)


def rules_of(truth: Truth) -> Rules:
    rules = WordedRules.model_validate(truth.rules).believed()
    return rules._replace(drops_move=truth.drops_move, blockers_move=truth.blockers_move, targets_show=True)


def told_move(
    truth: Truth,
    moves_left: int | None,
    refused: list[Swap],
    search: Callable[..., Move | None] = solver.best_move,
) -> Swap | None:
    board, fuse = board_of(truth)
    move = search(
        board,
        avoid=refused,
        rules=rules_of(truth),
        thorough=True,
        moves_left=moves_left,
        wanted=truth.wanted_kinds,
        fuse=fuse,
    )
    return move if isinstance(move, Swap) else None


def is_won(game: ToldGame) -> bool:
    refused: list[Swap] = []
    last = None
    for _ in range(_MOST_MOVES):
        if not (truth := game.next_rest(_RESTED_S)):
            break
        if not truth.rules:
            raise SystemExit("This game does not tell its rules. candyrain, cupid, shuiguo and yangcun do.")
        refused, last = refused if truth == last else [], truth
        if not (move := told_move(truth, game.running.state["moves_left"] or None, refused)):
            break
        refused.append(move)
        game.make(move, truth.grid)
    return any(result["won"] for result in game.running.state["results"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena.oracle", description=__doc__)
    parser.add_argument("entries", nargs="+", metavar="GAME:LEVEL")
    for entry in parser.parse_args().entries:
        with harness().Desktop() as desktop:
            print(entry, "won" if is_won(ToldGame(entry, desktop)) else "lost", flush=True)


if __name__ == "__main__":
    main()
