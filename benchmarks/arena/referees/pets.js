document.documentElement.style.zoom = 0.62;  // It is laid out for a larger screen than ours.
let last = {};
const counts = () => ({moves_left: game.moves, score: game.score});
// It tells of a level's end in an alert, and deals again when that is closed.
window.alert = () => {
    if (!results.length) results.push({won: game.score >= 1000}), last = counts();
    game.loadLevel = () => {};
};
const begin = () => {
    if (!game.grid.length) return false;
    if (level > 1) game.loadLevel(game.currentLevel = level);
    return true;
};
const counters = () => results.length ? last : counts();
const onBoard = event => event.target.closest("#grid");
