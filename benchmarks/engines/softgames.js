// A game on Softgames' engine, whole, on a virtual clock. Every picture is an empty box, and nothing is drawn.
const {nothing, run, seedRandom, teller} = require("./stage.js");
const STEP_MS = 50, MOST_STEPS = 4000;

module.exports = (folder, truthName, scripts) => {
    Object.assign(globalThis, {
        window: globalThis, document: nothing, screen: nothing, addEventListener: nothing,
        navigator: {userAgent: "", platform: "", appVersion: ""}, location: {href: "", protocol: "", search: ""},
        Image: nothing, Audio: nothing, SG: nothing, SG_Hooks: nothing, NADA_Hooks: {getLocal: () => 1, getGameConfig: () => 1},
    });
    for (const name of scripts) run(`${folder}/${name}`);
    const told = teller(truthName);
    const box = () => {
        const made = new createjs.Container();
        made.setBounds(0, 0, 70, 70);
        return made;
    };
    createjs.DisplayObject.prototype.cache = createjs.Ticker.addEventListener = nothing;
    const manager = name => globalThis[`DN${name}Manager`] ?? globalThis[`${name}Manager`];
    manager("Assets").g_instance = new Proxy({}, {get: () => box});
    manager("Sound").g_instance = manager("State").g_instance = nothing;

    let playing;
    const isOver = () => playing.waitWin || playing.waitLose;
    const rest = () => {
        for (let step = 0; step < MOST_STEPS && !(step && truth()) && !isOver(); step++) {
            createjs.Tween.tick(STEP_MS, false);
            try {
                playing.update(STEP_MS / 1000);
            } catch (error) { // It reads an empty cell at times. In a browser, the next frame goes on.
                if (!(error instanceof TypeError)) throw error;
            }
            if (!game.wave.length) game.wave = playing.field.flatMap((line, col) =>
                line.flatMap((chip, row) => chip?.state == "STATE_MATCH" ? [[row, col]] : []));
        }
    };
    const game = {
        wave: [],
        begin(level, seed) {
            seedRandom(seed);
            createjs.Tween.removeAllTweens();
            playing = globalThis.playing = globalThis.play = new PlayState(level - 1, false, []);
            rest();
        },
        place([row, col], words) {
            const type = {"swapped area": Chip.BONUS_BOMB, "swapped kind": Chip.BONUS_5}[words] ?? Chip.BONUS_4;
            playing.field[col][row].convertToBonus(type, words == "swapped row");
            rest();
        },
        swap(...ends) {
            const [one, other] = ends.map(([row, col]) => playing.field[col][row]);
            game.wave = [];
            if ([one, other].some(chip => chip.hole || chip.movable?.() === false)) return;
            playing.exchangeChips(playing.lastMovedChip = one, other);
            rest();
        },
        state: () => ({is_over: isOver(), is_won: playing.waitWin, moves_left: playing.moves, truth: told()}),
    };
    return game;
};
