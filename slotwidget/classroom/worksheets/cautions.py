"""Warnings for the teacher of a worksheet whose numbers vary."""

import re
from collections.abc import Iterator

from slotwidget.classroom.worksheets.question import Question, problem_on, solved
from slotwidget.classroom.worksheets.varying import possibilities, prize_levels
from slotwidget.classroom.worksheets.worksheet import Worksheet
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import counted
from slotwidget.machine.machine import Machine
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.reader import read_question
from slotwidget.questions.terms import Constant, Measure, Named, Repeat, Term, operands

_ENOUGH_MACHINES = 3_000  # for 140 of 150 students to differ, in all but one class in 500
_TRIAL_PAPERS = 3
_NUMBER = r"(?<![0-9][.,])[0-9]++(?:,[0-9]{3})*+(?!\.[0-9])"  # a whole one, and no part of 0.05
_PRIZE_WORDS = r"pays?|paying|wins?|winning|(?:prize|jackpot)(?: of| is)?"
_FIXED_CHANCE = re.compile(
    r"\bfair (?:di(?:c?e)|coins?|reels?)\b|equally likely|"
    r"(?<!reel )(?<!die )(?<!coin )\b[0-9]+(?:/| in )[0-9]+\b",  # not "reel 1 in 50 pulls"
    re.IGNORECASE,
)


def cautions(sheet: Worksheet) -> Iterator[str]:
    """Each way in which varying the numbers may spoil a worksheet."""
    if not sheet.vary:
        return
    machines = possibilities(sheet.machine, sheet.vary)
    if machines < _ENOUGH_MACHINES:
        yield (
            f"vary can make only {counted(machines, 'machine')} from {sheet.machine.name}, so "
            "in a large class many will share one. Vary more, or use more reels or symbols."
        )
    trials = [sheet.paper(f"trial {number}").machine for number in range(_TRIAL_PAPERS)]
    for number, question in enumerate(sheet.questions, start=1):
        caution = _names_a_varied_number(sheet, question) or _lacks_an_answer(trials, question)
        if caution:
            yield f"Question {number} {caution}"


def _names_a_varied_number(sheet: Worksheet, question: Question) -> str | None:
    machine = sheet.machine
    if "prizes" in sheet.vary:
        term = read_question(problem_on(question, machine))
        prizes = [*_prizes_asked(term, machine), *_prizes_written(question.text, machine)]
        if prizes:
            return (
                f"names the prize {prizes[0]}, but vary gives each student other prizes. "
                'Name the symbols instead, or take "prizes" out of vary.'
            )
    if "weights" in sheet.vary and (fixed_chance := _FIXED_CHANCE.search(question.text)):
        said = fixed_chance[0]
        if said not in solved(question, machine).english:  # where it is part of what is asked
            return (
                f"says {said!r}, but vary gives each student other weights. "
                'Reword its text, or take "weights" out of vary.'
            )
    return None


def _lacks_an_answer(machines: list[Machine], question: Question) -> str | None:
    try:
        for machine in machines:
            solved(question, machine)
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
