"""Tools for a teacher: mystery machines, tests of fit, and a class's games together."""
