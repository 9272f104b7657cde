"""Machines and games on disk, and tables from spreadsheets."""
