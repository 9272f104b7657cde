"""What a student needs to know of a source to answer by hand: its reels, and its pay table."""

from collections.abc import Sequence, Sized
from itertools import zip_longest
from typing import TypedDict

from slotwidget.common.wording import counted
from slotwidget.machine.lines import lines_as_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.neighbours import reads_other_rows
from slotwidget.machine.phrases import amount
from slotwidget.machine.reel import Reel, weights_by_symbol
from slotwidget.play.instructions import all_notes
from slotwidget.questions.sources import Mixture, Source, Urn

_MOST_ROWS = 120


class Given(TypedDict):
    title: str
    note: str
    rows: list[list[str]]  # header first


def givens_of(source: Source) -> list[Given]:
    if isinstance(source, Mixture):
        names, weights = source.chances.strip, source.chances.weights
        picks = [
            [name, f"{weight:,} in {sum(weights):,}"]
            for name, weight in zip(names, weights, strict=True)
        ]
        return [
            Given(
                title="The machines",
                note="One is picked, and then played.",
                rows=[["", "Picked"], *picks],
            ),
            *(
                each | {"title": f"{name}: {each['title'].lower()}"}
                for name, device in zip(names, source.devices, strict=True)
                for each in givens_of(device)
            ),
        ]
    if isinstance(source, Urn):
        balls = [[name, f"{copies:,}"] for name, copies in weights_by_symbol(source.balls).items()]
        note = (
            f"{counted(source.draws, 'draw')}, "
            f"{'with' if source.replace else 'without'} replacement."
        )
        return [Given(title="The urn", note=note, rows=[["", "How many"], *balls])]
    return [*_reels(source, source.reels), *_prizes(source), *_free_reels(source)]


def _reels(machine: Machine, reels: Sequence[Reel]) -> list[Given]:
    return [_weights(machine, reels), *[_strips(reels)] * reads_other_rows(machine)]


def _free_reels(machine: Machine) -> list[Given]:
    own = machine.free_spins and machine.free_spins.reels
    tables = _reels(machine, own) if own else []
    return [each | {"title": f"{each['title']} of the free spins"} for each in tables]


def _labels(reels: Sized) -> list[str]:
    return [f"Reel {number}" for number in range(1, len(reels) + 1)]


def _weights(machine: Machine, strips: Sequence[Reel]) -> Given:
    reels = [*map(weights_by_symbol, strips)]
    rows = [[name, *(f"{reel.get(name, 0):,}" for reel in reels)] for name in machine.symbols]
    totals = ["Total", *(f"{sum(reel.values()):,}" for reel in reels)]
    where = " on the middle row" * (machine.rows > 1)
    note = f"A symbol's chance{where} is its number here over the reel's total."
    return Given(title="The reels", note=note, rows=[["", *_labels(reels)], *rows, totals])


def _strips(reels: Sequence[Reel]) -> Given:
    stops = (
        [
            name + f" ×{weight:,}" * (weight != 1)
            for name, weight in zip(reel.strip, reel.weights, strict=True)
        ]
        for reel in reels
    )
    rows = [[str(at), *row] for at, row in enumerate(zip_longest(*stops, fillvalue=""), start=1)]
    note = (
        "The rows above and below show a stop's neighbours."
        + f" These are the first {_MOST_ROWS}." * (len(rows) > _MOST_ROWS)
    )
    return Given(
        title="The strips", note=note, rows=[["Stop", *_labels(reels)], *rows[:_MOST_ROWS]]
    )


def _prizes(machine: Machine) -> list[Given]:
    if not machine.rules:
        return []
    lines = f" The lines take these rows: {lines_as_text(machine.lines)}." * (machine.rows > 1)
    how = f" A line pays its highest prize, and a dash is anything.{lines}" * (not machine.ways)
    start = f"A pull costs {amount(machine, machine.stake)}.{how}"
    rows = [[rule.pattern, f"{rule.pays:,}{' flat' * rule.flat}"] for rule in machine.rules]
    return [
        Given(
            title="The pay table",
            note=" ".join([start, *all_notes(machine)]),
            rows=[["", "Pays"], *rows],
        )
    ]
