"""What holds for every worksheet that comes with the course."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from scipy.stats import norm

import slotwidget as sw
from slotwidget.classroom.exercises.checking import verdict_on
from slotwidget.classroom.worksheets.posed import each_part
from slotwidget.classroom.worksheets.worksheet import questions_on
from tests.lessons.course import LESSONS, WORKSHEETS
from tests.lessons.worksheet_answers import FORMULAS
from tests.questions.equations import check_working

every_worksheet = pytest.mark.parametrize("path", WORKSHEETS, ids=lambda path: path.stem)

STUDENTS = 40
# "1 chips", "a 8", "1/3" or "0.3333" for a tidy decimal, or a blank that was not filled in.
BADLY_WRITTEN = re.compile(r"(?<![\d.])(?<!reels )1 [a-z]+s\b|\b[Aa]n? \d|\d/\d|\.\d{4}|\{\{")


@cache
def sheet_of(path):
    return sw.load_worksheet(path)  # a warning fails the test


@cache
def papers_of(path):
    return [sheet_of(path).paper(f"s{student}") for student in range(STUDENTS)]


def words_of(question):
    return " ".join(" ".join([question.text, *(part.text for part in question.parts)]).split())


def numbers_in(words):
    figures = re.findall(r"(\d+(?:\.\d+)?)(%?)", words)
    return [Fraction(number) / (100 if percent else 1) for number, percent in figures]


def test_each_lesson_has_a_worksheet():
    assert [path.stem for path in WORKSHEETS] == [path.stem for path in LESSONS]


@every_worksheet
def test_it_is_practice_with_its_lessons_number_and_six_or_more_problems(path):
    sheet = sheet_of(path)
    assert sheet.title.startswith(f"Worksheet {int(path.stem[:2])}: ")
    assert sheet.feedback
    assert len(sheet.questions) >= 6


@every_worksheet
def test_each_answer_follows_from_the_numbers_that_the_student_reads(path):
    for paper in papers_of(path)[:8]:
        answers = iter(paper.answers)
        for question in questions_on(paper):
            words = words_of(question)
            given = [question.machine] if question.machine else numbers_in(words)
            expected = [float(each) for each in FORMULAS[path.stem][question.id](*given)]
            found = [float(next(answers)) for _ in question.parts]
            assert found == pytest.approx(expected, rel=1e-9), words


@every_worksheet
def test_numbers_differ_across_a_class_and_a_yes_or_no_goes_both_ways(path):
    papers = papers_of(path)
    columns = zip(*(paper.answers for paper in papers), strict=True)
    for text, answers in zip(papers[0].texts, columns, strict=True):
        counts = Counter(answers)
        if isinstance(answers[0], bool):
            assert 0.3 <= counts[True] / STUDENTS <= 0.7, text
        else:
            assert len(counts) >= 12, text
            assert max(counts.values()) <= STUDENTS / 4, text


@every_worksheet
def test_the_words_fit_everyones_numbers(path):
    for paper in papers_of(path):
        for question in questions_on(paper):
            assert not BADLY_WRITTEN.search(words_of(question))
        for text in paper.texts:
            assert not re.search(r"^\d+\.\s", text, re.MULTILINE)  # Markdown would start a list


@every_worksheet
def test_three_figures_earn_the_marks_and_the_working_is_true(path):
    for paper in papers_of(path)[:1]:
        for question, part in each_part(questions_on(paper)):
            solution = question.solution(part)
            answer = solution.value
            typed = f"{float(answer):.3g}" if answer % 1 else str(answer)
            assert verdict_on(solution, typed).correct, question.whole_text(part)
            check_working(sw.ask(question.experiment, part.ask).working)


@pytest.mark.parametrize("path", WORKSHEETS[8:11], ids=lambda path: path.stem)
def test_the_table_of_the_normal_is_right(path):
    intro = sheet_of(path).intro
    areas = re.findall(r"\| (\.\d{4})", intro)
    assert [float(area) for area in areas] == [round(norm.cdf(z / 10), 4) for z in range(28)]
    for z, area in re.findall(r"Φ\(([\d.]+)\) = (0\.\d+)", intro):
        assert float(z) == round(norm.ppf(float(area)), 3)


@every_worksheet
def test_a_letter_that_the_working_uses_is_introduced(path):
    for question in questions_on(papers_of(path)[0]):
        words = " ".join([words_of(question), *(part.hint for part in question.parts)])
        for letter in re.findall(r"\b([A-Z]) ~", str(question.source)):
            assert f"${letter}$" in words, words


@every_worksheet
def test_a_formula_comes_with_a_hint(path):
    for question, part in each_part(questions_on(papers_of(path)[0])):
        is_one_measure = re.fullmatch(r"(P|E|Var|SD|quantile)\((?!.*\b[PE]\().*\)", part.ask)
        assert is_one_measure or part.hint, question.whole_text(part)
