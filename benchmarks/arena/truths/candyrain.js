const truth = () => {
    if (play.inputState != play.INPUT_STATE_WAIT_SELECTION || play.waitWin || play.waitLose) return;
    const canvas = find("canvas"), {x, y, width} = canvas.getBoundingClientRect(), side = Constants.CELL_SIZE;
    const scale = width / canvas.width * Constants.SCREEN_SCALE, {fieldWidth: cols, fieldHeight: rows} = play;
    const left = play.getXPosByXIndex(0) - side / 2, top = play.getYPosByYIndex(0) - side;
    const specialOf = chip => ({
        [Chip.BONUS_4]: chip.isHorizontal() ? "swapped row" : "swapped column",
        [Chip.BONUS_5]: "swapped kind",
        [Chip.BONUS_BOMB]: "swapped area",
    })[chip.getBonusType()];
    return {
        rules: {
            four: "swapped row", five: "swapped kind", corner: "swapped area", square: "nothing", together: "apart",
            targets: "single", footing: "falling", refills: "everywhere",
        },
        blockers_move: true,
        wanted: play.goal == PlayState.GOAL_COUNT ? [[play.goalChipID, play.chipGoalCount]] : [],
        box: onScreen(x + left * scale, y + top * scale, cols * side * scale, rows * side * scale),
        cells: table(rows, cols, (row, col) => {
            const chip = play.field[col][row];
            return chip?.hole ? null : {
                holds: !chip ? "_" : chip.stoneHeart ? "%" : chip.isBonus() ? "*" : chip.getColorID(),
                is_locked: false,
                is_target: !!play.fieldDirt?.[col][row],
                special: chip?.isBonus() ? specialOf(chip) : null,
            };
        }),
    };
};
