const loaded = () => window.grid?.length && window.select;
const start = () => {
    before(window, "revertSwap", () => swapped(false));
    before(window, "checkAndDestroyMatches", () => lastSwap && swapped(true));
};
const busy = () => isSwapping || isDestroying || isFalling || gameOver;
const score = () => window.score;
