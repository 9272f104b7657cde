"""The screen on which a student tests a mystery machine."""
