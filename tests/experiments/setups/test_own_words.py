"""What a student who has not read the manual types is answered, at once or at the second try."""

import re
from fractions import Fraction

import pytest

import slotwidget as sw

DIE, DICE, COINS, CLASSIC = sw.dice(1), sw.dice(2), sw.coins(3), sw.classic()
BAG = "bag = 3 Red, 5 Blue; draw 2 from bag"
FACTS = "P(A) = 0.5; P(B) = 0.4; P(AnB) = 0.1"

AT_ONCE = [
    (DICE, "P(at least one 6)", "11/36"),
    ("draw 1 card from a deck", "P(king or heart)", "4/13"),
    ("urn: 4 white, 6 black\npick 3", "P(no white)", "1/6"),
    ("P(A)=0.3\nP(B)=0.5\nP(A n B)=0.1", "P(A u B)", "7/10"),
    ("P(D) = 0.01\nP(+|D) = 0.95\nP(+|D') = 0.05", "P(D|+)", "19/118"),
    ("P(A)=0.4, P(B)=0.5, A and B independent", "P(A^c and B)", "3/10"),
    ("X ~ B(10, 0.3)", "P(X=3)", "0.266828"),
    ("X ~ Bin(n=20, p=0.5)", "P(X at least 12)", "0.251722"),
    ("flip a coin 4 times", "P(all heads)", "1/16"),
    (COINS, "P(at least 1 tail)", "7/8"),
    ("pick a card from a standard deck", "P(face card)", "3/13"),
    ("bag = {red: 2, blue: 3}\ndraw 1", "P(not red)", "3/5"),
    (
        "P(disease) = 1%\nP(positive | disease) = 99%\nP(positive | no disease) = 5%",
        "P(disease | positive)",
        "1/6",
    ),
    ("Pr(A) = 1/2; Pr(B) = 1/3; Pr(AB) = 1/6", "Pr(A | ~B)", "1/2"),
    ("X = Binomial(8, 0.25)", "P(X =< 2)", "0.678543"),
    ("X is binomial with n = 5 and p = 0.4", "variance of X", "1.2"),
    ("X ~ Po(3)", "P(X is more than 2)", "0.57681"),
    ("X ~ Normal(mean=50, sd=10)", "P(40 < x < 65)", "0.774538"),
    ("X ~ N(μ=70, σ=5)", "E[X^2]", "4925"),
    ("P(A) = 0.2\nP(B) = 0.5\nA, B mutually exclusive", "P(A U B)", "7/10"),
    ("P(A)=0.5; P(B|A)=0.4; P(B|A')=0.2", "P(A & B)", "1/5"),
    ("X ~ Geo(0.2)", "P(X ≥ 4)", "0.512"),
    ("P(B) = 0.5; P(BB) = 0.1", "P(BB)", "1/10"),
    ("a coin is tossed 6 times", "P(exactly 4 heads)", "15/64"),
    ("bag: 6 red, 4 green; 2 balls are drawn without replacing", "P(all green)", "2/15"),
    ("bag: 6 red, 4 green; pick 2 and replace", "P(all green)", "4/25"),
    ("P(D) = 0.1; P(T+|D) = 0.9; P(T-|D') = 0.8", "P(D|T+)", "1/3"),
    ("P(A) = 0.7; P(B) = 0.2; independent", "P(A or B)", "19/25"),
    ("there are 4 red and 6 blue balls in a bag; draw 2", "P(at least one red)", "2/3"),
    ("draw a card from a deck of 52", "P(a club or a diamond)", "1/2"),
    ("X ~ N(mean 500, sd 100)", "P(X > 650)", "0.0668072"),
    ("Z ~ standard normal", "P(Z < 1.96)", "0.975002"),
    (FACTS, "P(AuB)", "4/5"),
    (FACTS, "P(A'B)", "3/10"),
    (FACTS, "Pr(A^c n ~B)", "1/5"),
    (f"{FACTS}; P(C) = 0.9", "P(A^c)", "1/2"),
    ("X ~ Uniform(-2, 2)", "P(|X| < 1)", "1/2"),
    ("X ~ Binomial(2, 0.5)", "E(X²)", "3/2"),
    ("bag = three red, five blue; draw 1", "P(red)", "3/8"),
    ("bag = 3 red 5 blue; draw 1", "P(red)", "3/8"),
    ("bag = red x3, blue = 5; draw 1", "P(red)", "3/8"),
    ("bag = 3 cubes, 5 red balls; draw 1", "P(balls)", "5/8"),
]
REWRITTEN = [
    (DICE, "P(sum is 7)", "1/6"),
    (DICE, "P(doubles)", "1/6"),
    (DICE, "probability of rolling a total of 8", "5/36"),
    (DICE, "P(first die is even)", "1/2"),
    (DICE, "P(sum greater than 9)", "1/6"),
    (DICE, "expected value of the sum", "7"),
    (COINS, "P(HHT)", "1/8"),
    (COINS, "P(2 heads)", "3/8"),
    (COINS, "P(more heads than tails)", "1/2"),
    (COINS, "E(number of heads)", "3/2"),
    (CLASSIC, "P(three cherries)", "1/216"),
    (CLASSIC, "what are the chances of winning", "43/216"),
    ("draw a card", "P(red king)", "1/26"),
    ("draw 2 from deck", "P(pair)", "1/17"),
    ("deal 5 cards", "P(flush)", "33/16660"),
    (BAG, "P(both red)", "3/28"),
    ("bag = 3 red and 5 blue balls\ndraw 2 balls without replacement", "P(one of each)", "15/28"),
    (BAG, "P(second is red | first is blue)", "3/7"),
    ("Z ~ N(0,1)", "P(Z between -1 and 1)", "0.682689"),
    (DICE, "P(both sixes)", "1/36"),
    (DICE, "P(sum = 7 or 11)", "2/9"),
    (DICE, "P(the dice add up to 10)", "1/12"),
    (DICE, "P(both dice are even)", "1/4"),
    (DICE, "P(sum is at most 4)", "1/6"),
    (DIE, "P(rolling a 5 or 6)", "1/3"),
    ("two dice", "P(total is odd)", "1/2"),
    ("roll a die twice", "P(second roll higher than first roll)", "5/12"),
    (COINS, "P(2 heads and 1 tail)", "3/8"),
    (COINS, "P(first flip is heads)", "1/2"),
    ("toss 3 fair coins", "P(all the same)", "1/4"),
    (CLASSIC, "P(losing)", "173/216"),
    (CLASSIC, "average prize", "215/108"),
    ("draw 2 cards", "P(two aces)", "1/221"),
    ("hand = 5 cards from deck", "P(full house)", "6/4165"),
    (BAG, "P(red then blue)", "15/56"),
    (BAG, "P(same color)", "13/28"),
    (
        "A bag contains 4 green marbles and 6 yellow marbles\ntake 2 marbles with replacement",
        "P(neither is green)",
        "9/25",
    ),
    ("P(A) = .6; P(B) = .3; P(A∩B) = .2", "P(neither A nor B)", "3/10"),
    (DICE, "P(sum of the two dice is 9)", "1/9"),
    (DICE, "P(double six)", "1/36"),
    (DICE, "chance of getting no sixes", "25/36"),
    (DICE, "P(sum is 8 or more)", "5/12"),
    (DICE, "P(the two dice are different)", "5/6"),
    (DIE, "P(number less than 3)", "1/3"),
    ("throw three dice", "P(highest is 4)", "37/216"),
    ("roll 2 six-sided dice", "P(sum is a multiple of 3)", "1/3"),
    (COINS, "What's the probability of getting exactly two tails?", "3/8"),
    (COINS, "P(H, H, H)", "1/8"),
    ("flip 5 coins", "P(3 or more heads)", "1/2"),
    ("toss a fair coin 10 times", "expected number of heads", "5"),
    (CLASSIC, "P(cherry on the first reel)", "1/6"),
    ("choose one card at random", "P(black jack)", "1/26"),
    ("draw 3 cards without replacement", "P(all are hearts)", "11/850"),
    ("draw 2 from deck", "P(2nd card is a king given the 1st is a king)", "1/17"),
    ("draw 5 from deck", "P(four of a kind)", "1/4165"),
    ("box = 7 good, 3 defective\nselect 2 from box", "P(at least one is defective)", "8/15"),
    ("jar has 5 red, 3 green and 2 blue\ndraw two", "P(different colours)", "31/45"),
    (BAG, "P(RR)", "3/28"),
    ("3 red balls, 2 white balls\ndraw 2 balls", "P(1 red and 1 white)", "3/5"),
    ("X ~ binom(12, 1/6)", "P(X is 2 or fewer)", "0.677426"),
    ("X~B(15,0.2)", "mean of X", "3"),
    ("X is normal with mean 170 and standard deviation 8", "P(X is below 160)", "0.10565"),
    ("IQ ~ N(100, 15²)", "P(IQ is between 85 and 115)", "0.682689"),
    (DICE, "P(difference is 2)", "2/9"),
    (DIE, "probability of an odd number", "1/2"),
    (COINS, "P(first two are heads)", "1/4"),
    (CLASSIC, "P(winning anything)", "43/216"),
    ("X ~ Binomial(16, 0.5)", "standard deviation", "2"),
    (DICE, "P(2 odd numbers)", "1/4"),
    (COINS, "P(heads every time)", "1/8"),
    (COINS, "P(one head two tails)", "3/8"),
    (CLASSIC, "P(all three match)", "1/36"),
    ("deal 13 cards", "P(all 4 aces)", "11/4165"),
    (FACTS, "P(exactly one of A and B)", "7/10"),
    (DICE, "P(both numbers are the same)", "1/6"),
    (DICE, "P(total not 7)", "5/6"),
    (COINS, "P(only 1 head)", "3/8"),
    (CLASSIC, "chance to win", "43/216"),
    ("X ~ N(170, 8^2)", "90th percentile of X", "180.252"),
    ("bag = 5 red, 7 white; take out 2", "P(both white)", "7/22"),
    (DICE, "P(two sixes)", "1/36"),
    (DICE, "P(at least one 5 or 6)", "5/9"),
    (DIE, "P(not 6)", "5/6"),
    (CLASSIC, "P(bar bar bar)", "1/216"),
    ("draw a card", "P(red 7)", "1/26"),
    ("draw 2 cards", "P(first is a king or a queen)", "2/13"),
    ("draw 5 cards", "P(not full house)", "4159/4165"),
    (FACTS, "P(A - B)", "2/5"),
]


