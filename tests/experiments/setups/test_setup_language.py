"""What each statement and term of a set-up means, and what is refused."""

import math
import re
from fractions import Fraction

import pytest

import slotwidget as sw

BAG = "bag = 3 Red, 5 Blue; "
TWO = BAG + "hand = draw 2 from bag"
CARD = "card = draw from deck"
POKER = "hand = draw 5 from deck"
CLASS = "class = 12 Girl Left, 8 Girl Right, 5 Boy Left; pupil = draw from class"
WORD = "word = letters of MISSISSIPPI; "
STAGES = BAG + "first = draw from bag; second = draw from bag - first"
URNS = "left = 2 White, 4 Red; right = 1 White, 1 Red; "
LUPUS = "P(ill) = 2%; P(pos | ill) = 98%; P(pos | not ill) = 26%"
FACTORY = (
    "factory ~ X: 25%, Y: 35%, Z: 40%; P(bad given factory is X) = 5%; "
    "P(bad given factory is Y) = 4%; P(bad given factory is Z) = 2%"
)
TWO_TESTS = (
    "P(ill) = 2%; first ~ Bernoulli(0.98 if ill else 0.26); "
    "second ~ Bernoulli(0.98 if ill else 0.26)"
)
SOME_FLIPS = "N = roll a die; flips = toss N coins"

