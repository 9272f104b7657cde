"""Working that derives: the rule that a tutor would use, and equations that hold as printed."""

import random

import pytest

import slotwidget as sw
from slotwidget.classroom.exercises.hints import hint_for
from slotwidget.common.formatting import rounded
from slotwidget.questions.answer import solution_of
from tests.questions.equations import check_working

BAG = "bag = 3 Red, 5 Blue; hand = draw 2 from bag"
POKER = "hand = draw 5 from deck"
LUPUS = "P(ill) = 2%; P(pos | ill) = 98%; P(pos | not ill) = 26%"
MOVED = "a = 2 White, 4 Red; b = 1 White, 1 Red; moved = draw from a; ball = draw from b + moved"
MILLS = (
    "P(A) = 0.5; P(B) = 0.3; A, B and C are disjoint; P(A or B or C) = 1; "
    "P(bad | A) = 0.1; P(bad | B) = 0.2; P(bad | C) = 0.3"
)

OF_A_HAND = ["count(1)", "count(even)", "sum(hand)", "max(hand)", "min(hand)", "hand 1", "hand 2"]
OF_A_HAND += ["different(hand)", "most(hand)"]

DERIVED = [
    (BAG, "P(all Red)", "3/8 × 2/7 = 3/28"),
    (BAG, "P(hand 1 is Blue and hand 2 is Red)", "5/8 × 3/7 = 15/56"),
    (BAG, "P(hand 2 is Red | hand 1 is Red)", "there are 7 left, and 2 will do"),
    (BAG, "Var(count(Red))", "2 × (3/8) × (5/8) × 6 ÷ 7"),
    (POKER, "P(count(Ace) = 2)", "C(4, 2) × C(48, 3) ÷ C(52, 5)"),
    (POKER, "P(different(suit) = 1)", "C(4, 1) × C(13, 5) ÷ C(52, 5)"),
    (POKER, "P(different(rank) = 2 and most(rank) = 3)", "C(4, 3) × C(4, 2) ÷ C(52, 5)"),
    ("draw all from deck", "P(position(Ace) = 3)", "48/52 × 47/51 × 4/50"),
    ("draw all from deck", "E(position(Ace))", "1 + 48 ÷ 5"),
    ("roll 4 dice", "P(at least one six)", "1 − 625/1296"),
    ("roll 3 dice", "P(max(dice) = 4)", "8/27 − 1/8"),
    ("roll 2 dice", "P(sum(dice) = 8 | die 1 is 3)", "(3, 5)"),
    ("toss 10 coins", "P(exactly 5 heads)", "C(10, 5) × (1/2)^5 × (1/2)^5"),
    ("draw 23 from 1..365 with replacement", "P(most(draws) > 1)", "365/365 × 364/365"),
    (MOVED, "P(ball is White)", "the bag holds 2 White and 1 Red: 1/3 × 2/3"),
    (MOVED, "P(moved is White | ball is White)", "(2/9) ÷ (4/9)"),
    (LUPUS, "P(ill | pos)", "0.0196 ÷ 0.2744 = 1/14"),
    (MILLS, "P(bad)", "0.05 + 0.06 + 0.06 = 0.17"),
    ("P(A) = 0.3; P(B) = 0.4; P(A and B) = 0.1", "P(A or B)", "0.3 + 0.4 − 0.1"),
    ("P(A | B) = 0.3", "P(not A | B)", "1 − 0.3 = 0.7"),
    ("X ~ Binomial(10, 0.3)", "P(X >= 3)", "C(10, 2) × 0.3^2 × 0.7^8"),
    ("X ~ Geometric(1/6)", "P(X > 4)", "(5/6)^4"),
    ("X ~ Poisson(2); Y ~ Poisson(3)", "P(X + Y = 4)", "exp(−5) × 5^4 ÷ 4!"),
    ("X ~ Poisson(2); Y ~ Poisson(3)", "Var(2*X - Y)", "8 + 3 = 11"),
    ("X ~ Uniform(0, 10)", "P(2 < X < 5)", "(5 − 2) ÷ (10 − 0)"),
    ("X ~ Exponential(mean=5)", "P(X < 3)", "1 − exp(−3 ÷ 5)"),
    ("X ~ N(170, 8^2)", "P(162 < X < 186)", "Φ(2) − Φ(−1)"),
    ("X ~ N(170, 8^2)", "P(mean(X, 16) > 173)", "(173 − 170) ÷ 2 = 1.5"),
    ("X ~ N(170, 8^2); Y ~ N(160, 6^2)", "P(X > Y)", "(0 − 10) ÷ 10"),
    ("X ~ N(170, 8^2)", "quantile(X, 0.9)", "170 + 1.282 × 8"),
    ("classic", "P(win)", "1 + 2 + 2 + 2 + 1 + 5 + 30 = 43"),
    ("fruit", "P(win)", "3 + 3 + 3 + 3 + 3 + 3 + 3 = 21"),
    ("three_stars", "P(win)", "No result is counted twice"),
    ("five_reel", "E(prize)", "Add up all that the rules pay"),
    ("X ~ Poisson(2)", "E(X^2)", "2 + 2^2 = 6"),
    ("classic", "P(win | reel 1 is Bell)", "1 × 1 × 2 = 2 ways"),
    (sw.dice(3), "P(sum(dice) = 9)", "For 1, 2 and 6: 6 × (1/6)^3"),
    (sw.urn({"Red": 5, "Blue": 7}, 3), "P(count(Red) = 2)", "C(5, 2) × C(7, 1) ÷ C(12, 3)"),
]


