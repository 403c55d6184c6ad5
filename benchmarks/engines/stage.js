// What a game needs in place of a browser.
const nothing = new Proxy(function () {}, {
    get: (_, key) => key === Symbol.toPrimitive ? () => 1 : key === "then" ? undefined : nothing,
    apply: () => nothing,
    construct: () => nothing,
    set: () => true,
});
const seedRandom = seed => Math.random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

module.exports = {nothing, seedRandom};