# Each is a set-up, a question and its exact answer.
BAGS_AND_DRAWS = [
    (TWO, "P(all Red)", "3/28"),
    (TWO, "P(hand 2 is Red | hand 1 is Red)", "2/7"),
    ("BAG = 3 red, 5 blue # an urn\n\nHand = DRAW 2 FROM bag", "p(ALL RED) # both", "3/28"),
    ("bag = Red: 3, Blue: 5; draw 2 from bag", "P(all Red)", "3/28"),
    ("people = Ann, Bob, Cy; draw 2 from people", "P(no Ann)", "1/3"),
    ("draw 6 from 1..49", "P(all 1..6)", "1/13983816"),
    ("spinner = 0: 1/2, 2: 30%, 10: 0.2; draw 2 from spinner", "P(all 10)", "1/25"),
    ("X ~ 0: 1/2, 2: 30%, 10: 0.2", "E(X)", "13/5"),
    (CLASS, "P(pupil is Girl | pupil is Left)", "12/17"),
    (CLASS, "P(pupil is (Girl and Left))", "12/25"),
    ("bag = Red 1: 2, Blue 4: 1; X = draw from bag", "E(X)", "2"),
    ("bag = Red 1: 2, Blue 4: 1; X = draw from bag", "P(X is Red)", "2/3"),
    ('bag = 1 "dark red", 3 "all"; X = draw from bag', 'P(X is "dark red")', "1/4"),
    (WORD + "draw 2 from word", "P(all S)", "6/55"),
    (WORD + "vowel = A/E/I/O/U; draw from word", "P(draw 1 is vowel)", "4/11"),
    ("roll a d20", "E(die)", "21/2"),
    ("roll 2 d8", "P(sum(dice) = 16)", "1/64"),
    ("roll 4 dice", "P(at least one six)", "671/1296"),
    ("roll 2 dice", "P(sum(dice) = 8 given that die 1 is 3)", "1/6"),
    ("toss 10 coins", "P(exactly 5 heads)", "63/256"),
    ("toss 10 coins", "P(coin 2 is H and toss 3 is tails)", "1/4"),
    (CARD, "P(card is (Face and not Heart))", "9/52"),
    (CARD, "P(card is (Red or King))", "7/13"),
    (CARD, "P(card is Ace/10)", "2/13"),
    (CARD, "E(card)", "7"),
    (CARD, "P(card is prime)", "6/13"),
    (POKER, "P(count(Ace) = 2)", "2162/54145"),
    (POKER, "P(card 1 is Black)", "1/2"),
    (POKER, "P(different(suit) = 1)", "33/16660"),
    (POKER, "P(different(colour in hand) = 1)", "253/4998"),
    (POKER, "P(different(rank) = 2 and most(rank in hand) = 3)", "6/4165"),
    ("pack = draw all from deck", "E(position(Ace))", "53/5"),
    (BAG + "draw 2 from bag with replacement", "P(all Red)", "9/64"),
    (URNS + "moved = draw from left; ball = draw from right + moved", "P(ball is White)", "4/9"),
    (URNS + "moved = draw from left; ball = draw from moved + right", "P(ball is White)", "4/9"),
    (
        "doors = 2, 3; car ~ 1..3; opened = draw from doors - car",
        "P(car = 2 | opened = 3)",
        "2/3",
    ),
    (STAGES + "; both = first + second", "P(all Red in both)", "3/28"),
    (STAGES + "; both = first + second", "P(both 2 is Red | both 1 is Red)", "2/7"),
    (
        URNS + "flip = toss a coin; X = draw from left if flip is H else right",
        "P(X is Red)",
        "7/12",
    ),
    (SOME_FLIPS, "P(count(H in flips) = 0)", "21/128"),
    (SOME_FLIPS, "P(flips 6 is H)", "1/12"),
    ("N = roll a die; X ~ Binomial(N, 1/2)", "E(X)", "7/4"),
    ("roll 2 dice; S = sum(dice); big = S >= 10; pay = 5 if big else -1", "E(pay)", "0"),
    ("p = 0.3; X ~ Bernoulli(p)", "E(X)", "3/10"),
    (
        BAG + "first = draw from bag; second = draw from bag",
        "P(second is Red | first is Red)",
        "3/8",
    ),
    ("roll 3 dice", "E(count(even))", "3/2"),
    ("roll 3 dice", "E(count((odd and not 1) in dice))", "1"),
    ("roll 3 dice", "E(count(odd and not 1 in dice))", "1"),
    ("roll 3 dice", "P(at most two sixes)", "215/216"),
    ("roll 3 dice", "P(more than 2 1..3 in dice)", "1/8"),
    ("roll 3 dice", "P(fewer than one 1/2)", "8/27"),
    ("roll 2 dice", "P(product(dice) is odd)", "1/4"),
    ("roll 2 dice", "P(sum(dice) is prime)", "5/12"),
    ("roll 2 dice", "E(max(dice) - min(dice))", "35/18"),
    ("roll 2 dice", "P(different(1/2/3 in dice) = 2)", "1/6"),
    ("roll 3 dice", "P(most(dice) = 2)", "5/12"),
    ("draw all from Ann, Bob, Cy, Di, Ed, Flo", "P(abs(position(Ann) - position(Bob)) = 1)", "1/3"),
    (TWO, "P(total(all Red, 2) = 2)", "9/784"),
    (TWO, "E(wait(all Red))", "28/3"),
]
FACTS = [
    (LUPUS, "P(ill | pos)", "1/14"),
    (FACTORY, "P(factory is X given bad)", "25/69"),
    (FACTORY, "P(factory is X)", "1/4"),
    ("P(A) = 0.3; P(A or B) = 0.58; A and B are independent", "P(B)", "2/5"),
    ("P(A) = .1; P(B) = .2; P(C) = .3; A, B and C are disjoint", "P(A or B or C)", "3/5"),
    ("P(A) = .1; P(B) = .2; A and B are mutually exclusive", "P(A' and B')", "7/10"),
    ("P(A) = .1; P(B) = .2; P(C) = .3; A, B and C are independent", "P(A, B, C)", "3/500"),
    ("P(A) = .5; P(B) = .4; P(A and B) = .1", "P((A or B)')", "1/5"),
    ("P(A) = .5; P(B) = .4", "P(A)", "1/2"),
    ("P(ill) = 2%", "P(total(ill, 2) = 2)", "1/2500"),
    (TWO_TESTS, "P(ill | first = 1 and second = 1)", "49/218"),
]
DISTRIBUTIONS = [
    ("X ~ Binomial(10, 0.3)", "P(X >= 3)", "0.6172172136"),
    ("X ~ NegativeBinomial(3, 1/6)", "P(X = 5)", "25/1296"),
    ("X ~ Geometric(1/6)", "P(X = 1)", "1/6"),
    ("X ~ Geometric(1/6)", "P(X > 5 | X > 3)", "25/36"),
    ("X ~ Hypergeometric(52, 4, 5)", "P(X = 2)", "2162/54145"),
    ("X ~ Uniform(0, 10)", "P(X < 3 | X < 6)", "1/2"),
    ("X ~ Uniform(0, 10)", "E(X^2)", "100/3"),
    ("X ~ Exponential(rate=2)", "Var(X)", "1/4"),
    ("X ~ Normal(170, var=64); Y ~ N(1, 3^2)", "Var(2*X - Y)", "265"),
    ("p ~ 0: 1/2, 1: 1/2; X ~ Bernoulli(p); Y ~ Bernoulli(p)", "P(X = Y)", "1"),
    ("roll 2 dice", "median(sum(dice))", "7"),
    ("roll 2 dice", "quantile(sum(dice), 0.9)", "10"),
    ("", "5! + C(52, 5) - 52C5 + nCr(4, 2) + nPr(4, 2) + sqrt(4) + abs(-1) + 7 mod 4", "144"),
]
WORDING = [
    ("roll 2 dice", "What is the probability that the sum(dice) is 7?", "1/6"),
    (CARD, "P(the card is a King given that the card is a Face)", "1/3"),
    ("roll 2 dice", "P(die 1 = 6, die 2 = 6)", "1/36"),
    ("bag = 1 six, 2 6; X = draw from bag", "P(X is six)", "1/3"),
    ("bag = 1 Pea, 2 Peas; X = draw from bag", "P(X is Peas)", "2/3"),
    ("bag = 1 all, 2 no, 3 a; X = draw from bag", "P(X is no or X is a)", "5/6"),
    ("roll a die", "P(die is 5/6)", "1/3"),
    ("hand = roll 2 dice; hand2 = 5", "P(hand 2 > hand2)", "1/6"),
    ("P ~ Bernoulli(1/2); E = 2 * P; C = 3; N = 4", "P(P = 1) + E(E) + C(N, C)", "11/2"),
    ("X ~ 1: 0.333, 2: 0.333, 3: 0.333", "E(X)", "2"),
    ("X = roll a die; Y = roll a die", "E(max(X, Y))", "161/36"),
    ("X ~ 0..2; Y = 0 if X = 0 else 1 if X = 1 else 6 / X + 1", "E(Y)", "5/3"),
]


