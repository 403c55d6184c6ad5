window.Telegram = {WebApp: {expand() {}}};  // Its host's script lies on another server.
const loaded = () => window.inside;
const start = () => {
    inside("duration = 60");
    startBtn.click();
    after(inside("gameInstance.game"), "swap", swapped);
};
const busy = () => inside("gameInstance.grid.isGameBlocked");
const score = () => inside("gameInstance.game.score");
