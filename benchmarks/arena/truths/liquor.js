const truth = () => {
    if (isProcessing || results.length) return;
    const {x, y} = gameBoard.getBoundingClientRect(), [first] = tileElements;
    // The style sheet's sizes, since a tile's own place is in motion while it is selected or lands.
    const gap = parseFloat(getComputedStyle(gameBoard).getPropertyValue("--gap")), side = first.offsetWidth + gap;
    const left = x + gameBoard.clientLeft + gap / 2, top = y + gameBoard.clientTop + gap / 2;
    return {
        box: onScreen(left, top, COLS * side, ROWS * side),
        cells: table(ROWS, COLS, (row, col) => ({
            // Three stars make a line as any kind does.
            holds: [SUPER_TILE, ...currentTileTypes].indexOf(board[row * COLS + col]), is_locked: false, is_target: false,
        })),
    };
};
