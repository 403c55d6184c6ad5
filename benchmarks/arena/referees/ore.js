let swaps = 0, rejected = 0;
const begin = () => {
    while (Game.level < level) Game.nextLevel();
    before(Game, "swapGems", (from, to, isTheirs) => isTheirs ? swaps++ : rejected++);
    before(Game, "endLevel", () => results.push({won: true}));
    for (const name of ["timesUp", "gameOver"]) before(Game, name, () => results.push({won: false}));
    return true;
};
const counters = () => ({score: Game.score.current, accepted: swaps - rejected, rejected});
const onBoard = event => event.target.closest("#grid") && !event.target.closest(".popup");
