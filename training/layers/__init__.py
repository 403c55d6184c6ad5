"""Trains the model that guesses a cell's layers, on levels of our own drawing."""