def advice(source, typed):
    with pytest.raises(sw.SlotError) as caught:
        sw.ask(source, typed)
    return str(caught.value).splitlines()[0]


def rewrites(source, typed):
    offer = re.fullmatch("(?:Write it as|Say which you mean:) (.*)", advice(source, typed))
    return offer[1].split(", or ")


def close_to(wanted):
    return pytest.approx(float(Fraction(wanted)), rel=1e-5)


@pytest.mark.parametrize(("source", "typed", "wanted"), AT_ONCE)
def test_notation_and_set_ups_with_one_meaning_are_read(source, typed, wanted):
    assert float(sw.ask(source, typed).value) == close_to(wanted)


@pytest.mark.parametrize(("source", "typed", "wanted"), REWRITTEN)
def test_the_rewrite_of_a_phrase_means_what_was_typed(source, typed, wanted):
    assert float(sw.ask(source, rewrites(source, typed)[0]).value) == close_to(wanted)


@pytest.mark.parametrize(
    ("source", "typed", "meanings"),
    [
        (DICE, "P(a six)", ["5/18", "11/36"]),
        (DICE, "P(one six)", ["5/18", "11/36"]),
        (DICE, "P(sum between 6 and 8)", ["4/9", "1/6"]),
        (CLASSIC, "expected winnings", ["215/108", "107/108"]),
        (BAG, "P(red and blue)", ["15/28", "15/56"]),
    ],
)
def test_a_phrase_with_two_meanings_is_offered_both(source, typed, meanings):
    assert [str(sw.ask(source, each).value) for each in rewrites(source, typed)] == meanings


