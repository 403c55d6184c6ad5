const truth = () => {
    if (game.processingMove || !game.running) return;
    const board = find("#board"), count = game.WIDTH, [first, second] = board.children;
    const {x, y} = board.getBoundingClientRect(), side = second.offsetLeft - first.offsetLeft;
    const margin = (board.offsetWidth - count * side) / 2;
    return {
        box: onScreen(x + margin, y + margin, count * side, count * side),
        cells: table(count, count, (row, col) => {
            const at = row * count + col, obstacle = game.obstacles[at], kind = game.EMOJIS.indexOf(game.board[at]);
            const holds = obstacle && obstacle != "ice" ? "%" : kind < 0 ? "_" : kind;
            return {holds, is_locked: obstacle == "ice", is_target: false};
        }),
    };
};
