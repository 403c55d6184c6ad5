// What a game needs in place of a browser.
const nothing = new Proxy(function () {}, {
    get: (_, key) => key === Symbol.toPrimitive ? () => 1 : key === "then" ? undefined : nothing,
    apply: () => nothing,
    construct: () => nothing,
    set: () => true,
});
const seedRandom = seed => Math.random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

const run = path => require("vm").runInThisContext(require("fs").readFileSync(path, "utf8"));

// Gives the last board at rest, by the arena's script of that name.
const teller = name => {
    const table = (rows, cols, cell) =>
        Array.from({length: rows}, (_, row) => Array.from({length: cols}, (_, col) => cell(row, col)));
    Object.assign(globalThis, {table, find: nothing, onScreen: () => undefined});
    run(`${__dirname}/../arena/truths/${name}.js`);
    let last;
    return () => last = truth() || last;
};

module.exports = {nothing, run, seedRandom, teller};
