"""Monte Carlo: many seeded players, and what they estimate."""
