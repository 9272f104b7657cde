"""Finding a table in a spreadsheet, and reading it as reels or as a pay table."""
