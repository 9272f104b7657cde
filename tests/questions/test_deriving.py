"""Working that derives: the rule that a tutor would use, and equations that hold as printed."""

import random
import re
from fractions import Fraction
from statistics import NormalDist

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
SHOTS = (
    "a ~ Hit: 1/2, Miss: 1/2; b ~ Hit: 1/3, Miss: 2/3; c ~ Hit: 1/5, Miss: 4/5; shots = a + b + c"
)
NONE_IN_PLACE = " and ".join(f"draw {n} != {n}" for n in range(1, 5))
TWO_WAYS = "P(A | B) = 0.5; P(B | A) = 0.25"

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
    ("draw 13 from deck", "P(most(suit) = 7)", "4 × C(13, 7) × C(39, 6) ÷ C(52, 13)"),
    ("roll 7 dice", "P(most(dice) >= 4)", "6 × C(7, 4) × (1/6)^4 × (5/6)^3"),
    (BAG, "P(all Red)", "multiply along the branch"),
    ("draw 4 from 5 Red, 6 Blue", "P(at least 2 Red)", "For no Red: C(6, 4) ÷ C(11, 4)"),
    ("roll 2 dice", "Var(1 + 1)", "Nothing in 1 + 1 is random"),
    ("draw all from Ann, Bob, Cy, Di", "P(position(Ann) < position(Bob))", "position of Ann is 1"),
    ("X ~ Poisson(1.5)", "P(total(X, 3) = 4)", "exp(−4.5) × 4.5^4 ÷ 4!"),
    ("X ~ Poisson(3)", "P(X = 2 | X >= 1)", "P(X is 2) ÷ P(X is at least 1)"),
    ("X ~ Binomial(12, 0.25)", "P(X > 3)", "1 − 0.6488 ≈ 0.3512"),
    ("X ~ Binomial(200, 0.4)", "P(X <= 70)", "For k = 70: C(200, 70)"),
    ("X ~ N(80, 6^2); Y ~ N(72, 8^2)", "P(2 * X - Y > 90)", "2^2 × 36 + 64 = 208"),
    ("X ~ N(50, 10^2)", "P(mean(X, 25) > 53)", "100 ÷ 25 = 4"),
    ("X ~ Uniform(1, 6)", "P(X = 3)", "A single value has no width"),
    (sw.classic(), "P(prize >= 10 | win)", "2 + 2 + 2 + 1 = 7"),
    (sw.classic(), "P(win | prize < 10)", "216 − 7 = 209"),
    ("X ~ Hypergeometric(20, 5, 4)", "P(X = 0)", "C(15, 4) ÷ C(20, 4)"),
    ("draw all from 1..4", f"P({NONE_IN_PLACE})", "1 − 1 + 1/2 − 1/6 + 1/24 = 3/8"),
    ("draw 4 from 1: 2, 2: 1, 3: 3, 4: 2", f"P({NONE_IN_PLACE})", "1/4 + 1/8 + 3/8 + 1/4 = 1"),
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
    ("five_reel", "P(win)", "2,297,158 − 930,309 = 1,366,849"),
    ("five_reel", "P(win | reel 1 is Wild)", "213,517 − 104,166 = 109,351"),
    ("five_reel", "P(prize >= 100)", "10 + 2,420 + 10,230 + 7,128 = 19,788"),
    ("many_ways", "P(prize = 0)", "45,435,424 − 18,253,240 = 27,182,184"),
    ("many_ways", "P(prize >= 100)", "a prize can be multiplied"),
    ("many_ways", "P(free_spins > 0)", "For 5 Star: 3^2 × 6^3 ÷ 45,435,424"),
    ("five_reel", "P(in_view(Star) >= 3)", "Each reel shows no Star in 17 ways"),
    ("bag = 1..3; a = draw from bag; b = draw from bag - a", "P(a is 1 and b is 1)", "No case"),
    ("classic", "P(prize > 300)", "run from 0 to 250"),
    ("near_miss", "P(count(7) = 2)", "(4 × 5 × 63 + 1 × 5 × 60 + 1 × 4 × 59) ÷ 262,144"),
    ("near_miss", "P(reel 1 is 7)", "In 5 of the 64"),
    (f"{TWO_WAYS}; P(A or B) = 0.5", "P(A)", "that is 5p = 0.5"),
    (TWO_WAYS, "P(A | A or B)", "(4p) ÷ (5p) = 0.8"),
    ("P(A) = 2 * P(B); P(A or B) = 0.6; A and B are disjoint", "P(A)", "p − 2q = 0"),
    ("P(A | B) = 0.3; P(A or B) = 0.58; A and B are independent", "P(B)", "p + q = 0.3"),
    ("P(A) = 0; P(B) = 0.5", "P(A or B)", "No chance is below 0"),
    (POKER, "P(card 1 is Ace and count(Heart) = 2)", "1/52 × C(12, 1) × C(39, 3) ÷ C(51, 4)"),
    ("toss 10 coins", "P(coin 1 is H | count(H) = 3)", "1/2 × C(9, 2) × (1/2)^2 × (1/2)^7"),
    (SHOTS, "P(count(Hit in shots) >= 1)", "1/2 × 2/3 × 4/5 = 4/15"),
    ("bag = 1..3; a = draw from bag; b = draw from bag - a", "P(b is 3 and a is 1)", "1/3 × 1/2"),
    ("roll 2 dice", "P(sum(dice) > 7)", "from (5, 6) and (6, 5)"),
    ("roll 2 dice", "P(sum(dice) > 7 | die 1 is 1)", "In every one of those"),
    ("roll 4 dice", "P(sum(dice) >= 20)", "(1 + 3 + 6 + 10 + 15) ÷ 6^4"),
    ("X ~ Binomial(10, 0.3)", "median(X)", "0.3828 + 0.2668"),
    ("X ~ Exponential(mean=5)", "median(X)", "−5 × ln(1 − 0.5) ≈ 3.466"),
    ("X ~ Uniform(2, 10)", "quantile(X, 1/4)", "2 + (1/4) × (10 − 2) = 4"),
    ("X ~ N(170, 8^2)", "P(X > 178)", "1 − Φ(1) ≈ 1 − 0.8413 ≈"),
    ("X ~ 0: 0.5, 2: 0.3, 10: 0.2", "SD(X)", "√14.44 = 3.8"),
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
    for answer_text in (str(answer.value), rounded(answer.value)):
        assert answer_text not in re.findall(r"\d+(?:[./]\d+)?", hint)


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


