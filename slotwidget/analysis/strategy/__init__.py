"""How a player plays: the bets, the follow-ups, and what a round then brings."""
