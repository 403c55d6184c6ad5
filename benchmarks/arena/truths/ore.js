const truth = () => {
    const items = [...document.querySelectorAll("#grid .item")], side = Game.TILE_SIZE, count = Game.GRID_SIZE;
    if (Game.moving || items.some(item => item.timer) || find(".popup")) return;
    const {x, y} = find("#grid").getBoundingClientRect(), margin = 2.5;
    return {
        box: onScreen(x + margin, y + margin, count * side, count * side),
        cells: table(count, count, (row, col) => {
            const item = find(`#tile${row}_${col}`);
            return {holds: !item ? "_" : item.isGem ? item.val : "*", is_locked: false, is_target: false};
        }),
    };
};
