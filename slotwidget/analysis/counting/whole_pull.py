"""The exact odds of a whole pull: a paid spin, and all the free spins that descend from it.

Each free spin awards `offspring` more on average, so one leads to 1 + m + m² + … = 1 / (1 − m).
"""

from fractions import Fraction
from functools import cached_property

from slotwidget.analysis.caching import cached
from slotwidget.analysis.counting.branching import total_with_descendants
from slotwidget.analysis.counting.prize_table import prize_table
from slotwidget.analysis.counting.rule_counts import rule_counts
from slotwidget.analysis.counting.windows import SpinOutcomes, spin_outcomes
from slotwidget.common.distribution import Distribution
from slotwidget.machine.free_spins import mean_award
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import in_view_ways


class WholePull:
    """The odds of a whole pull.

    Means come from each rule by itself. All else needs whole windows, and waits to be asked.
    """

    def __init__(self, machine: Machine) -> None:
        self.machine, terms = machine, machine.free_spins
        self.awarded = self.offspring = Fraction()  # the mean award of a paid spin, and a free one
        if terms:
            self.awarded = mean_award(terms, machine.reels, machine.rows)
            if terms.retrigger:
                self.offspring = mean_award(terms, terms.reels or machine.reels, machine.rows)
        self.free_spins = self.awarded / (1 - self.offspring)  # in a pull, on average

    @property
    def trigger_chance(self) -> Fraction:
        """The chance that the paid spin awards any free spins."""
        terms = self.machine.free_spins
        if not terms:
            return Fraction()
        ways = in_view_ways(frozenset([terms.scatter]), self.machine.reels, self.machine.rows)
        return Fraction(sum(ways[min(terms.awards) :]), sum(ways))

    @cached_property
    def free_shares(self) -> list[Fraction]:
        """The share of the stake that each rule pays in one free spin."""
        if not self.machine.free_spins:
            return [Fraction()] * len(self.machine.rules)
        return rule_counts(self.machine, free=True).shares

    @cached_property
    def shares(self) -> list[Fraction]:
        """The share of the stake that each rule pays in a whole pull."""
        pairs = zip(rule_counts(self.machine).shares, self.free_shares, strict=True)
        return [paid + self.free_spins * free for paid, free in pairs]

    @cached_property
    def rtp(self) -> Fraction:
        """The return to player: the rules' shares, and any stake that wins hand back."""
        stake_back = self.hit_rate if self.machine.returns_stake else Fraction()
        return stake_back + sum(self.shares)

    @property
    def hit_rate(self) -> Fraction:
        """The chance that the paid spin gives a prize or free spins."""
        paid = self._outcomes(free=False)
        return Fraction(int(paid.ways[paid.prizes + paid.awards > 0].sum()), int(paid.ways.sum()))

    @cached_property
    def variance(self) -> Fraction:
        """The variance of a pull's prize, by the law of total variance.

        Each free spin that is awarded counts for its mean worth, descendants included.
        """
        paid = self._outcomes(free=False)
        if not self.awarded:
            return _variance(paid, Fraction())
        worth = sum(self.free_shares) * self.machine.stake / (1 - self.offspring)
        free = self._outcomes(free=True)
        return _variance(paid, worth) + self.free_spins * _variance(free, worth)

    @property
    def distribution(self) -> Distribution[Fraction] | Distribution[float]:
        """The distribution of a pull's prize. With free spins it is in floats, less a cut-off."""
        return _distribution(self)

    @property
    def cut_off(self) -> float:
        """The total chance of the prizes that `distribution` leaves out."""
        return max(1 - float(self.distribution.weights.sum()), 0) if self.awarded else 0.0

    def _outcomes(self, free: bool) -> SpinOutcomes:
        return spin_outcomes(prize_table(self.machine, free))


whole_pull = cached(maxsize=32)(WholePull)


@cached(maxsize=8)
def _distribution(pull: WholePull) -> Distribution[Fraction] | Distribution[float]:
    paid = spin_outcomes(prize_table(pull.machine))
    if not pull.machine.free_spins:
        return Distribution.of(paid.prizes, paid.ways)
    return total_with_descendants(paid, spin_outcomes(prize_table(pull.machine, free=True)))


def _variance(spin: SpinOutcomes, worth: Fraction) -> Fraction:
    """The variance of a spin's prize plus its award, with each free spin at this worth."""
    prizes, awards = spin.prizes.astype(object), spin.awards.astype(object)
    scaled = prizes * worth.denominator + awards * worth.numerator
    return Distribution[Fraction](scaled, spin.ways).variance / worth.denominator**2
