"""Gradebooks exported by a course site: finding each student, and filling in a column."""
