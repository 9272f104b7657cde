"""Drawing and solving distinct variants of a worksheet's questions, for a course site."""

from collections.abc import Hashable, Iterator
from itertools import cycle, islice
from typing import NamedTuple

from slotwidget.classroom.exercises.checking import wrong_answers
from slotwidget.classroom.exercises.key import key_of
from slotwidget.classroom.exports.bank import SolvedPart, SolvedVariant, VariantPool, WrongAnswer
from slotwidget.classroom.worksheets.feedback import answer_text
from slotwidget.classroom.worksheets.machine_sheet import MachineSheet
from slotwidget.classroom.worksheets.own_numbers import MOST_TRIES, Values, in_words
from slotwidget.classroom.worksheets.paper_html import part_title, story_html
from slotwidget.classroom.worksheets.posed import (
    PosedPart,
    PosedQuestion,
    points_text,
    total_points,
)
from slotwidget.classroom.worksheets.varying import seed_from
from slotwidget.classroom.worksheets.word_problems import WordProblem, WordProblemSheet
from slotwidget.common.errors import SlotError
from slotwidget.common.markup import markdown_html
from slotwidget.common.names import name_key
from slotwidget.common.tables import html_text

# No name can hold a control character, so these draws are never a real student's.
_NOBODY = "\0export"
_DRAWS_FOR_EACH = 20  # variant that is wanted, where they cannot all be listed


class _Draw(NamedTuple):
    question: PosedQuestion
    numbers: tuple[object, ...]  # without the words, since another name makes no new question
    description: str


def variant_pools(
    sheet: MachineSheet | WordProblemSheet, title: str, wanted: int, problems: list[str]
) -> list[VariantPool]:
    """A pool for each question, the same every time. A variant with no answer is a problem."""
    most_draws = wanted * _DRAWS_FOR_EACH
    if isinstance(sheet, MachineSheet):
        draws = _machines(sheet, title, most_draws)
        return [_pool("All questions", draws, wanted, problems)]
    pools = []
    for number, question in enumerate(sheet.questions, start=1):
        draws = _word_problems(question, number, title, most_draws)
        pools.append(_pool(f"Question {number} ({question.id})", draws, wanted, problems))
    return pools


def _machines(sheet: MachineSheet, title: str, most: int) -> Iterator[_Draw]:
    for attempt in range(1, most + 1 if sheet.varies else 2):
        (question,) = sheet.pose(title, _NOBODY, attempt)
        yield _Draw(question, (), f"machine {attempt}")


def _word_problems(question: WordProblem, number: int, title: str, most: int) -> Iterator[_Draw]:
    facts: list[object] = [name_key(title), name_key(question.id), _NOBODY]
    for draw, values in enumerate(_values(question, facts, most), start=1):
        posed = question.pose(number, values, seed_from([*facts, "machine", draw]))
        numbers = tuple(values[name].value for name in question.numbers.varying)
        yield _Draw(posed, numbers, in_words(values) or f"machine {draw}")


def _values(question: WordProblem, facts: list[object], most: int) -> Iterator[Values]:
    """Values in a random order: every way, if they are few enough to list."""
    numbers = question.numbers
    if numbers.size > MOST_TRIES:
        return (numbers.drawn(seed_from([*facts, draw]), attempt=1) for draw in range(most))
    ways = sorted(numbers.every_way(), key=lambda way: seed_from([*facts, in_words(way)]))
    return islice(cycle(ways), most) if question.vary else iter(ways)


def _pool(name: str, draws: Iterator[_Draw], wanted: int, problems: list[str]) -> VariantPool:
    variants: list[SolvedVariant] = []
    failures: list[str] = []
    seen: set[Hashable] = set()
    for question, numbers, description in draws:
        sums = (numbers, question.source, *(part.ask for part in question.parts))
        wording = (story_html(question), *(part.text for part in question.parts))
        if sums in seen or wording in seen:
            continue
        seen |= {sums, wording}
        try:
            parts = [_solved(question, part) for part in question.parts]
        except SlotError as error:
            cause = str(error).partition("\n")[0]
            failures.append(f"{name}, with {description}, has no answer. {cause}")
        else:
            variants.append(SolvedVariant(story_html(question), parts))
        if len(variants) == wanted or len(failures) == wanted + _DRAWS_FOR_EACH:
            break
    if not variants:
        raise SlotError(f"No variant could be exported. {failures[0]}")
    problems += [f"Left out: {failure}" for failure in failures]
    points = total_points(part.points for part in variants[0].parts)
    return VariantPool(name, points_text(points), variants)


def _solved(question: PosedQuestion, part: PosedPart) -> SolvedPart:
    solution = question.solution(part)
    value = solution.single_value
    steps = "".join(f"<li>{html_text(step)}</li>" for step in solution.steps)
    solved = SolvedPart(
        label=part.label,
        title=f"{part_title(question, part)} [{points_text(part.points)}]",
        points=part.points,
        text_html=markdown_html(part.text),
        answer=bool(value),
        wrong_answers=[],
        working_html=f"<p>The answer: <strong>{answer_text(value)}</strong></p><ol>{steps}</ol>",
    )
    if isinstance(value, bool):
        return solved
    key = key_of(solution)
    slips = [
        WrongAnswer(slip.mistake, slip.message, wrong)
        for slip, wrong in wrong_answers(solution, key)
    ]
    return solved._replace(answer=key, wrong_answers=slips)
