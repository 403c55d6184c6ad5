const SPECIALS = {pan: "swapped cross", cake: "swapped kind", bomb: "swapped area"};
const truth = () => {
    const {state, board: {grid, jelly, cfg}} = YXXL.Game.getSession();
    const {x, y, width, height} = document.querySelector("canvas[data-board]").getBoundingClientRect();
    const isLayered = !!cfg.obstacles?.jelly?.doubleRows;
    return state == "idle" && {
        rules: {
            four: SPECIALS.pan, five: SPECIALS.cake, corner: SPECIALS.bomb, square: "nothing",
            cascades: "rising", targets: isLayered ? "layered" : "single", locks: "falling",
        },
        box: onScreen(x, y, width, height),
        cells: table(grid.length, grid[0].length, (row, col) => {
            const tile = grid[row][col];
            return {
                holds: !tile ? "_" : tile.special || tile.ingredient ? "*" : tile.c,
                // A piece in ice or a chain looks locked, and can be moved all the same.
                is_locked: tile?.vine || (tile?.ice || tile?.chain ? null : false),
                is_target: !!jelly[row][col],
                is_cracked: isLayered && jelly[row][col] == 1,
                special: SPECIALS[tile?.special],
            };
        }),
    };
};
