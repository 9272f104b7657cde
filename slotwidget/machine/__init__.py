"""What a machine is: its reels, its pay table and the built-in designs."""