@pytest.mark.parametrize(
    ("source", "typed"),
    [
        ("draw 2 cards", "P(a red and a king)"),
        ("draw 2 cards", "P(all different)"),
        ("draw 2 from 2 Red Big, 2 Red Small, 1 Blue Big", "P(same colour)"),
        ("draw 2 from 1 First, 3 Other", "P(First is Other)"),
        (CLASSIC, "P(win more than 100 chips)"),
    ],
)
def test_no_rewrite_is_offered_that_may_mean_something_else(source, typed):
    assert not advice(source, typed).startswith(("Write it as", "Say which you mean"))


@pytest.mark.parametrize(
    ("setup", "typed", "remedy"),
    [
        ("bag = 3 red, 5 blue", "P(red)", "Add a line to the set-up, such as draw 1"),
        ("bag = 3 red, 5 blue", "P(both red)", "Add a line to the set-up, such as draw 1"),
        ("bag = 3 red, 5 blue; draw 2 red from bag", "P(all red)", "leave out red"),
        ("bag = 3 red, 5 blue; draw 1; draw 1", "P(all red)", "Make them one, as in draw 2"),
        ("one = 1 A, 2 B; other = 2 A, 1 B; draw 1", "P(A)", "where from"),
        ("toss 3 biased coins", "P(all H)", "coin = H: 0.6, T: 0.4"),
        ("P(A) = 0.4; P(B) = 0.1; P(AB) = 0.04; A, B, AB disjoint", "P(A)", "such as TypeAB"),
        ("X ~ Normal(0, 1)", "E(X+)", "Something is missing after '+'"),
        ("roll 2 dice", "P(7)", "sum(dice) = 7"),
    ],
)
def test_what_is_missing_is_asked_for(setup, typed, remedy):
    assert remedy in advice(setup, typed)


