"""The answers as tables, working and plots."""
