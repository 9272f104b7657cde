"""Writing a bank of questions in the formats that course sites import."""
