document.documentElement.style.overflow = "hidden";
let playing, swaps = 0, rejected = 0;
const begin = () => {
    const states = window.DNStateManager?.g_instance;
    if (!states?.states.some(shown => shown instanceof MainMenuState)) return false;
    states.changeState(playing = new PlayState(level - 1, false, []));
    // It undoes a swap by making it again, while it is still deaf.
    before(playing, "exchangeChips", () => playing.inputState == PlayState.INPUT_STATE_LOCK ? rejected++ : swaps++);
    return true;
};
const counters = () => {
    if (!results.length && (playing.waitWin || playing.waitLose)) results.push({won: !!playing.waitWin});
    return {moves_left: playing.moves, score: playing.score, accepted: swaps - rejected, rejected};
};
const onBoard = ({target, offsetX, offsetY}) => {
    if (target != find("canvas") || DNStateManager.g_instance.states.at(-1) != playing) return false;
    const scale = target.width / target.clientWidth, {x, y} = playing.globalToLocal(offsetX * scale, offsetY * scale);
    const col = (x - playing.getXPosByXIndex(0)) / Constants.CELL_SIZE + 0.5;
    const row = (y - playing.getYPosByYIndex(0)) / Constants.CELL_SIZE + 1;
    return col >= 0 && col < playing.fieldWidth && row >= 0 && row < playing.fieldHeight;
};
