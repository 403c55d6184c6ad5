// 羊村消消乐, whole. Whatever draws or sounds does nothing.
module.exports = folder => {
    const {nothing, teller} = require("./stage.js");
    let clock = 0, frame;
    Object.assign(globalThis, {
        window: globalThis, document: nothing, addEventListener: nothing,
        YXXL: {UI: nothing, Audio: nothing, Assets: nothing, Store: nothing},
        setInterval: call => frame = call, setTimeout: call => setImmediate(call),
    });
    performance.now = () => clock;
    for (const name of ["levels", "board", "game"]) require(`${folder}/js/${name}.js`);
    const {Game, Board, Levels} = YXXL, fall = Board.gravityAndFill;
    const told = teller("yangcun"); // It defines SPECIALS too.
    Game.init();
    const noteGaps = ({grid}) => {
        const gaps = grid.flatMap((line, row) => line.flatMap((tile, col) => tile ? [] : [[row, col]]));
        game.wave = game.wave.length ? game.wave : gaps;
    };
    Board.gravityAndFill = board => (noteGaps(board), fall(board));
    const game = {
        wave: [],
        begin: (level, seed) => Game.start({...Levels.LEVELS[level - 1], seed}, "level"),
        place([row, col], words) {
            Game.getSession().board.grid[row][col].special = Object.keys(SPECIALS).find(name => SPECIALS[name] == words);
        },
        async swap(...ends) {
            const {moves} = Game.getSession();
            let isBusy = true;
            game.wave = [];
            Game.debugSwap(...ends.map(([r, c]) => ({r, c}))).then(() => isBusy = false);
            while (isBusy || Game.getSession().state === "reward") {
                await new Promise(setImmediate);
                clock += 1000;
                frame();
            }
            // Nothing falls into what a special has cleared, until the next match.
            if (Game.getSession().moves < moves) noteGaps(Game.getSession().board);
        },
        state() {
            const {state, win, moves} = Game.getSession();
            return {is_over: state === "over", is_won: !!win, moves_left: moves, truth: told()};
        },
    };
    return game;
};
