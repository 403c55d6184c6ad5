const loaded = () => window.inside;
const start = () => {
    // It rules on a swap as the swap's animation ends.
    const ruled = `(original => (...args) => {
        const wasSwapping = gamestate == gamestates.resolve && animationstate == 2;
        original(...args);
        if (wasSwapping && animationstate != 2) window.ruled(animationstate == 0);
    })(update)`;
    window.ruled = swapped;
    inside("update = " + ruled);
};
const busy = () => inside("gamestate != gamestates.ready || gameover");
const score = () => inside("score");
