"""The tables that a student needs to answer questions on a slot machine by hand."""

from collections.abc import Sequence
from itertools import zip_longest

from slotwidget.common.nouns import plural
from slotwidget.machine.dice_words import nouns_of
from slotwidget.machine.lines import lines_as_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.neighbours import reads_other_rows
from slotwidget.machine.phrases import amount
from slotwidget.machine.reel import Reel, weights_by_symbol
from slotwidget.play.instructions import all_notes
from slotwidget.questions.experiment import Table

_MOST_STOPS = 120


def givens_of(machine: Machine) -> list[Table]:
    tables = _reel_tables(machine, machine.reels)
    if machine.rules:
        tables.append(_pay_table(machine))
    if machine.free_spins and machine.free_spins.reels:
        for table in _reel_tables(machine, machine.free_spins.reels):
            tables.append(table | {"title": f"{table['title']} of the free spins"})
    return tables


def _reel_tables(machine: Machine, reels: Sequence[Reel]) -> list[Table]:
    if reads_other_rows(machine):
        return [_weights(machine, reels), _strips(reels)]
    return [_weights(machine, reels)]


def _weights(machine: Machine, reels: Sequence[Reel]) -> Table:
    weights = [weights_by_symbol(reel) for reel in reels]
    rows = [[name, *(f"{each.get(name, 0):,}" for each in weights)] for name in machine.symbols]
    totals = ["Total", *(f"{sum(reel.weights):,}" for reel in reels)]
    where = " on the middle row" if machine.rows > 1 else ""
    item = nouns_of(machine).item
    thing = "symbol" if item == "reel" else "side"
    note = f"A {thing}'s chance{where} is its number here over the {item}'s total."
    header = ["", *_headings(reels, item)]
    return Table(title=f"The {plural(item)}", note=note, rows=[header, *rows, totals])


def _strips(reels: Sequence[Reel]) -> Table:
    strips = [map(_stop, reel.strip, reel.weights) for reel in reels]
    stops = enumerate(zip_longest(*strips, fillvalue=""), start=1)
    rows = [[str(number), *symbols] for number, symbols in stops]
    note = "The rows above and below show a stop's neighbours."
    if len(rows) > _MOST_STOPS:
        note += f" These are the first {_MOST_STOPS}."
    header = ["Stop", *_headings(reels)]
    return Table(title="The strips", note=note, rows=[header, *rows[:_MOST_STOPS]])


def _stop(symbol: str, weight: int) -> str:
    return symbol if weight == 1 else f"{symbol} ×{weight:,}"


def _headings(reels: Sequence[Reel], item: str = "reel") -> list[str]:
    return [f"{item.capitalize()} {number}" for number in range(1, len(reels) + 1)]


def _pay_table(machine: Machine) -> Table:
    notes = [f"A pull costs {amount(machine, machine.stake)}."]
    if not machine.ways:
        notes.append("A line pays its highest prize, and a dash is anything.")
        if machine.rows > 1:
            notes.append(f"The lines take these rows: {lines_as_text(machine.lines)}.")
    rows = [
        [rule.pattern, f"{rule.pays:,} flat" if rule.flat else f"{rule.pays:,}"]
        for rule in machine.rules
    ]
    note = " ".join([*notes, *all_notes(machine)])
    return Table(title="The pay table", note=note, rows=[["", "Pays"], *rows])