@pytest.mark.parametrize("seed", range(20))
def test_every_equation_in_letters_holds_for_the_distribution_that_the_facts_came_from(seed):
    rng = random.Random(seed)
    regions = ["A and B", "A and not B", "not A and B", "not A and not B"]
    weights = [rng.randint(1, 9) for _ in regions]
    chances = [Fraction(weight, sum(weights)) for weight in weights]
    p, q, r, s = chances
    others = [f"P(A or B) = {1 - s}", f"P(A) = {(p + q) / s} * P(not A and not B)"]
    facts = f"P(A | B) = {p / (p + r)}; P(B | A) = {p / (p + q)}; {rng.choice(others)}"
    working = sw.ask(facts, rng.choice(["P(A)", "P(not B)", "P(B | not A)"])).working
    naming, *steps = working.splitlines()
    assert naming.endswith(", ".join(map("{} = P({})".format, "pqrs", regions)) + ".")

    def value(side):
        python = re.sub(r"(?<=[\d)])(?=[pqrs])", "*", side.translate(str.maketrans("−×÷", "-*/")))
        python = re.sub(r"[\d.]+", r"Fraction('\g<0>')", python)
        return eval(python, {"Fraction": Fraction, "p": p, "q": q, "r": r, "s": s})

    parts = re.split(r"So P\(.*?\) = |So |, so |that is |[:,] | ≈ |\.(?: |$)", " ".join(steps))
    equations = [part.split(" = ") for part in parts if " = " in part]
    assert len(equations) > 6
    for sides in equations:
        assert len(set(map(value, sides))) == 1, working


