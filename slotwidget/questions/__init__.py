"""The question language: its grammar, its meaning, and exact and simulated answers as numbers."""
