"""Worksheets of format 2: each student's numbers, and how they are written into a question."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import slotwidget as sw
from slotwidget.classroom.worksheets.worksheet import student_copy_text
from slotwidget.classroom.worksheets.worksheet_file import worksheet_from_toml
from slotwidget.common.markup import markdown_html, plain_text

CLASS = [f"s{number}" for number in range(150)]


def numbers_on(paper, part=0):
    return tuple(re.findall(r"-?[\d./%]*[\d%]", paper.texts[part]))


def test_a_student_keeps_their_numbers_for_good(samples):
    sheet = sw.load_worksheet(samples / "format-2-worksheet.toml")
    first, resit = sheet.paper("s1234567"), sheet.paper(" S1234567 ", attempt=2)
    story = "Bo takes two balls from a bag of 6 red and 4 blue."
    assert first.texts[:2] == [
        f"{story}\n\nWhat is the chance that both are red?",
        f"{story}\n\nFind $P(R_1 \\mid R_2)$.",
    ]
    assert list(map(str, first.answers)) == ["1/3", "5/9", "4/121", "3/19"]
    assert list(map(str, resit.answers)) == ["5/33", "4/11", "1/13", "27/221"]
    assert (sheet.out_of, repr(sheet)) == (6, "<Worksheet 'Homework 3': 3 questions in 4 parts>")


def test_the_first_hand_in_of_format_2_is_still_marked(samples):
    sheet = sw.load_worksheet(samples / "format-2-worksheet.toml")
    marks = sheet.mark(samples / "format-2-hand-in.json")
    assert marks.to_frame().iloc[0].tolist() == ["s1234567", 4, 6, 2, 0, 1, 1]


def test_answers_are_those_of_the_numbers_in_the_text(make_problems, bag):
    sheet, seen = make_problems(bag), Counter()
    for student in CLASS:
        paper = sheet.paper(student)
        r, b = map(int, numbers_on(paper))
        pairs = (r + b) * (r + b - 1)
        assert paper.answers == [Fraction(r * (r - 1), pairs), Fraction(b * (b - 1), pairs)]
        seen[r, b] += 1
    assert set(seen) == {(r, b) for r, b in product(range(3, 8), range(4, 10)) if r != b}
    assert max(seen.values()) < 15


def test_numbers_follow_the_id_whatever_else_is_edited(make_problems, bag, coins):
    before = make_problems(bag)
    respelt = {"who": ["Ann", "Bo"], "b": "4 .. 9", "r": "3..7 step 1"}
    edits = {"id": "BAG", "numbers": respelt, "where": "r!=b", "text": "{{r}} or {{b}}, {{who}}?"}
    after = make_problems(coins, bag | edits | {"part": bag["part"][::-1]}, title="homework 3")
    for student in CLASS[:20]:
        assert numbers_on(after.paper(student), 1) == numbers_on(before.paper(student))
    other = make_problems(bag | {"id": "sack"})
    assert [other.paper(x).answers for x in CLASS] != [before.paper(x).answers for x in CLASS]


def test_a_resit_has_new_numbers_for_as_long_as_there_are_any(make_problems, coins):
    numbers = {"n": "3..6", "who": ["Ann", "Bo"]}
    sheet = make_problems(coins | {"numbers": numbers})
    for student in CLASS[:10]:
        tosses = [numbers_on(sheet.paper(student, attempt))[0] for attempt in range(1, 6)]
        assert sorted(tosses[:4]) == ["3", "4", "5", "6"]
    with pytest.raises(sw.SlotError, match="The attempt must be at least 1"):
        sheet.paper("s1", attempt=0)


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("0.1..0.3 step 0.05", ["0.1", "0.15", "0.2", "0.25", "0.3"]),
        ("-2..1", ["-2", "-1", "0", "1"]),
        ("−2 .. −1", ["-2", "-1"]),
        ("5%..15% step 5%", ["5%", "10%", "15%"]),
        ("1/6..1/2 step 1/6", ["1/6", "1/3", "1/2"]),
        ("1000..3000 step 1000", ["1000", "2000", "3000"]),
        ([0.1, 2, "1/3", "5%"], ["0.1", "2", "1/3", "5%"]),
    ],
)
def test_ranges_are_exact_and_have_both_ends(make_problems, given, values):
    sheet = make_problems({"id": "x", "numbers": {"a": given}, "text": "{{a}}", "ask": "{{a}} * 7"})
    papers = [sheet.paper("s1", attempt) for attempt in range(1, len(values) + 1)]
    exact = {text: sw.ask(f"{text} * 7").value for text in values}
    assert {paper.texts[0]: paper.answers[0] for paper in papers} == exact


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("{{a}}^2", 9),
        ("{{a}} ** 2", 9),
        ("2 - {{a}}", 5),
        ("2^{{a}}", Fraction(1, 8)),
        ("{{a^2}} + {{a + n}}", 18),
        ("2/{{third}}", 6),
        ("{{third}}^2", Fraction(1, 9)),
        ("8^{{third}}", 2),
        ("6 ÷ {{N/n}}", 18),
        ("{{C(n, 2) + max(n, N)}}", 78),
        ("{{N}}!", 24),
        ("{{sqrt(n)}}^2", 12),
        ("{{2 if a < 0 < n else 5}}", 2),
    ],
)
@pytest.mark.filterwarnings("ignore:Question 1")
def test_a_value_keeps_its_meaning_where_it_lands(make_problems, ask, answer):
    numbers = {"a": [-3], "third": ["1/3"], "n": 12, "N": 4}
    sheet = make_problems({"id": "x", "numbers": numbers, "text": "Find it.", "ask": ask})
    assert sheet.paper("s1").answers == [pytest.approx(answer, rel=1e-12)]


def test_a_negative_value_or_a_fraction_can_be_in_a_bag(make_problems):
    question = {"id": "x", "numbers": {"a": -3, "p": ["1/3"]}, "ask": "E(X)"}
    sheet = make_problems(question | {"setup": "X ~ {{a}}: {{p}}, 9: {{1 - p}}"})
    assert sheet.paper("s1").answers == [5]


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        (r"$\frac{{{n}}}{2}$", r"$\frac{12}{2}$"),
        (r"$\frac{{n}}{{n + 1}}$", r"$\frac{12}{13}$"),
        ("$x^{{n}}$ and _{{n}}_", "$x^{12}$ and _12_"),
        ("${{a}}^2$ and $5 - {{a}}$", "$(-3)^2$ and $5 - (-3)$"),
        ("It is {{a}}.\n\n- {{a}} degrees", "It is -3.\n\n- -3 degrees"),
        ("$x^{{2}} + {{y}}$ and {{1 + 1}}", "$x^{{2}} + {{y}}$ and {{1 + 1}}"),
        ("{{p}} and ${{p}}$", r"5% and $5\%$"),
        ("{{1 - p}}, {{100% - p - p}} and {{n * p}}", "95%, 90% and 0.6"),
        ("It costs ${{n}} or ${{2 * n}}.", "It costs $12 or $24."),
        ('{{n/8}}, {{n/9}} {{"ball" if n = 1 else "balls"}}', "1.5, 4/3 balls"),
    ],
)
def test_a_value_in_text_reads_as_it_was_meant(make_problems, text, filled):
    numbers = {"a": -3, "n": 12, "p": "5%"}
    sheet = make_problems({"id": "x", "numbers": numbers, "text": text, "ask": "5"})
    assert sheet.paper("s1").texts == [filled]


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("a < b", lambda a, b: a < b),
        ("2 <= a < b and a + b != 7", lambda a, b: 2 <= a < b and a + b != 7),
        ("a / (b - 1) > 2 or not a mod 2 == 1", lambda a, b: a % 2 == 0 or a > 2 * (b - 1) > 0),
    ],
)
def test_where_lets_through_just_what_meets_it(make_problems, where, holds):
    question = {"id": "x", "numbers": {"a": "1..4", "b": "1..4"}, "where": where}
    sheet = make_problems(question | {"text": "{{a}} {{b}}", "ask": "10 * {{a}} + {{b}}"})
    drawn = {tuple(map(int, numbers_on(sheet.paper(student)))) for student in CLASS}
    assert drawn == {pair for pair in product(range(1, 5), repeat=2) if holds(*pair)}


def test_a_graded_copy_gives_the_same_papers_and_nothing_away(make_problems, bag):
    bag["part"][0]["hint"] = "Multiply."
    untold = {"id": "dice", "numbers": {"k": "5..11"}, "setup": "roll 2 dice"}
    sheet = make_problems(bag, untold | {"ask": "P(sum(dice) >= {{k}})"}, feedback=False)
    text = student_copy_text(sheet)
    assert [x for x in ("ask", "P(", "Multiply", "draw 2", "sum(dice)") if x in text] == []
    assert "roll 2 dice" in text  # no text tells its story
    copy = worksheet_from_toml(text)
    for student in CLASS[:20]:
        assert copy.paper(student).texts == sheet.paper(student).texts
    k = numbers_on(sheet.paper("s1"), 2)[-1]
    assert sheet.paper("s1").texts[2].endswith(f"the sum of the dice is at least {k}?")
    with pytest.raises(sw.SlotError, match="holds no answers"):
        _ = copy.paper("s1").answers
    copy.paper("s1").hand_in([str(each) for each in sheet.paper("s1").answers], "s1.json")
    assert "roll 2 dice" in copy.paper("s1")._repr_html_()
    assert sheet.mark("s1.json").to_frame()["score"].tolist() == [4]


def test_a_practice_copy_has_the_answers(samples):
    text = (samples / "format-2-worksheet.toml").read_text().replace("= false", "= true")
    sheet = worksheet_from_toml(text)
    copy = worksheet_from_toml(student_copy_text(sheet))
    assert copy == sheet
    assert copy.paper("s1", 2).answers == sheet.paper("s1", 2).answers


def test_text_is_markdown_with_maths_and_never_html(make_problems):
    text = r"**Two** <b id=x>: $a<b$, $\text{<i>}\href{x}{y}$, $2 or $10 [z](javascript:x)"
    paper = make_problems({"id": "x", "text": text, "ask": "5"}, intro="*Hi* <hr>").paper("<u>")
    html = paper._repr_html_()
    assert "<strong>Two</strong>" in html
    assert "<em>Hi</em>" in html
    assert html.count("<math") == 2
    assert "<mi>a</mi><mo>&lt;</mo><mi>b</mi>" in html
    assert "<span>$</span>2 or <span>$</span>10" in html
    assert [x for x in ("<b ", "<i>", "<hr>", "<u>", "href=") if x in html] == []


@pytest.mark.parametrize(
    ("tex", "label"),
    [
        (r"N(10, 8^2)", "N(10,8^2)"),
        (r"\frac{1}{2} < \frac{n+1}{\sqrt{n}}", "1/2<(n+1)/(√n)"),
        (r"\binom{5}{2} (1-p)^{n-2}", "(5 choose 2)(1−p)^(n−2)"),
        (r"P(A' \mid R_1)", "P(A′∣R1)"),
        (r"\sqrt{}", "√"),
    ],
)
def test_maths_in_a_label_keeps_its_meaning(tex, label):
    assert plain_text(f"Find ${tex}$.") == f"Find {label}."


def test_the_signs_of_probability_are_set_as_signs():
    html = markdown_html(r"$X \sim N, A \setminus B, \overline{A \cup B}, \bar X$")
    assert re.findall("<mo>([∼∖])</mo>", html) == ["∼", "∖"]
    assert html.count('<mover class="overlined">') == 1


@pytest.mark.parametrize("text", ["1. a*b*c_d_ $x$ <http://a.b> &amp; [a](b)", "# `x` \\", "- > y"])
def test_the_text_of_format_1_stays_plain(make_sheet, text):
    sheet = make_sheet({"ask": "P(win)", "text": text})
    assert plain_text(sheet.paper("s1").texts[0]) == text


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"id": None}, "It has no id"),
        ({"ask": None}, "It has no ask"),
        ({"numbers": {"n": "7..3"}}, "The number n: '7..3' runs backwards"),
        ({"numbers": {"n": "3-7"}}, "is not a range"),
        ({"numbers": {"n": ["3..7"]}}, "A range goes in no list"),
        ({"numbers": {"n": "0.1..0.5"}}, "needs a step"),
        ({"numbers": {"n": "1..8 step 2"}}, "miss its end"),
        ({"numbers": {"n": "1..8 step 0"}}, "must be above 0"),
        ({"numbers": {"n": "1..99999999"}}, "at most 1,000,000 values"),
        ({"numbers": {"n": []}}, "Its list is empty"),
        ({"numbers": {"n": [3, "four"]}}, "mixes numbers with text"),
        ({"numbers": {"n": [True]}}, "neither a number nor text"),
        ({"numbers": {"n": list(range(1001))}}, "at most 1,000 items"),
        ({"numbers": {"and": "3..7"}}, "'and' cannot name a number"),
        ({"numbers": {f"n{at}": 1 for at in range(21)}}, "at most 20 numbers"),
        ({"numbers": "n = 3..7"}, "Write its numbers as"),
        ({"where": "n > 12"}, "Its where: No numbers meet 'n > 12'"),
        ({"numbers": {"n": "1..999", "m": "1..999"}, "where": "n < 0"}, "in 10,000 tries"),
        ({"where": "n + 1"}, "is not a test"),
        ({"where": "nn > 3"}, "nn is not among the question's numbers. Did you mean 'n'"),
        ({"text": "{{n + m}}"}, r"\{\{n \+ m\}\}: m is not among"),
        ({"text": "{{1 / (n - 12)}}"}, r"\(coins\), with n = 12: .*divide by 0"),
        (
            {"setup": "draw {{n}} from 1..11", "ask": "E(sum(draws))"},
            r"with n = 12: Its setup: Line 1: The",
        ),
        ({"ask": "P(count(H) = n)"}, r"(?s:.*)For the number n, write \{\{n\}\}"),
        ({"ask": "count(H)"}, "Its ask: An exercise needs one number"),
        ({"text": "$\frac{1}{2}$"}, "Use single ones"),
        ({"text": "$2 \times {{n}}$"}, "Use single ones"),
        ({"text": r"$\frca{1}{2}$"}, r"not known, \\frca"),
        ({"text": "$x^$"}, "cannot be read"),
        ({"text": "x" * 5001}, "at most 5,000 characters"),
        ({"machine": "classic"}, "both a machine and a setup"),
        ({"vary": ["weights"]}, "vary is for a machine"),
        ({"part": [{"ask": "P(no H)"}]}, "It has parts, so ask goes in each"),
        (
            {"ask": None, "part": [{"ask": "5", "where": "n > 3"}]},
            "Part 1: 'where' is for the whole",
        ),
        ({"ask": None, "part": [{"ask": "5", "id": "a"}] * 2}, "Part 2: 'a' is named twice"),
        ({"ask": None, "part": [{"ask": "5"}] * 27}, "at most 26"),
        ({"half_for": ["rounding"]}, "is for the whole worksheet"),
        ({"number": {}}, "Did you mean 'numbers'"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(make_problems, coins, edits, cause):
    question = {key: value for key, value in (coins | edits).items() if value is not None}
    with pytest.raises(sw.SlotError, match=f"problems.toml: Question 1.*{cause}"):
        make_problems(question)


def test_a_bad_sheet_is_refused_with_its_cause(make_problems, make_sheet, coins):
    with pytest.raises(sw.SlotError, match="Question 2: 'COINS' is named twice"):
        make_problems(coins, coins | {"id": "COINS"})
    with pytest.raises(sw.SlotError, match="each question has its own machine"):
        make_problems(coins, machine="classic")
    with pytest.raises(sw.SlotError, match="Did you mean 'rounding'"):
        make_problems(coins, half_for=["roundng"])
    with pytest.raises(sw.SlotError, match="at most 100 parts"):
        make_problems(*({"id": at, "part": [{"ask": "5"}] * 26} for at in range(4)))
    with pytest.raises(sw.SlotError, match="Begin the file with format = 2"):
        make_sheet({"setup": "roll 2 dice", "ask": "E(sum)"})
    Path("typed.toml").write_text('format = 2\nintro = "$P(A \\cap B)$"\n')
    with pytest.raises(sw.SlotError, match="backslash in single quotation marks"):
        sw.load_worksheet("typed.toml")


@pytest.mark.parametrize(
    ("edits", "caution"),
    [
        ({"ask": "P(coin 1 is H)"}, r"1 \(coins\) gives most students the same answer, 1/2"),
        ({"ask": "P(no H) > 1/2"}, "the same answer, no"),
        ({"ask": "P(count(H) > 20 - {{n}})"}, "the same answer, 0"),
        ({"ask": "P(count(H) <= 20 * ({{n}} mod 2) - 1)"}, "gives most students the answer 0 or 1"),
        ({"numbers": {"n": 4}, "ask": "P(count(H) < 5)"}, "the answer 1"),
        ({"text": "You toss some coins."}, "varies n, but no text tells the students"),
        ({"text": "{{n}} coins and {{m}}"}, r"has \{\{m\}\}, which is not among its numbers"),
        ({"text": r"{{n}} coins. Find \(P(X = 1)\)."}, r"has \\\( outside any maths"),
        ({"text": r"{{n}} coins. Find P(A \cap B)."}, r"has \\cap outside any maths"),
        ({"ask": "1000 + {{n}}/7"}, "so close that 1,000 would be marked right for most"),
        (
            {"setup": "draw from {n} Red, 2 Blue", "ask": "P(Red)"},
            r"For the student's number, write \{\{n\}\}",
        ),
        (
            {"setup": "toss {{n}} coins; bag = {{N}} Red, 2 Blue", "ask": "P(no H in coins)"},
            r"has \{\{N\}\} in its setup or ask",
        ),
    ],
)
def test_a_poor_question_is_warned_of(make_problems, coins, edits, caution):
    with pytest.warns(UserWarning, match="Question 1") as warned:
        make_problems(coins | edits)
    assert any(re.search(caution, str(each.message)) for each in warned)


@pytest.mark.parametrize(
    ("lines", "advice", "mended"),
    [
        ("text = '$P(A')$'", "three at each end", "text = '''$P(A')$'''"),
        ('text = "A "fair" die"', "between single quotation", "text = 'A \"fair\" die'"),
        ("numbers = {\nn = 3\n}", "on one line", "numbers = { n = 3 }"),
        ("numbers = { n: 3 }", "in place of the colon", "numbers = { n = 3 }"),
        ("```", "Delete the lines", ""),
        ("[question]", "double brackets", '[[question]]\nid = "b"\nask = "6"'),
    ],
)
def test_a_slip_in_the_toml_gets_advice_that_mends_it(lines, advice, mended):
    top = 'format = 2\ntitle = "T"\n[[question]]\nid = "a"\nask = "5"\n'
    with pytest.raises(sw.SlotError, match=advice):
        worksheet_from_toml(top + lines + "\n")
    assert worksheet_from_toml(top + mended).paper("s1").answers[0] == 5


def test_a_machine_question_has_the_cautions_of_format_1(make_problems):
    question = {"id": "m", "machine": "classic", "vary": ["weights", "prizes"], "ask": "P(win)"}
    with pytest.warns(UserWarning, match="names the prize 250"):
        make_problems(question | {"text": "The jackpot is 250. Do you win?"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The least is\n{{n}}. Find the most.", "The least is 1. Find the most."),
        ("A few (at least\n  {{n}}) are red.", "A few (at least 1) are red."),
        ("Here it is:\n\n{{n}}.", "Here it is: 1."),
        ("> It is\n> {{2 - n}}. Why?", "It is 1. Why?"),
        ("- It is\n  {{n}}. Why?", "It is 1. Why?"),
        ("So $x =\n{{n}}. y$ it is.", "So x=1.y it is."),
        ("```\n{{n}}. x\n```", "1. x"),
    ],
)
def test_a_students_number_never_starts_a_list(make_problems, coins, text, words):
    sheet = make_problems(coins | {"numbers": {"n": [1]}, "text": text})
    (written,) = sheet.paper("s1").texts
    assert "<ol" not in markdown_html(written)
    assert plain_text(written).startswith(words)