@pytest.mark.parametrize(
    ("bag", "remedy"),
    [
        ("red 3, blue 5", "write 3 red, 5 blue"),
        ("3R, 5B", "write 3 R, 5 B"),
        ("10 balls, 3 red", "If that is the total, leave it out"),
    ],
)
def test_a_number_that_may_be_misread_in_a_bag_carries_a_caution(bag, remedy):
    assert remedy in repr(sw.ask(f"bag = {bag}; draw 2", "E(different(draws))"))


@pytest.mark.parametrize(
    ("line", "mean"),
    [
        ("roll a die", 1),
        ("toss a fair coin", 1),
        ("draw a card from deck", 1),
        ("roll a dice", 3.5),
    ],
)
def test_a_die_is_one_die_even_where_a_is_a_name(line, mean):
    setup = f"A = roll a die; B = {line}"
    assert (
        sw.ask(setup, "E(count(1..13 in B))" if "coin" not in line else "E(different(B))").value
        == mean
    )


@pytest.mark.parametrize(
    ("setup", "typed", "meant"),
    [
        (
            "c = draw 2 from Ann, Bob, Cy",
            "P(Ann in c and Bob not in c)",
            "P(at least one Ann in c and no Bob in c)",
        ),
        ("draw 2 from Ann, Bob, Cy", "P(Ann is chosen)", "P(at least one Ann)"),
        ("X ~ N(100, 15^2)", "percentile(X, 90)", "quantile(X, 90%)"),
        ("roll a die", "P(8, 3)", "nPr(8, 3)"),
    ],
)
def test_committees_percentiles_and_arrangements_are_rewritten(setup, typed, meant):
    with pytest.raises(sw.SlotError) as refusal:
        sw.ask(setup, typed)
    assert str(refusal.value).splitlines()[0] == f"Write it as {meant}"


def test_the_notation_of_the_working_can_be_typed():
    assert sw.ask("1 - e^-2").value == sw.ask("1 - e^(-2)").value == sw.ask("1 - exp(-2)").value
    assert sw.ask("Φ(-9)").value == pytest.approx(
        sw.ask("Z ~ N(0, 1); P(Z < -9)").value, rel=1e-9, abs=0
    )


def test_a_small_x_for_an_unknown_gets_a_caution():
    assert "quantile(X, 0.9)" in repr(sw.ask("X ~ N(100, 15^2)", "P(X > x) = 0.1"))


def test_a_refusal_names_its_line_once():
    with pytest.raises(sw.SlotError, match=r"^Line 2: The bag"):
        sw.experiment("bag = 2 Red, 3 Blue; draw 6 from bag")
