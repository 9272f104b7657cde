"""`python -m slotwidget`."""

from slotwidget.terminal.cli import main

main(prog_name="slotwidget")