@pytest.mark.parametrize(
    ("setup", "question", "value"), BAGS_AND_DRAWS + FACTS + DISTRIBUTIONS + WORDING
)
def test_an_exact_answer(setup, question, value):
    answer = sw.ask(f"{setup}\n{question}")
    assert isinstance(answer.value, Fraction)
    assert answer.value == Fraction(value)


@pytest.mark.parametrize(
    ("setup", "question", "value"),
    [
        ("draw 23 from 1..365 with replacement", "P(different(draws) < 23)", 0.5072972343),
        ("X ~ Poisson(2); Y ~ Poisson(3)", "P(X + Y = 4)", 0.1754673698),
        ("X ~ Exponential(mean=5)", "P(X > 5 given X > 3)", 0.6703200460),
        ("X ~ Normal(170, sd=8)", "P(mean(X, 16) > 173)", 0.0668072013),
        ("X ~ N(170, 8^2)", "quantile(X, 0.9)", 180.2524125),
        ("X ~ Exponential(rate=1)", "median(X)", math.log(2)),
        ("X ~ N(0, sd=3); Y ~ N(0, sd=4)", "P(X - Y > 5)", 0.1586552539),
    ],
)
def test_a_decimal_answer(setup, question, value):
    assert sw.ask(setup, question).value == pytest.approx(value, rel=1e-9)


