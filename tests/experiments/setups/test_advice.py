"""A refusal's advice, when it is followed, gives what the student wanted."""

import re
from fractions import Fraction

import pytest

import slotwidget as sw

DICE, COINS, URN = sw.dice(2), sw.coins(3), sw.urn({"Red": 3, "Blue": 5}, 2)
FACTS = "P(A) = 0.5; P(B) = 0.4; P(A and B) = 0.1"


def refusal(*problem):
    with pytest.raises(sw.SlotError) as caught:
        sw.ask(*problem)
    return str(caught.value).splitlines()[0]


@pytest.mark.parametrize(
    ("source", "typed", "wanted"),
    [
        (DICE, "P(total is 7)", "1/6"),
        (DICE, "P(the sum of the dice > 9)", "1/6"),
        (DICE, "P(sum is 10 or more)", "1/6"),
        (DICE, "P(doubles)", "1/6"),
        (DICE, "P(both dice are even)", "1/4"),
        (DICE, "P(die1 + die2 = 7)", "1/6"),
        (DICE, "P(at least one die is 6)", "11/36"),
        (DICE, "P(first die = 5 or 6)", "1/3"),
        (DICE, "P(neither is 6)", "25/36"),
        (DICE, "P(all are different)", "5/6"),
        (DICE, "P(the highest is 4)", "7/36"),
        (sw.dice(1), "P(greater than 4)", "1/3"),
        (COINS, "P(at least a head and the last is tails)", "3/8"),
        (URN, "E(number of red balls)", "3/4"),
        (COINS, "P(HHT)", "1/8"),
        (COINS, "P(number of heads = 2)", "3/8"),
        (COINS, "P(more heads than tails)", "1/2"),
        (COINS, "P(2 or fewer heads)", "7/8"),
        (COINS, "P(all the same)", "1/4"),
        (COINS, "What's the chance of getting exactly two heads?", "3/8"),
        (URN, "P(2nd ball is red | the first is blue)", "3/7"),
        ("hand = draw 2 from deck", "P(both Aces)", "1/221"),
        ("bag = 1 First, 3 Other; draw 2 from bag", "P(none are First)", "1/2"),
        (FACTS, "P(A if B)", "1/4"),
        ("X ~ Binomial(10, 0.3)", "mean(X)", "3"),
        ("", "10 choose 3", "120"),
    ],
)
def test_a_suggested_rewrite_means_what_was_typed(source, typed, wanted):
    rewrite = refusal(source, typed).removeprefix("Write it as ")
    assert sw.ask(source, rewrite).value == Fraction(wanted)


@pytest.mark.parametrize("typed", ["", "P(straight)", "P(a run of three)"])
@pytest.mark.parametrize(
    "source",
    [
        *(DICE, COINS, URN, FACTS, sw.classic()),
        "draw 5 from deck",
        "X ~ Poisson(3)",
        "first = roll 2 dice; second = toss 2 coins",
    ],
)
def test_other_refusals_offer_questions_that_the_source_can_answer(source, typed):
    examples = refusal(source, typed).partition("Questions here look like ")[2]
    for question in re.split(", | or ", examples.removesuffix(".")):
        assert sw.ask(source, question).value > 0


@pytest.mark.parametrize(
    ("setup", "advice"),
    [
        ("roll a die and toss a coin", "roll a die; toss a coin"),
        ("P(has disease) = 0.01", "one word, such as has_disease"),
        ("P(A) = 0.3, P(B) = 0.4, independent", "A and B are independent"),
    ],
)
def test_a_line_in_a_students_own_words_is_shown_the_way(setup, advice):
    assert advice in refusal(setup, "1")


@pytest.mark.parametrize(
    ("problem", "value"),
    [
        ("draw a card from a deck of cards; P(king or heart)", "4/13"),
        ("roll an 8-sided die; P(die > 6)", "1/4"),
        ("P(A) = 0.3; P(B) = 0.4; A, B independent; P(A and B)", "3/25"),
        ("X ~ Binomial(10, 0.3); variance of X", "21/10"),
    ],
)
def test_a_usual_phrase_is_read(problem, value):
    assert sw.ask(problem).value == Fraction(value)