@pytest.mark.parametrize(("source", "question", "step"), DERIVED)
def test_the_working_has_the_step_that_matters_and_the_hint_keeps_the_answer(
    source, question, step
):
    answer = sw.ask(source, question)
    assert step in answer.working
    check_working(answer.working)
    hint = hint_for(solution_of(answer))
    assert f" {answer.value}" not in hint
    assert rounded(answer.value) not in hint


@pytest.mark.parametrize("seed", range(30))
def test_every_equation_about_a_random_draw_holds_and_the_last_is_the_answer(seed):
    rng = random.Random(seed)
    bag = ", ".join(f"{value}: {rng.randint(1, 4)}" for value in range(1, rng.randint(5, 7)))
    setup = f"hand = draw {rng.randint(2, 4)} from {bag} {rng.choice(['', 'with replacement'])}"

    def event():
        term = rng.choice(OF_A_HAND)
        return f"{term} {rng.choice(['=', '<=', '>', '!='])} {rng.randint(1, 4)}"

    checked = 0
    for form in (
        "P({})",
        "P({})",
        "P({} and {})",
        "P({} or {})",
        "P(not {})",
        "P({} | {} or hand 1 = 1)",
    ):
        answer = sw.ask(setup, form.format(event(), event()))
        checked += check_working(answer.working)
        last = answer.working.splitlines()[-1]
        assert rounded(answer.value) in last or str(answer.value) in last, answer.working
    assert checked


@pytest.mark.parametrize("source", [sw.dice(3), sw.coins(4), sw.dice(10), sw.coins(10, heads=0.6)])
def test_dice_and_coins_are_spoken_of_in_their_own_words(source):
    kind = "6" if "dice" in source.name else "H"
    for question in (f"P(count({kind}) >= 1)", f"E(wait(count({kind}) = 1))"):
        answer = sw.ask(source, question)
        solution = solution_of(answer)
        said = [answer.working, solution.english, hint_for(solution), repr(answer.simulate(9))]
        for word in ("reel", "pull", "machine", "spin"):
            assert word not in " ".join(said)


def test_a_wait_says_that_the_bag_is_refilled():
    assert "position" in solution_of(sw.ask("draw from deck", "E(wait(card is Ace))")).english
    assert "position" not in solution_of(sw.ask("roll a die", "E(wait(die is 6))")).english


def test_a_question_with_several_parts_is_hinted_at_by_its_first():
    hint = hint_for(solution_of(sw.ask(BAG, "P(all Red) / P(all Blue)")))
    assert hint.startswith("Start with P(all Red). Of the 8,")
