let best = 0, isSwapping = false;
const loaded = () => window.removeMatches;
const start = () => {
    window.alert = () => {};  // It would stop the page after the last move.
    addEventListener("click", () => isSwapping = true, true);
    addEventListener("click", () => isSwapping = false);
    after(window, "removeMatches", hasCleared => isSwapping && swapped(hasCleared));
};
const busy = () => findMatches().length > 0;
const score = () => best = Math.max(best, +document.getElementById("score").textContent);
