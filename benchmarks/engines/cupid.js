module.exports = folder => require("./softgames.js")(folder, "softgames.js", ["softgames_game.js"]);
