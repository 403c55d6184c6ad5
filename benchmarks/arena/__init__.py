"""Other people's games, played through the real screen and mouse, and judged by the games themselves."""
