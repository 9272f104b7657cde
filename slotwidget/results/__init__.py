"""The public answers. Each is a thin face on a value from `analysis`."""
