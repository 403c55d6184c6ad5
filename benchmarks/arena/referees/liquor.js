let swaps = 0, accepted = 0;
const begin = () => {
    userData.level = level;
    enterGame();  // Its accounts lie on a server that is no part of the folder.
    before(window, "swapTiles", () => swaps++);
    before(window, "processMatches", () => accepted++);
    return true;
};
const counters = () => {
    if (!results.length && !overlay.classList.contains("hidden")) results.push({won: score >= target});
    return {moves_left: moves, score, accepted, rejected: swaps - accepted};
};
const onBoard = event => event.target.closest("#game-board");
