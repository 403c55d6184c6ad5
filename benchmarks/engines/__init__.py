"""Other people's rules and levels, run in Node.js with no screen between them and the player."""
