const truth = () => {
    if (logic.busy || logic.stopDrop || logic.passLevel) return;
    const {x, y} = System.getNode(logic).getBoundingClientRect(), {graph} = logic, side = 34;
    const rows = graph.length, cols = Math.max(...graph.map(line => line.length));
    return {
        box: onScreen(x, y + logic.offsetTop, cols * side, rows * side),
        cells: table(rows, cols, (row, col) => {
            if (!graph[row][col]) return null;
            const [plates, locks, kind] = graph[row][col];
            return {holds: kind ?? "_", is_locked: locks > 0, is_target: plates > 0};
        }),
    };
};
