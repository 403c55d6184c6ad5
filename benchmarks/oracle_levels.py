"""The search on 羊村消消乐, given the true board and rules. The game runs in Node.js, with no screen."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import solver
from benchmarks.arena.tools import harness
from solver import Board, Bonuses, Cell, Layers, Rules, Special

_SPECIALS = {"pan": Special.SWAP, "cake": Special.SWAPPED_KIND, "bomb": Special.SWAPPED_AREA}
_RULES = Rules(
    four=_SPECIALS["pan"],
    five=_SPECIALS["cake"],
    corner=_SPECIALS["bomb"],
    combos=True,
    bonuses=Bonuses(1, 4, 4, 6),
)
# Each line that comes in is a level and a seed to begin, or a swap. Whatever draws or sounds does nothing.
_HOST = """
    const nothing = new Proxy(function () {}, {
        get: (_, key) => key === Symbol.toPrimitive ? () => 1 : key === "then" ? undefined : nothing,
        apply: () => nothing, set: () => true});
    let clock = 0, frame;
    Object.assign(globalThis, {window: globalThis, document: nothing, addEventListener: nothing,
        YXXL: {UI: nothing, Audio: nothing, Assets: nothing, Store: nothing},
        setInterval: call => frame = call, setTimeout: call => setImmediate(call)});
    performance.now = () => clock;
    for (const name of ["levels", "board", "game"]) require(`${process.argv[1]}/js/${name}.js`);
    YXXL.Game.init();
    (async () => {
        for await (const line of require("readline").createInterface({input: process.stdin})) {
            const {level, seed, swap} = JSON.parse(line);
            let busy = !level;
            if (level) YXXL.Game.start({...YXXL.Levels.LEVELS[level - 1], seed}, "level");
            else YXXL.Game.debugSwap(...swap.map(([r, c]) => ({r, c}))).then(() => busy = false);
            while (busy || YXXL.Game.getSession().state === "reward") {
                await new Promise(setImmediate);
                clock += 1000;
                frame();
            }
            const {state, win, moves, board: {grid, jelly}} = YXXL.Game.getSession();
            console.log(JSON.stringify({over: state === "over", win, moves, grid, jelly}));
        }
    })();
"""


def board_of(state: dict[str, Any]) -> Board:
    """Ice and chains are left out, as their pieces move and match as others do."""
    tiles = {Cell(row, col): tile for row, line in enumerate(state["grid"]) for col, tile in enumerate(line)}
    specials = {cell: _SPECIALS[tile["special"]] for cell, tile in tiles.items() if tile and tile["special"]}
    layers = Layers(
        empty=frozenset(cell for cell, tile in tiles.items() if not tile),
        targets=frozenset(cell for cell in tiles if state["jelly"][cell.row][cell.col]),
        drops=frozenset(cell for cell, tile in tiles.items() if tile and tile["ingredient"]),
    )

    def symbol(tile: dict[str, Any] | None) -> str:
        if not tile or tile["ingredient"]:
            return solver.UNKNOWN
        return solver.SPECIAL if tile["special"] else str(tile["c"])

    return Board(["".join(map(symbol, line)) for line in state["grid"]], specials, layers)


def is_won(game: "subprocess.Popen[str]", level: int, seed: int) -> bool:
    def ask(**order: object) -> Any:
        assert game.stdin and game.stdout
        print(json.dumps(order), file=game.stdin, flush=True)
        return json.loads(game.stdout.readline())

    state = ask(level=level, seed=seed)
    while not state["over"]:
        move = solver.best_move(board_of(state), rules=_RULES, thorough=True, moves_left=state["moves"])
        before, state = state, ask(swap=move) if move else state
        if state == before:
            return False
    return bool(state["win"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.oracle_levels", description=__doc__)
    parser.add_argument("levels", type=int, nargs="+")
    parser.add_argument("--tries", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        yangcun = harness().Yangcun
        folder = harness().unpack(
            yangcun.repo, yangcun.commit, Path(scratch, "game"), left_out=("android", "ios")
        )
        command = ["node", "-e", _HOST, str(folder)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
            for level in arguments.levels:
                wins = sum(is_won(game, level, 7919 * (seed + 1)) for seed in range(arguments.tries))
                print(f"Level {level}: {wins} of {arguments.tries} won", flush=True)


if __name__ == "__main__":
    main()