def test_what_was_a_question_before_set_ups_keeps_its_meaning():
    assert sw.ask("3!=6").value is True
    assert len(sw.ask("roll 2 dice", "die 1, die 2").distribution) == 36


@pytest.mark.parametrize(
    ("source", "question", "value"),
    [
        (sw.dice(4), "P(at least one six)", "671/1296"),
        (sw.dice(2), "P(product(dice) is odd given that die 1 is 3)", "1/2"),
        (sw.coins(10), "P(exactly five heads)", "63/256"),
        (sw.coins(3), "P(no heads)", "1/8"),
        (sw.urn({"Red": 3, "Blue": 5}, 2), "P(all Red)", "3/28"),
        (sw.urn({"Red": 1, "Blue": 2}, 3), "E(position(Red))", "2"),
        (sw.classic(), "P(at least 2 Cherries)", "2/27"),
        (sw.classic(), "P(most(reels) = 3)", "1/36"),
    ],
)
def test_the_wording_works_on_other_sources(source, question, value):
    assert sw.ask(source, question).value == Fraction(value)


@pytest.mark.parametrize(
    ("setup", "question", "caution"),
    [
        ("roll 2 dice", "P(6 >= 1)", "Nothing in 6 >= 1 is random"),
        ("roll 2 dice", "P(die 1 = 5/6)", "die 1 is 5/6"),
        ("roll 2 dice", "P(sum(dice) = 8 / die 1 = 3)", "write | in its place"),
        ("X ~ 1: 0.333, 2: 0.333, 3: 0.333", "E(X)", "add up to 0.999"),
        (BAG + "first = draw from bag; X = draw from bag", "P(X is Red)", "bag - first"),
    ],
)
def test_a_doubtful_question_has_a_caution(setup, question, caution):
    assert caution in repr(sw.ask(setup, question)).partition("Caution:")[2]


SPINNER = "spinner = A: 0.5, B: 0.5; "
DOUBLINGS = ";".join(f"x{n} = x{n - 1} + x{n - 1}" for n in range(1, 60))
REFUSALS = [
    ("P(A) = 0.3; P(B) = 0.5", "P(A and B)", "do not settle it: it can be anything from 0 to 0.3"),
    ("P(A) = 0.3; P(C) = 0.5; P(A and B) = 0.4", "P(A)", "Lines 1 and 3 contradict"),
    ("P(A or B) = 0.5; A and B are independent", "P(A)", "Independence can be used only"),
    ("; ".join(f"P(A{n}) = 0.5" for n in range(9)), "P(A1)", "at most 8 events"),
    ("roll a die; P(die is 6) = 0.5", "P(die is 6)", "cannot be true"),
    ("X ~ N(0, 1); P(A | X > 0) = 0.5", "P(A)", "endless or a continuous"),
    ("X ~ Normal(170, 8)", "E(X)", "Normal(170, sd=8) or Normal(170, var=8)"),
    ("X ~ N(170, 64)", "E(X)", "Normal(170, var=64)"),
    ("X ~ Exponential(5)", "E(X)", "Exponential(rate=5) or Exponential(mean=5)"),
    ("X ~ Uniform(0, 1); Y ~ Uniform(0, 1)", "P(X + Y < 1/2)", "sw.estimate"),
    (TWO, "E(position(Red))", "may not come"),
    (TWO + "; Red = 3", "P(all Red)", "Red is a name, and Red is a label"),
    (TWO + "; Hand = 3", "P(all Red)", "letter case"),
    ("X ~ A: 0.5, B: 0.4", "P(X is A)", "add up to 0.9"),
    (SPINNER + "X = draw from spinner; Y = draw from spinner - X", "P(Y is A)", "bag of chances"),
    (SPINNER + "X = draw from spinner; Y = draw from spinner + X", "P(Y is A)", "bag of chances"),
    (SPINNER + "draw all from spinner", "P(all A)", "bag of chances"),
    ("bag = 1,000 Red, 5 Blue; draw from bag", "P(Red)", "no comma"),
    ("eyes = 3 Blue Brown, 2 Brown Blue; draw from eyes", "P(Blue)", "HeBlue SheBrown"),
    (BAG + "draw 9 from bag", "P(all Red)", "too few to draw 9"),
    ("N = roll a d10; " + BAG + "hand = draw N from bag", "P(N = 1)", "too few to draw"),
    (SOME_FLIPS.replace("toss N coins", "roll N dice"), "E(flips 2)", "may be too small"),
    (STAGES, "E(count(Red))", "say which: in first or in second"),
    ("X = roll 2 dice; Y = roll 2 dice", "E(sum(dice))", "sum(X)"),
    ("X = Y + 1; Y = roll a die", "E(X)", "Line 1: 'Y'"),
    ("X = __import__('os').getcwd()", "E(X)", "Line 1"),
    # The limits.
    ("x0 ~ Bernoulli(0.5);" + DOUBLINGS, "E(x59)", "written out in full"),
    ("x0 = 1 Red, 2 Blue;" + DOUBLINGS, "1", "at most 100 bags"),
    ("x0 = roll a die;" + DOUBLINGS, "E(x59)", "at most 100 bags"),
    ("\n".join(f"x{n} = {n}" for n in range(201)), "x1", "at most 200"),
    ("draw from 1..10001", "E(draw 1)", "at most 10,000"),
    ("roll a d10001", "E(die)", "10,000 sides"),
    ("toss 10001 coins", "P(no H)", "up to 10,000"),
    ("toss 10^30 coins", "P(no H)", "up to 10,000"),
    ("X ~ Binomial(10^9, 0.5)", "E(X)", "100,000"),
]


