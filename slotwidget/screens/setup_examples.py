"""Problems to start from, one of each kind, and questions to try on any set-up."""

from contextlib import suppress
from typing import TypedDict

from slotwidget.common.errors import SlotError
from slotwidget.common.nouns import plural
from slotwidget.experiments.setups.setup import Setup
from slotwidget.questions.problem import Problem
from slotwidget.questions.reader import read_question
from slotwidget.questions.vocabulary import spelling
from slotwidget.questions.words import DrawWords, Words

_MOST_QUESTIONS = 4


class Example(TypedDict):
    title: str
    setup: str
    questions: list[str]  # it opens on the first


EXAMPLES = (
    Example(
        title="Bag",
        setup="bag = 3 Red, 5 Blue\nhand = draw 2 from bag",
        questions=["P(all Red)", "P(hand 2 is Red | hand 1 is Red)", "count(Red)"],
    ),
    Example(
        title="Cards",
        setup="hand = draw 5 from deck",
        questions=["P(at least one Ace)", "P(different(suit) = 1)", "count(Heart)"],
    ),
    Example(
        title="Dice",
        setup="roll 2 dice",
        questions=["P(sum(dice) = 7)", "P(at least one six)", "E(max(dice))", "sum(dice)"],
    ),
    Example(
        title="Stages",
        setup=(
            "left = 2 White, 4 Red\nright = 1 White, 1 Red\n"
            "moved = draw from left\nball = draw from right + moved"
        ),
        questions=["P(ball is White)", "P(moved is White | ball is White)"],
    ),
    Example(
        title="Given probabilities",
        setup="P(ill) = 2%\nP(pos | ill) = 98%\nP(pos | not ill) = 26%",
        questions=["P(ill | pos)", "P(pos)", "P(ill | not pos)"],
    ),
    Example(
        title="Distribution",
        setup="height ~ Normal(170, sd=8)",
        questions=["P(height > 180)", "P(160 < height < 180)", "P(height > 180 | height > 170)"],
    ),
    Example(
        title="Counting",
        setup="",
        questions=["C(52, 5)", "5!", "C(4, 2) * C(48, 3) / C(52, 5)"],
    ),
)


def questions_for(setup: Setup) -> list[str]:
    """A few questions that can be put to a set-up."""
    for example in EXAMPLES:
        if example["setup"] == setup.text:
            return example["questions"]
    words, candidates = setup.words, []
    for key, meaning in words.variables.items():
        name = meaning.name or key
        candidates.append(f"P({name})" if meaning.kind == "event" else f"E({name})")
    for draw in words.draws:
        candidates += _about_a_draw(words, draw)
    readable = []
    for question in candidates:
        with suppress(SlotError):
            read_question(Problem(setup, question))
            readable.append(question)
        if len(readable) == _MOST_QUESTIONS:
            break
    return readable or EXAMPLES[-1]["questions"]


def _about_a_draw(words: Words, draw: DrawWords) -> list[str]:
    kind = "Ace" if draw.item == "card" else spelling(draw.labels[0])
    if draw.most == 1:
        name = draw.name or draw.item
        return [f"P({name} is {kind})", f"E({name})"]
    name = draw.name or plural(draw.item)
    count = f"count({kind})" if len(words.draws) == 1 else f"count({kind} in {name})"
    return [f"P({count} >= 1)", count, f"E(sum({name}))"]
