const truth = () => {
    if (playing.inputState != PlayState.INPUT_STATE_WAIT_SELECTION || playing.waitWin || playing.waitLose) return;
    const canvas = find("canvas"), {x, y, width} = canvas.getBoundingClientRect(), side = Constants.CELL_SIZE;
    const {fieldWidth: cols, fieldHeight: rows} = playing, scale = width / canvas.width;
    const left = playing.getXPosByXIndex(0) - side / 2, top = playing.getYPosByYIndex(0) - side;
    const from = playing.localToGlobal(left, top), to = playing.localToGlobal(left + cols * side, top + rows * side);
    const specialOf = chip => ({
        [Chip.BONUS_4]: chip.isHorizontal() ? "swapped row" : "swapped column",
        [Chip.BONUS_5]: "swapped kind",
        [Chip.BONUS_BOMB]: "swapped area",
    })[chip.getBonusType()];
    const hasChocolate = playing.field.flat().some(it => it?.isChocolate());
    return {
        rules: {
            four: "swapped row", five: "swapped kind", corner: "swapped area", square: "nothing", together: "apart",
            targets: "layered", locks: "passed", captives: "freed", refills: "everywhere",
            footing: hasChocolate ? "passed" : "falling",
        },
        drops_move: true,
        blockers_move: !hasChocolate,
        wanted: playing.goal == PlayState.GOAL_COUNT ? [[playing.goalChipID, playing.chipGoalCount]] : [],
        box: onScreen(x + from.x * scale, y + from.y * scale, (to.x - from.x) * scale, (to.y - from.y) * scale),
        cells: table(rows, cols, (row, col) => {
            const chip = playing.field[col][row];
            return chip?.hole ? null : {
                holds: !chip ? "_" : chip.isStoneHeart() || chip.isChocolate() ? "%"
                    : chip.isBonus() || chip.isStrawberry() ? "*" : chip.getColorID(),
                is_locked: !!chip?.haveCage(),
                is_target: !!playing.fieldDirt?.[col][row],
                is_cracked: playing.fieldDirt?.[col][row]?.name == Images.DIRT_1,
                special: chip?.isBonus() ? specialOf(chip) : null,
                fuse: chip?.isBomb() ? chip.bombTimeLeft : 0,
            };
        }),
    };
};
