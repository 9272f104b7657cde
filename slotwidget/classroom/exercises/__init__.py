"""A question as an exercise: reading a typed answer, marking it, and naming the slip."""
