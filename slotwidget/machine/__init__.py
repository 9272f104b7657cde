"""What a machine is: its reels, its pay table and what a spin wins."""