@pytest.mark.parametrize("seed", range(20))
def test_a_chance_on_any_machine_is_derived_and_ends_in_the_answer(seed):
    rng = random.Random(seed)
    features = [{}, {"returns_stake": True}, {"wild_multiplier": 2}, {"both_ways": True}]
    features += [{"rows": 2, "ways": True}, {"rows": 3, "lines": [(0, 0, 0), (1, 1, 1), (0, 1, 2)]}]
    strips = ["ABCBACC", "AABBCCW", "AABBCWW"]
    reels = [rng.sample(strip, len(strip)) for strip in strips]
    rules = ["run 3 A pays 9", "run 2 A pays 2", "run 2 B pays 4"]
    machine = sw.Machine(reels, rules, wild="W", **features[seed % len(features)])
    least = rng.randint(1, 12)
    events = ["win", f"prize >= {least}", f"gain < {least}", "prize = 4", "win | reel 2 is A"]
    events += [f"prize < {least} | win", f"win | prize <= {least}"]
    for event in (*events, "count(A) = 2"):
        answer = sw.ask(machine, f"P({event})")
        check_working(answer.working)
        assert "of the 343" not in answer.working
        assert f"{rounded(answer.value)}." in answer.working


@pytest.mark.parametrize(
    ("setup", "question", "step"),
    [
        ("roll a die", "1.96 * 2.5 / 10", "(1.96 × 2.5) ÷ 10 = 0.49"),
        ("roll a die", "P(die = 6) < 5%", "The right side is 0.05."),
        ("roll a die", "P(die = 6) + 1/2", "1/6 + 1/2 = 2/3"),
        ("P(A) = 0.4; P(B) = 0.3", "P(A) * P(B)", "0.4 × 0.3 = 0.12"),
        ("roll a die", "max(min(3, 4), 1 + 1)", "max(min(3, 4), 1 + 1) = 3"),
    ],
)
def test_the_last_step_writes_numbers_as_the_problem_does(setup, question, step):
    assert step in sw.ask(setup, question).working


def test_a_hint_says_what_to_do_with_chances_that_are_given():
    def hint(question):
        return hint_for(solution_of(sw.ask("P(A and B) = 0.1; P(A) = 0.3; P(B) = 0.4", question)))

    assert hint("P(A | B)") == "Divide P(B and A) by P(B)."
    assert hint("P(A or B)") == "The addition rule: P(A or B) = P(A) + P(B) − P(A and B)."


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
    assert hint.startswith("Start with P(all Red). Of the 8 in all,")


def test_a_prize_given_a_win_on_many_lines_takes_a_few_steps():
    steps = sw.ask(sw.five_reel(), "P(gain < 0 | win)").working.splitlines()
    assert len(steps) <= 6
    assert "560,840/1,366,849" in steps[-2]


def test_counts_are_written_out_and_decimals_stay_decimals():
    working = sw.ask("C(12, 9) * nPr(8, 3) * 0.25").working
    assert working.splitlines() == [
        "C(12, 9) = 12 × 11 × 10 ÷ 3! = 220.",
        "nPr(8, 3) = 8 × 7 × 6 = 336.",
        "C(12, 9) × nPr(8, 3) × 0.25 = 18,480.",
    ]


