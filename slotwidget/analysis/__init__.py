"""The mathematics of a machine: exact odds, ruin, best play and simulation."""
