"""Mancala: a game of pure skill, to set beside the games of chance."""
