"""What holds for every worksheet that comes with the course."""

import tomllib

import pytest

import slotwidget as sw
from tests.lessons.course import LESSONS, WORKSHEETS

every_worksheet = pytest.mark.parametrize("path", WORKSHEETS, ids=lambda path: path.stem)


def fields_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_each_lesson_has_a_worksheet_with_a_title_of_its_own():
    assert [path.stem for path in WORKSHEETS] == [path.stem for path in LESSONS]
    assert len({fields_of(path)["title"] for path in WORKSHEETS}) == len(WORKSHEETS)


@every_worksheet
def test_it_is_practice_with_a_handful_of_questions(path):
    fields = fields_of(path)
    assert fields["feedback"] is True
    assert 4 <= len({question["ask"] for question in fields["question"]}) <= 7


@every_worksheet
def test_it_loads_with_no_warning_and_each_student_can_get_full_marks(path):
    sheet, questions = sw.load_worksheet(path), fields_of(path)["question"]
    for student in range(10):
        paper = sheet.paper(f"s{student}")
        for question, answer in zip(questions, paper.answers, strict=True):
            is_long = not isinstance(answer, bool) and answer % 1
            typed = f"{float(answer):.4g}" if is_long else str(answer)
            assert sw.check_answer(paper.machine, question["ask"], typed).correct


@every_worksheet
def test_each_question_that_has_a_number_for_an_answer_differs_across_a_class(path):
    sheet = sw.load_worksheet(path)
    papers = [sheet.paper(f"Student {number}").answers for number in range(30)]
    for answers in zip(*papers, strict=True):
        assert isinstance(answers[0], bool) or len({*answers}) >= 10
