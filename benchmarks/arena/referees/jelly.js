const begin = () => {
    if (!window.inside) return false;
    find("#start-button").click();
    inside(`stopTimer(), level = ${level}, initGame()`);
    return true;
};
const counters = () => {
    const [won, isOver, score] = inside("[levelCompleting, timeLeft <= 0, score]");
    if (!results.length && (won || isOver)) results.push({won});
    return {score};
};
const onBoard = event => event.target.closest("#game-board-wrapper");
