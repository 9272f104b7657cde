"""Tests of whether a reel's order matters, which it does when a stop's neighbours can win.

A weight belongs to a stop on the middle row. The rows beside it show that stop's neighbours.
"""

from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel


def reads_other_rows(machine: Machine) -> bool:
    """Whether a prize can depend on more than the middle row."""
    has_scatters = machine.free_spins or any(rule.kind == "scatter" for rule in machine.rules)
    if has_scatters or machine.ways or machine.expanding_wild:
        return machine.rows > 1
    return any(row != machine.rows // 2 for line in machine.lines for row in line)


def order_matters(machine: Machine) -> bool:
    """Whether the order of the symbols on a strip can change the odds."""
    return machine.nudge or reads_other_rows(machine)


def is_weighted(reel: Reel) -> bool:
    """Whether some stops are likelier than others."""
    return len(set(reel.weights)) > 1
