"""Counting the reels, the prizes or another variable over a row for each pull."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from slotwidget.classroom.fit_counts import Counts, Variable, prizes_of, variable_of
from slotwidget.classroom.observed import just_pulls, prizes_seen, symbols_seen
from slotwidget.common.arrays import Array
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import Names
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import reel_columns
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.questions.estimating import Trials, observed
from slotwidget.questions.solution import Solved
from slotwidget.questions.terms import (
    Awarded,
    Count,
    Measure,
    Own,
    Payout,
    Place,
    Shows,
    Term,
    leaves,
)

if TYPE_CHECKING:
    import pandas as pd


def counts_in_pulls(
    table: Any, machine: Machine, by: str, names: Mapping[str, Any]
) -> list[Counts]:
    if by == "prize":
        return [prizes_of(machine).beside(prizes_seen(just_pulls(table, machine, by_reel=False)))]
    frame = just_pulls(table, machine, by_reel=True)
    if by == "reel":
        return [
            _symbols_on(machine, at).beside(symbols_seen(frame, column, machine))
            for at, column in enumerate(reel_columns(machine))
        ]
    solved = Solved(machine, by, None, names)
    variable, measure = variable_of(solved), solved.listed
    assert measure
    space = observed(solved.solver, measure, _stops(frame, machine, measure))
    rows = zip(*Trials(solved.solver, measure, space).columns, strict=True)
    return [variable.beside(Counter(solved.in_order(Counter(rows))))]


def _symbols_on(machine: Machine, at: int) -> Variable:
    reel = machine.reels[at]
    weights = weights_by_symbol(reel)
    chances = {symbol: Fraction(w, sum(reel.weights)) for symbol, w in weights.items() if w}
    return Variable(f"reel {at + 1}", chances)


def _stops(frame: pd.DataFrame, machine: Machine, measure: Measure) -> list[Array]:
    """The recorded stops if they are this machine's, or else any that show the same middle row."""
    names, strips, shown = Names(machine.symbols), [reel.strip for reel in machine.reels], []
    for column, strip in zip(reel_columns(machine), strips, strict=True):
        with located(column):
            shown.append([*map(names.find, frame[column].convert_dtypes())])
            if strays := {*shown[-1]} - {*strip}:
                raise SlotError(f"This reel has no {min(strays)}. Is it the right machine?")
    recorded = frame["stops"].tolist() if "stops" in frame else [None]
    if all(isinstance(each, tuple) and len(each) == len(strips) for each in recorded):
        stops = [*zip(*recorded, strict=True)]
        if all(
            [*map(dict(enumerate(strip)).get, at)] == symbols
            for strip, at, symbols in zip(strips, stops, shown, strict=True)
        ):
            return [np.array(each, np.int64) for each in stops]
    terms = [measure.repeat.each] if measure.repeat else measure.terms
    if machine.rows > 1 and (term := next(filter(_needs_the_window, leaves(*terms)), None)):
        raise term.span.error(
            "This needs the whole window, and these pulls give only the middle row. Give a Game "
            'of this machine, or count the middle row, or use by="prize".'
        )
    return [
        np.array([*map(strip.index, symbols)], np.int64)
        for strip, symbols in zip(strips, shown, strict=True)
    ]


def _needs_the_window(term: Term) -> bool:
    if isinstance(term, Place | Shows):
        return term.row is not None
    return term.in_view if isinstance(term, Count) else isinstance(term, Payout | Awarded | Own)
