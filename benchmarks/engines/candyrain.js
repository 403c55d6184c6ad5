module.exports = folder => require("./softgames.js")(folder, "candyrain.js", ["js/game.min.js"]);
