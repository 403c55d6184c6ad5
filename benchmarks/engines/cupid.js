module.exports = folder => require("./softgames.js")(folder, "softgames", ["softgames_game.js"]);
