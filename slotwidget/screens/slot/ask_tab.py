"""The Ask tab: a question's answer, working and picture, and some questions to begin with."""

from functools import lru_cache

from slotwidget.machine.machine import Machine, is_free
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.questions.solution import Solved
from slotwidget.questions.sources import number_of
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.vocabulary import spelling
from slotwidget.screens.slot.protocol import Fault, Prompts


@lru_cache(maxsize=8)
def solved(machine: Machine, question: str) -> Solved:
    return Solved(machine, question, None, {})


def fault_in(machine: Machine, question: str) -> Fault | None:
    try:
        solved(machine, question)
    except QuestionError as error:
        text, start, end = error.span
        return Fault(problem=error.problem, around=(text[:start], text[start:end], text[end:]))
    return None


def prompts_for(machine: Machine) -> Prompts:
    symbol, reels = spelling(_notable_symbol(machine)), len(machine.reels)
    first, second = f"reel 1 is {symbol}", f"reel 2 is {symbol}"
    questions = [f"P({first} or {second})", f"count({symbol})"] if reels > 1 else [f"P({first})"]
    if not is_free(machine):
        questions[:0] = ["P(win)", f"P(win | {first})", f"P({first} | win)"]
        questions += ["P(free_spins > 0)"] * bool(machine.free_spins)
        questions += ["E(prize)", "P(total(win, 10) >= 3)", "E(wait(win))"]
    elif None not in (numbers := [*map(number_of, machine.symbols)]):
        middle = round(sum(filter(None, numbers)) * reels / len(numbers))
        event = f"sum(reels) >= {middle + reels - 1}"
        questions[:0] = [f"P({event})", f"P({event} | {first})"]
        questions += ["sum(reels)", "E(max(reels))", f"E(wait({first}))"]
    else:
        questions[:0] = [f"P(count({symbol}) = {reels} | count({symbol}) >= 1)"] * (reels > 1)
        questions += [f"P(total({first}, 10) >= 7)", f"E(wait({first}))"]
    return Prompts(questions=questions, spellings=[*map(spelling, machine.symbols)])


def _notable_symbol(machine: Machine) -> str:
    """One that reel 1 can stop at: of the best paid, or else the highest number."""
    possible = [name for name, weight in weights_by_symbol(machine.reels[0]).items() if weight]
    rules = sorted(machine.rules, key=lambda rule: -rule.pays)
    paid = [name for rule in rules for term in rule.terms[:1] for name in term]
    plain = (name for name in paid if name in possible and name != machine.wild)
    return next(plain, max(possible, key=lambda name: number_of(name) or 0))