@pytest.mark.parametrize(
    ("problem", "curve", "low", "high"),
    [
        ("X ~ Binomial(200, 0.4); P(X <= 70)", NormalDist(80, 48**0.5), -1000, 70.5),
        ("X ~ Poisson(100); P(X < 90)", NormalDist(100, 10), -1000, 89.5),
        ("roll 100 dice; P(sum(dice) >= 370)", NormalDist(350, (3500 / 12) ** 0.5), 369.5, 1000),
        ("toss 100 coins; P(45 <= count(H) < 60)", NormalDist(50, 5), 44.5, 59.5),
        ("roll a die; P(mean(die, 50) > 3.8)", NormalDist(3.5, (35 / 600) ** 0.5), 3.81, 9),
    ],
)
def test_a_long_sum_is_checked_by_the_normal_curve(problem, curve, low, high):
    last = sw.ask(problem).working.splitlines()[-1]
    assert last.endswith(f"≈ {curve.cdf(high) - curve.cdf(low):.3g}.")


def test_the_normal_curve_is_left_out_where_it_is_far_off():
    assert "normal" not in sw.ask("X ~ Binomial(200, 0.01); P(X > 9)").working


def test_a_continuous_mean_is_not_hinted_at_as_a_list():
    assert "integrate" in hint_for(solution_of(sw.ask("X ~ Uniform(0, 9)", "E(X | X > 3)")))


FIRES = "fires ~ Poisson(2)"


@pytest.mark.parametrize(
    ("setup", "question", "words"),
    [
        (POKER, "P(no Ace)", "Of the 52 cards, 4 are Aces, and the other 48 are not."),
        (BAG, "P(all Red)", "Of the 8 in all, 3 are Red and 5 are Blue."),
        (
            "balls = draw 3 from 1..10",
            "P(all 2/5/7)",
            "Of the 10 in all, 3 show 2, 5 or 7, and the other 7 do not.",
        ),
        ("balls = draw 3 from 1..5", "P(ball 1 is 1)", "What is the chance that ball 1 is 1?"),
        (FIRES, "Var(fires)", "Its variance is equal to its rate: 2."),
        (FIRES, "P(fires = 0)", "Here the number of fires is Poisson, with rate = 2."),
        ("Xs ~ Poisson(2)", "P(Xs = 0)", "\nXs is Poisson"),
        (FIRES, "fires", "\nHere the number of fires is Poisson, with rate = 2. The chance of k"),
        (FIRES, "P(total(fires >= 5, 12) >= 1)", "\nFirst take one trial, and find the chance p"),
        (POKER, "P(exactly 2 Aces)", "For 2 Aces:"),
        ("roll 4 dice", "P(no 6)", "independently. Multiply the chances.\n"),
        ("roll a die", "Var(die + 1)", "as it is: 35/12 ≈"),
        ("roll a die", "E(total(die, 9))", "the die has mean 7/2.\n"),
        ("roll 2 dice", "P(total(sum(dice) = 9, 5) = 0)", "is 9 on none of 5 rolls?"),
        ("roll 2 dice", "E(wait(sum(dice) = 9))", "\nSo p is 4/36 = 1/9 ≈ 0.1111.\nEach"),
        (
            "minutes ~ Uniform(0, 12)",
            "P(2 < minutes < 7)",
            "the number of minutes is more than 2 and less than 7?",
        ),
        ("P(rain) = 0.3", "E(wait(rain))", "Each trial is a new case, independent of the others"),
    ],
)
def test_the_reading_and_the_working_are_in_plain_english(setup, question, words):
    answer = sw.ask(setup, question)
    assert words in f"{solution_of(answer).english}\n{answer.working}"
    check_working(answer.working)


def test_a_distribution_is_headed_as_one():
    assert ">The distribution of fires <" in sw.ask(FIRES, "fires")._repr_html_()


def test_a_condition_that_was_found_on_the_way_is_not_found_again():
    working = sw.ask(sw.fruit(), "P(reel 1 = reel 2 = reel 3 | reel 1 = reel 2)").working
    assert working.count("Find P(reel 1 is the same as reel 2).") == 1
