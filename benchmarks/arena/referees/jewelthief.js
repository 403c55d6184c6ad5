const shown = selector => document.querySelector(selector);
let playing = 0;
const loaded = () => shown("#splash-screen .continue").style.display == "block" && jewel.screens["game-screen"];
const start = () => {
    const swap = jewel.board.swap;
    jewel.board.swap = (...args) => swap(...args.slice(0, 4), events => {
        swapped(!events.some(event => event.type == "badswap"));
        playing++;
        args[4](events);
    });
    // It redraws when it has shown all that came of a swap.
    after(jewel.display, "redraw", () => playing = Math.max(0, playing - 1));
    jewel.game.showScreen("game-screen");
};
const busy = () => playing || !shown("#game-screen.active");
const score = () => +shown("#game-screen .score span").textContent;
