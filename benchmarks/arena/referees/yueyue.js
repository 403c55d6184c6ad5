let swaps = 0, movesAtFirst;
const begin = () => {
    if (document.readyState != "complete") return false;
    find("#startGame").click();
    game.startGame(level);
    movesAtFirst = game.moves;
    before(game, "swapTilesAndCheck", () => swaps++);
    before(game, "gameOver", isWin => results.push({won: !!isWin}));
    return true;
};
const counters = () => {
    const accepted = movesAtFirst - game.moves;
    return {moves_left: game.moves, score: game.score, accepted, rejected: swaps - accepted};
};
const onBoard = event => event.target == game.canvas;
