const SCRIPTS = ["assets/i18n.js", "assets/variable.js", "assets/create.js", "assets/levels.js", "coer.js"];

module.exports = folder => require("./softgames.js")(folder, "softgames", SCRIPTS);
