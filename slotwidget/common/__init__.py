"""Pieces that know nothing about any one game."""
