"""The design tools of the Options tab. They work on the fields as typed, and start no game."""

from contextlib import suppress
from fractions import Fraction

from slotwidget.analysis.budgets import TooLargeError
from slotwidget.catalog.weights import reweighted_reel
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import percent, shown
from slotwidget.files.spreadsheets.cell_numbers import NumberReader, is_number
from slotwidget.files.spreadsheets.cells import Cell
from slotwidget.files.spreadsheets.reel_tables import reels_to_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel, weights_by_symbol
from slotwidget.results.display.par_sheet import dead_rules
from slotwidget.results.odds import odds
from slotwidget.results.tuning import nearest_machine, shortfall
from slotwidget.screens.slot.odds_tab import return_in_words
from slotwidget.screens.slot.protocol import Fields, Preview, Tuned


def preview(machine: Machine, as_advertised: bool) -> Preview:
    """The return and any warnings, and what the weights grid and the tuner need to show."""
    summary, warnings = "The return is too large to work out.", []
    with suppress(TooLargeError):
        summary, warnings = return_in_words(machine), dead_rules(odds(machine))
    totals = [weights_by_symbol(reel) for reel in machine.reels]
    return {
        "summary": summary + ", as advertised" * as_advertised,
        "warnings": warnings,
        "paytable": machine.paytable,
        "patterns": [rule.pattern for rule in machine.rules],
        "symbols": machine.symbols,
        "weights": [[str(each.get(name, 0)) for name in machine.symbols] for each in totals],
    }


def reweigh(machine: Machine, reel: int, typed: dict[str, str]) -> Fields:
    """Fields for the machine with new weights, by symbol, on one reel."""
    with located(f"Reel {reel + 1}"):
        weights = {
            symbol: _number(text, f"The weight of {symbol}") for symbol, text in typed.items()
        }
        old = machine.reels[reel]
        added = [symbol for symbol, weight in weights.items() if weight and symbol not in old.strip]
        widened = Reel([*old.strip, *added], [*old.weights, *[1] * len(added)])
        reels = list(machine.reels)
        reels[reel] = reweighted_reel(widened, weights)
    # The table now holds all that these three fields said.
    emptied = Fields(symbols="", weights="", shuffle="")
    return emptied | {"reels": reels_to_text(reels), "paytable": machine.paytable}


def retune(machine: Machine, typed: str, rule: int | None) -> Tuned:
    """A pay table for the typed percentage, and a report on it."""
    target = _number(typed.strip().removesuffix("%"), "The target") / 100
    if not 0 < target <= 10:
        raise SlotError("The target must be above 0% and at most 1,000%.")
    tuned = nearest_machine(machine, target, rule)
    report = shortfall(tuned, target) or f"Tuned to {percent(odds(tuned).rtp, 2)}."
    return {"paytable": tuned.paytable, "report": f"{report} Press Run to play it."}


def _number(text: str, what: str) -> Fraction:
    if is_number(cell := Cell(text.strip(), 1, 1)):
        with suppress(SlotError):
            return NumberReader([cell], "", "number", whole=False).read(cell)
    raise SlotError(f"{what} must be a plain number, 0 or more, not {shown(text)}.")
