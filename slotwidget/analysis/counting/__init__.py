"""Exact counts of what one pull can win."""
