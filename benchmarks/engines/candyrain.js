module.exports = folder => require("./softgames.js")(folder, "candyrain", ["js/game.min.js"]);
