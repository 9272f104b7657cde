"""Homework: a paper for each student, their hand-ins and the marks."""
