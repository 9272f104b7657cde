"""What is on screen, as plain Python that knows no host."""
