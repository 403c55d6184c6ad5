"""The application: profiles, the player, the command line, windows, records and the practice game."""
