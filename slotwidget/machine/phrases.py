"""The words for a machine's money, reels and moves."""

import unicodedata
from fractions import Fraction

from slotwidget.common.formatting import nonzero_decimal, sign_text
from slotwidget.common.nouns import plural, singular
from slotwidget.common.wording import counted, listed
from slotwidget.machine.machine import Machine
from slotwidget.machine.spin import Win


def amount(machine: Machine, chips: int) -> str:
    """An amount in the machine's unit: '1 chip', '2,000 pennies', '£5'."""
    return _with_unit(machine, sign_text(chips), f"{abs(chips):,}")


def signed_amount(machine: Machine, chips: Fraction) -> str:
    """A gain or a loss in the machine's unit: '+0.991 chips', '−£0.05'."""
    return _with_unit(machine, sign_text(chips, signed=True), nonzero_decimal(abs(chips)))


def _with_unit(machine: Machine, sign: str, digits: str) -> str:
    if unicodedata.category(machine.unit[-1]) == "Sc" and machine.unit != "¢":  # a currency sign
        return f"{sign}{machine.unit}{digits}"
    return f"{sign}{digits} {one_unit(machine) if digits == '1' else units(machine)}"


def one_unit(machine: Machine) -> str:
    """The machine's unit in the singular: 'chip', as in 'for each chip staked'."""
    return singular(machine.unit)


def units(machine: Machine) -> str:
    """The machine's unit in the plural: 'chips'."""
    return plural(machine.unit)


def stake_included(machine: Machine, stake_back: int) -> str:
    """A sentence to follow a win that includes the returned stake, or else nothing."""
    return f" That includes your stake of {amount(machine, stake_back)}." if stake_back else ""


def in_view(machine: Machine) -> str:
    """Where scatters count. A single row is drawn between its neighbours, which do not."""
    return "on the line" if machine.rows == 1 else "in view"


def ways_won(machine: Machine, win: Win) -> str:
    """A win that is on no line, in words: '3 Bell, 4 ways', '3 Star in view'."""
    matched = _what_matched(machine, win)
    return f"{matched}, {counted(win.ways, 'way')}" if win.ways else matched


def prize_as_a_product(machine: Machine, win: Win, factor: int) -> str:
    """A win that is on no line, with a free spin's multiplier: '15 × 4 ways × 2 (3 Bell)'."""
    rule = machine.rules[win.rule]
    factors = [f"{rule.pays:,}"]
    if win.ways:
        factors.append(counted(win.ways, "way"))
    if factor > 1 and not rule.flat:
        factors.append(f"{factor:,}")
    return f"{' × '.join(factors)} ({_what_matched(machine, win)})"


def _what_matched(machine: Machine, win: Win) -> str:
    rule = machine.rules[win.rule]
    symbols = f"{rule.count} {'/'.join(rule.terms[0])}"
    return symbols if win.ways else f"{symbols} {in_view(machine)}"


def units_heading(machine: Machine) -> str:
    """The machine's unit as a heading: 'Chips'."""
    return units(machine)[0].upper() + units(machine)[1:]


def reel_columns(machine: Machine) -> list[str]:
    """The names of a frame's columns for the symbols on the middle row."""
    return [f"reel_{index}" for index in range(len(machine.reels))]


def follow_up_name(kind: str, reels: tuple[int, ...]) -> str:
    """A follow-up's name, counting reels from 1 as the screen does: 'Nudge reels 1 and 3'."""
    noun = "reels" if len(reels) > 1 else "reel"
    return f"{kind.capitalize()} {noun} {listed(reel + 1 for reel in reels)}"
