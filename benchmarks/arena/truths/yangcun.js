const truth = () => {
    const {state, board: {grid, jelly}} = YXXL.Game.getSession();
    const {x, y, width, height} = document.querySelector("canvas[data-board]").getBoundingClientRect();
    return state == "idle" && {
        box: onScreen(x, y, width, height),
        cells: table(grid.length, grid[0].length, (row, col) => {
            const tile = grid[row][col];
            return {
                holds: !tile ? "_" : tile.special || tile.ingredient ? "*" : tile.c,
                // A piece in ice or a chain looks locked, and can be moved all the same.
                is_locked: tile?.vine || (tile?.ice || tile?.chain ? null : false),
                is_target: !!jelly[row][col],
            };
        }),
    };
};
