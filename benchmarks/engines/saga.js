// Candy Saga's rules and levels. Its front needs a build, so the dealing and the ending are done here.
// Level 105 is level 5 with a third layer of jelly, which its rules allow and none of its levels has.
const SPECIALS = {
    "striped-h": "swapped row", "striped-v": "swapped column", wrapped: "swapped area", bomb: "swapped kind",
    "jelly-fish": "swapped homing",
};
const SIDE = 8, DEEPER = 100;

module.exports = async folder => {
    const rules = await import(`${folder}/src/game/board.js`), {LEVELS} = await import(`${folder}/src/data/levels.js`);
    let level, board, jelly, depth, moves, score, hasExploded;
    const game = {
        wave: [],
        begin(number, seed) {
            require("./stage.js").seedRandom(seed);
            level = LEVELS[number % DEEPER - 1];
            [moves, score, hasExploded] = [level.moveLimit, 0, false];
            jelly = (level.jellyLayout ?? rules.createEmptyJellyGrid(SIDE, SIDE))
                .map(line => line.map(layers => layers && layers + (number > DEEPER)));
            depth = Math.max(1, ...jelly.flat());
            board = rules.generateBoard(SIDE, SIDE).map((line, row) => line.map((cell, col) => {
                const blocker = level.blockerLayout?.[row][col];
                return blocker ? rules.createBlocker(blocker) : {...cell, locked: level.lockLayout?.[row][col]};
            }));
            const cells = board.flat();
            for (let left = level.initialBombs; left; left--)
                cells.splice(Math.floor(Math.random() * cells.length), 1)[0].bombTimer = level.bombTimer;
        },
        place([row, col], words) {
            board[row][col].special = Object.keys(SPECIALS).find(name => SPECIALS[name] == words);
        },
        swap(from, to) {
            const result = rules.attemptMove(board, jelly, from, to);
            game.wave = result.cascadeSteps?.[0].cleared.map(rules.parseKey) ?? [];
            if (!result.valid) return;
            [board, jelly, hasExploded] = [rules.ensurePlayable(result.board).board, result.jellyGrid, result.bombExploded];
            [moves, score] = [moves - 1, score + result.score];
        },
        state() {
            const is_won = level.objective.target ? score >= level.objective.target : !jelly.flat().some(Boolean);
            const cells = board.map((line, row) => line.map((cell, col) => ({
                holds: cell.blocker || !cell.color ? "%" : SPECIALS[cell.special] ? "*" : rules.COLORS.indexOf(cell.color),
                is_locked: !!cell.locked,
                is_target: !!jelly[row][col],
                is_cracked: 0 < jelly[row][col] && jelly[row][col] < depth,
                is_crumbling: 0 < jelly[row][col] && jelly[row][col] < depth - 1,
                special: SPECIALS[cell.special],
                fuse: cell.bombTimer,
            })));
            const spreads = level.blockerLayout?.flat().includes(rules.BLOCKER.CHOCOLATE);
            const truth = {cells, rules: {
                four: "swapped row", five: "swapped kind", corner: "swapped area", square: "swapped homing",
                stripes: "turning", together: "combined", cascades: "rising", two_lines: "greater",
                line_and_area: "greater", two_areas: "greater", kind_and_line: "greater", kind_and_area: "greater",
                two_kinds: "greater", targets: ["single", "layered", "deep"][depth - 1],
                ...level.blockerLayout && {blockers: "single", footing: "falling", growth: spreads ? "spreading" : "none"},
                ...level.lockLayout && {locks: "falling"},
            }};
            return {is_over: is_won || hasExploded || !moves, is_won, moves_left: moves, truth};
        },
    };
    return game;
};
