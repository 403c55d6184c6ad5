let swaps = 0, accepted = 0, wasOver = false;
const begin = () => {
    userData.level = level;
    enterGame();  // Its accounts lie on a server that is no part of the folder.
    before(window, "swapTiles", () => swaps++);
    before(window, "processMatches", () => accepted++);
    return true;
};
const counters = () => {
    const isOver = !overlay.classList.contains("hidden");
    if (isOver && !wasOver) results.push({won: score >= target, score});
    wasOver = isOver;
    return {moves_left: moves, score, accepted, rejected: swaps - accepted};
};
const onBoard = event => event.target.closest("#game-board");