@pytest.mark.parametrize(("setup", "question", "message"), REFUSALS, ids=lambda text: text[:40])
def test_a_refusal_names_its_cause(setup, question, message):
    with pytest.raises(sw.SlotError, match=re.escape(message)):
        sw.ask(setup, question)


def test_a_set_up_can_reach_the_limits():
    lines = ["x0 = toss a coin", *(f"x{n} = toss a coin" for n in range(1, 100))]
    assert sw.ask("\n".join(lines), "P(x0 is H and x99 is H)").value == Fraction(1, 4)
    assert sw.ask("toss 10000 coins", "E(count(H))").value == pytest.approx(5000)
    assert sw.ask("draw all from 1..10000", "P(draw 10000 = 1)").value == Fraction(1, 10_000)


@pytest.mark.parametrize(
    ("problem", "value"),
    [
        ("draw 2000 from 1..3000; E(max(draws))", 2000 * 3001 / 2001),
        ("draw 3 from 1..3000; E(min(draws))", 3001 / 4),
        ("roll 1000 d1000; P(min(dice) > 2)", 0.998**1000),
        ("draw all from 1..3000; E(position(1..2))", 3001 / 3),
        ("draw 5000 from 7000 Yes, 13000 No; Var(count(Yes))", 5000 * 0.35 * 0.65 * 15000 / 19999),
        ("draw 88 from 1..365 with replacement; P(most(draws) >= 3)", 0.511065110625),
    ],
)
def test_a_long_draw(problem, value):
    assert sw.ask(problem).value == pytest.approx(value, rel=1e-9)


def test_a_long_chain_of_lines_is_followed():
    lines = ["x0 ~ Bernoulli(1/2)", *(f"x{n} ~ Bernoulli(x{n - 1} / 2)" for n in range(1, 100))]
    assert sw.ask("\n".join(lines), "E(x99)").value == Fraction(1, 2**100)
    names = ["x0 = roll a die", *(f"x{n} = x{n - 1} + 1" for n in range(1, 100))]
    assert sw.ask("\n".join(names), "E(x99)").value == Fraction(205, 2)
