"""The kinds of experiment, and the way from what a user passes to one of them."""
