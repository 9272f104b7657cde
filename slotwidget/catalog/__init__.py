"""The built-in machines, Genstat's notation for the fruit machine, and mysteries."""
