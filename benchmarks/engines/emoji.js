// EmojiCrush, whole, in its hard mode and up to its last level that counts moves. New pieces come out below its blockers.
const SPECIALS = {H: "matched row", V: "matched column", BOMB: "matched area", RAINBOW: "swapped kind"};

module.exports = async folder => {
    const {nothing, seedRandom} = require("./stage.js");
    Object.assign(globalThis, {
        window: nothing, document: nothing, getComputedStyle: nothing, setTimeout: call => setImmediate(call),
    });
    const load = name => import(`${folder}/js/${name}.js`);
    const {default: state} = await load("state"), rules = await load("game");
    const indexOf = ([row, col]) => row * state.WIDTH + col;
    const isBlocker = at => ![null, "ice"].includes(state.obstacles[at]);
    rules.setupGameMode("hard");
    const game = {
        wave: [],
        async begin(level, seed) {
            seedRandom(seed);
            // Its only way into a level from outside is to the first.
            Object.defineProperty(state, "level", {get: () => level, set() {}, configurable: true});
            rules.resetGame();
            do await new Promise(setImmediate); while (!state.running);
        },
        place(cell, words) {
            state.special[indexOf(cell)] = Object.keys(SPECIALS).find(name => SPECIALS[name] == words);
        },
        async swap(from, to) {
            let isBusy = true;
            game.wave = [];
            rules.trySwap(indexOf(from), indexOf(to)).then(() => isBusy = false);
            while (isBusy) {
                const gaps = state.board.flatMap((piece, at) => piece || isBlocker(at) ? [] : [at]);
                if (!game.wave.length) game.wave = gaps.map(at => [Math.floor(at / state.WIDTH), at % state.WIDTH]);
                await new Promise(setImmediate);
            }
        },
        state() {
            const cells = Array.from({length: state.HEIGHT}, (_, row) => Array.from({length: state.WIDTH}, (_, col) => {
                const at = indexOf([row, col]), special = isBlocker(at) ? null : state.special[at];
                return {
                    holds: isBlocker(at) ? "%" : special == "RAINBOW" ? "*"
                        : state.board[at] ? state.EMOJIS.indexOf(state.board[at]) : "_",
                    is_locked: state.obstacles[at] == "ice",
                    is_target: false,
                    special: SPECIALS[special],
                };
            }));
            const wanted = Object.entries(state.objectiveCounts)
                .map(([piece, {current, target}]) => [state.EMOJIS.indexOf(piece), Math.max(0, target - current)]);
            const table = {
                four: SPECIALS.H, five: SPECIALS.RAINBOW, corner: SPECIALS.BOMB, square: "nothing", stripes: "turning",
                cascades: "rising", locks: "falling", footing: "holding", refills: "everywhere",
                ...state.chocolateSpawnRate && {growth: "spreading"},
            };
            const is_won = wanted.every(([, left]) => !left);
            return {is_over: !state.running, is_won, moves_left: state.moves, truth: {cells, rules: table, wanted}};
        },
    };
    return game;
};
