"""Questions about any experiment: the language, the solver, the working and the pictures."""
