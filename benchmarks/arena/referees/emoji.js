const begin = () => {
    if (!window.inside?.("state.running")) return false;
    if (level > 1) inside(`state.level = ${level - 1}, levelUp()`);
    window.game = inside("state");
    return true;
};
const counters = () => {
    if (!results.length && !game.running) results.push({won: inside("areObjectivesComplete()")});
    return {moves_left: game.moves, score: game.score};
};
const onBoard = event => event.target.closest("#board");
