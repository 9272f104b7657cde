"""The exact odds of a whole pull: a paid spin, and all the free spins that descend from it.

Each free spin awards `offspring` more on average, so one leads to 1 + m + m² + … = 1 / (1 − m).
"""

from fractions import Fraction
from functools import cached_property

from slotwidget.analysis.caching import remembered
from slotwidget.analysis.counting.branching import total_with_descendants
from slotwidget.analysis.counting.prize_table import prize_table
from slotwidget.analysis.counting.rule_counts import rule_counts
from slotwidget.analysis.counting.windows import SpinOutcomes, spin_outcomes
from slotwidget.common.distribution import Distribution
from slotwidget.machine.free_spins import in_view_ways, mean_award
from slotwidget.machine.machine import Machine


class WholePull:
    """Means come from each rule by itself. All else needs whole windows, and waits to be asked."""

    def __init__(self, machine: Machine) -> None:
        self.machine, terms = machine, machine.free_spins
        self.awarded = self.offspring = Fraction()  # the mean award of a paid spin, and a free one
        if terms:
            self.awarded = mean_award(terms, machine.reels, machine.rows)
            self.offspring = terms.retrigger * mean_award(
                terms, terms.reels or machine.reels, machine.rows
            )
        self.free_spins = self.awarded / (1 - self.offspring)  # in a pull, on average

    @property
    def trigger_chance(self) -> Fraction:
        """That the paid spin awards any."""
        if not (terms := self.machine.free_spins):
            return Fraction()
        ways = in_view_ways(terms.scatter, self.machine.reels, self.machine.rows)
        return Fraction(
            sum(count for seen, count in ways.items() if terms.award(seen)), ways.total()
        )

    @cached_property
    def free_shares(self) -> list[Fraction]:
        """Of the stake, that each rule pays in one free spin."""
        if not self.machine.free_spins:
            return [Fraction()] * len(self.machine.rules)
        return rule_counts(self.machine, free=True).shares

    @cached_property
    def shares(self) -> list[Fraction]:
        """Of the stake, that each rule pays in a whole pull."""
        pairs = zip(rule_counts(self.machine).shares, self.free_shares, strict=True)
        return [paid + self.free_spins * free for paid, free in pairs]

    @cached_property
    def rtp(self) -> Fraction:
        return sum(self.shares, self.hit_rate if self.machine.returns_stake else Fraction())

    @property
    def hit_rate(self) -> Fraction:
        paid = self._outcomes(free=False)
        return Fraction(int(paid.ways[paid.prizes + paid.awards > 0].sum()), int(paid.ways.sum()))

    @cached_property
    def variance(self) -> Fraction:
        """By the law of total variance. A free spin's award counts for its worth, on average."""
        paid = self._outcomes(free=False)
        if not self.awarded:
            return _variance(paid, Fraction())
        worth = sum(self.free_shares) * self.machine.stake / (1 - self.offspring)
        return _variance(paid, worth) + self.free_spins * _variance(self._outcomes(True), worth)

    @property
    def distribution(self) -> Distribution[Fraction] | Distribution[float]:
        """Of all that is handed back. With free spins it is in floats, less a cut-off."""
        return _distribution(self)

    @property
    def cut_off(self) -> float:
        return max(1 - float(self.distribution.weights.sum()), 0) if self.awarded else 0.0

    def _outcomes(self, free: bool) -> SpinOutcomes:
        return spin_outcomes(prize_table(self.machine, free))


whole_pull = remembered(32)(WholePull)


@remembered(8)
def _distribution(pull: WholePull) -> Distribution[Fraction] | Distribution[float]:
    paid = spin_outcomes(prize_table(pull.machine))
    if not pull.machine.free_spins:
        return Distribution.of(paid.prizes, paid.ways)
    return total_with_descendants(paid, spin_outcomes(prize_table(pull.machine, free=True)))


def _variance(spin: SpinOutcomes, worth: Fraction) -> Fraction:
    """Of the prize plus the award, with each spin awarded at this worth."""
    prizes, awards = spin.prizes.astype(object), spin.awards.astype(object)
    scaled = prizes * worth.denominator + awards * worth.numerator
    return Distribution[Fraction](scaled, spin.ways).variance / worth.denominator**2
