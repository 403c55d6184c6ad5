// Serves one game. Each line that comes in is an order, and the state after it goes out.
// The game's script defines `begin(level, seed)`, `swap(from, to)`, `place(cell, special)`, `state()` and
// `wave`: the cells that the last swap cleared first.
(async () => {
    const game = await require(process.argv[2])(process.argv[3]);
    for await (const line of require("readline").createInterface({input: process.stdin})) {
        const {level, seed, swap, place} = JSON.parse(line);
        await (swap ? game.swap(...swap) : place ? game.place(...place) : game.begin(level, seed));
        console.log(JSON.stringify({...game.state(), wave: swap ? game.wave : []}));
    }
})();
