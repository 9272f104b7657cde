"""The slot machine: its reels, its pay table and the prizes of a spin."""
