"""Homework: a paper for each student, their hand-ins, the marks and the gradebook."""
