"""The mathematics of a machine. Numbers only: `results` puts them into words and pictures."""
