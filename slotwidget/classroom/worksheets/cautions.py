"""Warnings for the teacher of a worksheet whose numbers vary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from slotwidget.classroom.exercises.key import key_of
from slotwidget.classroom.worksheets.machine_sheet import MachineSheet
from slotwidget.classroom.worksheets.posed import PosedQuestion
from slotwidget.classroom.worksheets.rehearsal import Rehearsal
from slotwidget.classroom.worksheets.templates import (
    bare_names,
    filled_in,
    lone_words,
    markdown_filled_in,
    names_in,
)
from slotwidget.classroom.worksheets.varying import possibilities, prize_levels
from slotwidget.classroom.worksheets.word_problems import WordProblem
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import rounded, written
from slotwidget.common.markup import MATHS
from slotwidget.common.wording import counted, listed
from slotwidget.experiments.sources import problem_from
from slotwidget.machine.machine import Machine
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.doubts import doubts_about
from slotwidget.questions.solution import ParsedProblem, Solution
from slotwidget.questions.terms import Constant, Measure, Named, Repeat, Term, operands

_MOST = 0.6  # the share of a class that counts as most of it
_MOST_OF_TWO = 0.9  # the same for a yes or no, which half must share
_ENOUGH_MACHINES = 3_000  # for 140 of 150 students to differ, in all but one class in 500
_TRIAL_PAPERS = 3
_NUMBER = r"(?<![0-9][.,])[0-9]++(?:,[0-9]{3})*+(?!\.[0-9])"  # a whole one, and no part of 0.05
_PRIZE_WORDS = r"pays?|paying|wins?|winning|(?:prize|jackpot)(?: of| is)?"
_TEX = re.compile(r"(?<!\\)\\(?:\(|[a-z]{2,})")
_CODE = re.compile(r"`[^`]*`")
_FIXED_CHANCE = re.compile(
    r"\bfair (?:di(?:c?e)|coins?|reels?)\b|equally likely|"
    r"(?<!reel )(?<!die )(?<!coin )\b[0-9]+(?:/| in )[0-9]+\b",  # not "reel 1 in 50 pulls"
    re.IGNORECASE,
)


def cautions_on_a_machine(sheet: MachineSheet, title: str) -> Iterator[str]:
    """Each way in which varying the machine may spoil a worksheet of format 1."""
    if not sheet.vary:
        return
    yield from _about_too_few_machines(sheet.machine, sheet.vary)
    trials = [sheet.pose(title, f"trial {number}", 1)[0] for number in range(_TRIAL_PAPERS)]
    for place, question in enumerate(sheet.questions):
        caution = _names_a_varied_number(sheet.machine, sheet.vary, question.ask, question.text)
        if caution := caution or _lacks_an_answer(trials, place):
            yield f"Question {place + 1} {caution}"


def cautions_on_a_problem(rehearsal: Rehearsal, number: int) -> Iterator[str]:
    """Each way in which a word problem that can be solved may yet be a poor one."""
    question, typical = rehearsal
    for caution in _about_its_names(question):
        yield f"Question {number} ({question.id}) {caution}"
    doubts = (
        each for variant in typical for each in variant.solutions[0].experiment.words.cautions
    )
    if doubt := next(doubts, None):
        yield f"Question {number} ({question.id}): {doubt}"
    if question.machine and question.vary:
        yield from _about_too_few_machines(question.machine, question.vary)
    for place, label in enumerate(question.labels(number)):
        solutions = [variant.solutions[place] for variant in typical]
        remarks = [_about_its_answers(question, solutions), _about_its_ask(solutions)]
        if question.machine:
            part, values = question.parts[place], typical[0].values
            ask = filled_in(str(part.ask), values)
            text = markdown_filled_in(f"{question.text} {part.text}", values)
            remarks.append(_names_a_varied_number(question.machine, question.vary, ask, text))
        for remark in filter(None, remarks):
            yield f"Question {label} ({question.id}) {remark}"


def _about_its_names(question: WordProblem) -> Iterator[str]:
    declared = question.numbers.kinds.keys()
    on_show = [question.text or question.setup, *(part.text for part in question.parts)]
    for text in [*on_show, *(part.hint for part in question.parts)]:
        for word in sorted(set(lone_words(MATHS.sub("", text))) - declared):
            yield f"has {{{{{word}}}}}, which is not among its numbers, and will show as it is."
        if tex := _TEX.search(_CODE.sub("", MATHS.sub("", text))):
            yield f"has {tex[0]} outside any maths. Put maths between dollar signs: $A \\cap B$."
    sums = " ".join([question.setup, *(str(part.ask) for part in question.parts)])
    varying = set(question.numbers.varying)
    for word in sorted(set(lone_words(sums)) - declared):
        yield f"has {{{{{word}}}}} in its setup or ask, which is not among its numbers."
    needed, told = names_in(sums), names_in(" ".join(on_show))
    if unseen := sorted(varying & needed - told):
        yield f"varies {listed(unseen)}, but no text tells the students what they have."
    for name in bare_names(question.setup, varying):  # a bag takes the r of "r Red" for a label
        yield f"has {name} in its setup. For the student's number, write {{{{{name}}}}}."


def _about_its_answers(question: WordProblem, solutions: Sequence[Solution]) -> str | None:
    answers = [solution.single_value for solution in solutions]
    varies = question.vary or question.numbers.varying
    is_yes_or_no = isinstance(answers[0], bool)
    commonest, times = Counter(answers).most_common(1)[0]
    if varies and times > len(answers) * (_MOST_OF_TWO if is_yes_or_no else _MOST):
        return (
            f"gives most students the same answer, {written(commonest)}. "
            "Vary a number that it depends on."
        )
    easy_to_guess = [answer for answer in answers if answer in (0, 1)]
    is_suspect = not is_yes_or_no and (varies or key_of(solutions[0]).is_a_chance)
    if is_suspect and len(easy_to_guess) > len(answers) * _MOST:
        return f"gives most students the answer {listed(sorted(set(easy_to_guess)), 'or')}."
    return _about_a_safe_guess(solutions) if varies and not is_yes_or_no else None


def _about_a_safe_guess(solutions: Sequence[Solution]) -> str | None:
    """Answers such as 1,013.2 and 1,018.7 differ, but not in the figures that are marked."""
    keys = [key_of(solution) for solution in solutions]
    for guess in (each.value for each in keys):
        if sum(key.accepts(Fraction(guess)) for key in keys) > len(keys) * _MOST:
            return (
                f"has answers so close that {rounded(guess, figures=4)} would be marked right for "
                "most students, as three figures are enough. Vary its numbers more widely."
            )
    return None


def _about_its_ask(solutions: Sequence[Solution]) -> str | None:
    doubts = (doubt for solution in solutions for doubt in doubts_about(solution.term))
    return next((f"may not ask what you mean. {doubt}" for doubt in doubts), None)


def _about_too_few_machines(machine: Machine, vary: Sequence[str]) -> Iterator[str]:
    machines = possibilities(machine, vary)
    if machines < _ENOUGH_MACHINES:
        yield (
            f"vary can make only {counted(machines, 'machine')} from {machine.name}, so "
            "in a large class many will share one. Vary more, or use more reels or symbols."
        )


def _names_a_varied_number(
    machine: Machine, vary: Sequence[str], ask: str | None, text: str
) -> str | None:
    parsed = ParsedProblem(problem_from(machine, ask))
    if "prizes" in vary:
        prizes = [*_prizes_asked(parsed.term, machine), *_prizes_written(text, machine)]
        if prizes:
            return (
                f"names the prize {prizes[0]}, but vary gives each student other prizes. "
                'Name the symbols instead, or take "prizes" out of vary.'
            )
    if "weights" in vary and (fixed_chance := _FIXED_CHANCE.search(text)):
        said = fixed_chance[0]
        if said not in parsed.english:  # where it is part of what is asked
            return (
                f"says {said!r}, but vary gives each student other weights. "
                'Reword its text, or take "weights" out of vary.'
            )
    return None


def _lacks_an_answer(trials: Sequence[PosedQuestion], place: int) -> str | None:
    try:
        for trial in trials:
            trial.solution(trial.parts[place])
    except SlotError as error:
        return f"has no answer on some students' machines, and they will get its points. {error}"
    return None


def _prizes_asked(term: Term, machine: Machine) -> Iterator[int]:
    """The prizes that the prize or the gain is compared with."""
    handed_back = machine.stake if machine.returns_stake else 0
    prizes = {level + handed_back for level in prize_levels(machine)}
    for payout, number, is_equality in _comparisons(term):
        prize = number + machine.stake if payout.name == "gain" else number
        if prize and (is_equality or (number and prize in prizes)):
            yield prize


def _comparisons(term: Term) -> Iterator[tuple[Named, int, bool]]:
    """Each payout that is compared with a number, the number, and whether for equality."""
    match operands(term, *RELATIONS):
        case (Named(name="prize" | "gain") as payout, Constant(value=int(number))) | (
            Constant(value=int(number)),
            Named(name="prize" | "gain") as payout,
        ):
            yield payout, number, bool(operands(term, "=", "!="))
    for part in _inside(term):
        yield from _comparisons(part)


def _inside(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Measure):
        return term.terms
    return (term.each,) if isinstance(term, Repeat) else term.parts


def _prizes_written(text: str, machine: Machine) -> Iterator[int]:
    """The prizes in 'pays 20' or '20 chips', but not the 2 of 'reel 2' or 'wins 2 times'."""
    before = rf"\b(?:{_PRIZE_WORDS}) [$£€]?({_NUMBER})\b(?! (?:times|of|or more|pulls))"
    after = rf"\b({_NUMBER})[ -](?:{re.escape(machine.unit)}|jackpot|prize\b(?!s))"
    for found in re.findall(f"{before}|{after}", text, re.IGNORECASE):
        number = int("".join(found).replace(",", ""))
        if number in prize_levels(machine):
            yield number
