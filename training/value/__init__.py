"""Learns the tables of the solver's value of a board, by self-play."""
