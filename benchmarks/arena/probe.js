// Goes round any referee, and adds `probe` to its state. Its names stay apart from the game's own.
const state = (() => {
    // Calls `hook` with the arguments of each call of a method, before the method runs.
    const before = (owner, name, hook) => {
        const original = owner[name];
        owner[name] = function (...args) {
            hook.apply(this, args);
            return original.apply(this, args);
        };
    };
    const table = (rows, cols, cell) =>
        Array.from({length: rows}, (_, row) => Array.from({length: cols}, (_, col) => cell(row, col)));
    const onScreen = (x, y, width, height) => [
        x + screenX + (outerWidth - innerWidth) / 2, y + screenY + outerHeight - innerHeight, width, height,
    ];

    $referee

    // This may define `truth()`: nothing while the board moves, and otherwise its `box` and `cells`.
    // A cell is null for no cell, or has `holds`, `is_locked` (null if not known) and `is_target`.
    // What it holds is a kind's number, % for a blocker, _ for nothing, or * for a thing of no kind.
    $truth

    return (() => {
        const probe = {began: 0, at: 0, frames: 0, presses: [], boards: []}, now = () => Date.now() / 1000;
        const count = () => (probe.frames += !!probe.began, requestAnimationFrame(count));
        count();
        addEventListener("pointerdown", () => probe.presses.push(now()), true);
        let last = "null";
        if (typeof truth == "function") setInterval(() => {
            const board = probe.began && truth() || null, text = JSON.stringify(board);
            if (text != last) probe.boards.push([now(), board]);
            last = text;
        }, 15);
        return () => {
            const refereed = state();
            if (!refereed) return refereed;
            probe.began ||= now();
            probe.at = now();
            return {...refereed, probe};
        };
    })();
})();
