"""What an experiment is made of, as far as the working needs that to derive an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from slotwidget.common.exact_numbers import Number
from slotwidget.questions.space import Cell
from slotwidget.questions.terms import ItemIs, Named, Term, Variable


class Urn(NamedTuple):
    """A draw from a bag that is the same on every trial. Dice and coins are such draws."""

    copies: Mapping[str, int]  # of each label
    size: int
    replace: bool
    is_chances: bool = False  # whether the copies are only in proportion to chances

    @property
    def held(self) -> int:
        return sum(self.copies.values())

    def count(self, labels: frozenset[str]) -> int:
        return sum(copies for label, copies in self.copies.items() if label in labels)


class NamedDistribution(NamedTuple):
    name: str  # such as Binomial
    parameters: Mapping[str, Number]
    mean: str  # as a formula in the parameters, each in braces
    variance: str


class GivenChance(NamedTuple):
    event: Term
    given: Term | None
    value: Number


class GivenSum(NamedTuple):
    """Some chances, each times its factor, add up to a value. P(A) = 2 × P(B) is such a fact."""

    events: Sequence[Term]
    factors: Sequence[Number]
    value: Number


class Facts(NamedTuple):
    """Some events that are known only by what is said of them."""

    events: Sequence[Named] = ()
    chances: Sequence[GivenChance] = ()
    independent: Sequence[Sequence[Term]] = ()
    disjoint: Sequence[Sequence[Term]] = ()
    sums: Sequence[GivenSum] = ()


class PayLine(NamedTuple):
    """One rule of a pay table, and the results in which it is the one that pays."""

    pattern: str
    prize: int
    ways: int
    counting: str  # how those ways are counted
    paid: int  # over all those ways, with any multipliers


class PayTable(NamedTuple):
    sizes: Sequence[int]  # the number of equally likely stops on each reel
    lines: Sequence[PayLine]
    stake_back: int  # what a winner gets on top of the rules' prizes


class ReelCounts(NamedTuple):
    """A variable that depends only on how many of some symbols the reels show between them."""

    symbols: str  # in words
    stops: Sequence[Mapping[int, int]]  # for each reel, how many of its stops show each number
    value: Callable[[int], int]  # of the variable, from the number on all the reels


class Stages(NamedTuple):
    """The lines of a set-up, and how they depend on each other. Each is named by its key."""

    text: str
    terms: Mapping[str, Sequence[Term]]  # that each random line takes from earlier ones, in order
    unions: frozenset[str]  # the lines that just join draws
    facts: Sequence[tuple[Term, ...]]  # as the events that each is about
    owner: Callable[[Variable], str]  # the line that gives a variable, or a key for all the facts
    ancestors: Callable[..., set[str]]  # some lines, with all that they depend on


@dataclass(frozen=True)
class Structure:
    counts_results: bool = True  # whether a space's weights count equally likely results
    uses_decimals: bool = False  # whether its chances were given as 0.3 or 30%, and not as 3/10
    urns: Mapping[str, Urn] = field(default_factory=dict)  # by the key of the draw
    distributions: Mapping[str, NamedDistribution] = field(default_factory=dict)  # by name
    stages: Stages | None = None
    facts: Facts = field(default_factory=Facts)
    # A variable in plainer ones: a count over two draws as the sum of the count in each.
    spelt_out: Callable[[Term], Term] = lambda term: term
    # The earlier terms that decide the distribution of a term.
    causes: Callable[[Term], Sequence[Term]] = lambda term: ()
    # The terms that the stage behind a term takes in, and that stage in words once they are known.
    inputs: Callable[[Term], Sequence[Term]] = lambda term: ()
    stage_in_words: Callable[[Term, Mapping[Term, Cell]], str] = lambda term, known: ""
    # The pay table once some reels are known to show something, if it can be counted rule by rule.
    pay_table: Callable[[Sequence[ItemIs]], PayTable | None] = lambda known: None
    reel_sizes: Sequence[int] = ()  # the number of equally likely stops on each of a machine's
    reel_counts: Callable[[Term], ReelCounts | None] = lambda variable: None
