"""A set-up and a question that a student types, with the answer and trials to play."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, TypedDict

import numpy as np

from slotwidget.common.checks import whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import counted, shown
from slotwidget.experiments.setups.setup import Setup, experiment
from slotwidget.experiments.setups.shown_trials import Showing, Trials
from slotwidget.experiments.setups.statements import statements_in
from slotwidget.experiments.sources import split_problem
from slotwidget.questions.estimating import Record
from slotwidget.questions.problem import Problem
from slotwidget.questions.reader import read_question
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.terms import Term
from slotwidget.screens.ask_panel import AskPanel, Fault, fault_at
from slotwidget.screens.screen import Part, Screen
from slotwidget.screens.setup_examples import EXAMPLES, Example, questions_for
from slotwidget.screens.tally import verb_for

_MOST_AT_ONCE = 10_000
_MOST_SYMBOLS = 60  # no picture draws more


class Boxes(TypedDict):
    setup: str
    question: str


class Snapshot(TypedDict):
    revision: int
    setup: str
    question: str
    opening: Boxes  # what the widget was made with, such as a lesson's own problem
    symbols: Sequence[str]
    examples: Sequence[Example]
    verb: str
    trials: int
    caption: str
    showing: Showing


class State(TypedDict, total=False):
    _snapshot: Snapshot


class Entered(TypedDict, total=False):
    fault: Fault
    moved: bool  # whether the set-up's last line was a question, and has gone to its own box


def setup_and_question(text: str) -> tuple[Setup, str]:
    """The set-up in some text, and its last line if that is a question."""
    try:
        return experiment(text), ""
    except SlotError:
        with suppress(SlotError):
            setup, question = split_problem(text)
            read_question(Problem(setup, question))
            assert isinstance(setup, Setup)
            before, found, after = text.rpartition(question)
            if found and not after.strip("; \t\r\n"):  # so that comments are kept
                setup = experiment(before.rstrip("; \t\r\n"))
            return setup, question
        raise


class SetupScreen(Screen):
    OPTIONS = ("setup", "question")
    SWITCHES: ClassVar = {}
    MOVES = ()

    is_only_advertised = False

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.experiment, self.question = experiment(""), ""
        self._rng = np.random.default_rng()
        self._trials = Trials(self.experiment, self._rng)
        self._shown: object = None  # what the last snapshot was made from
        self._opening: Boxes | None = None
        if all(value is None for value in settings.values()):
            first = EXAMPLES[0]
            settings = {**settings, "setup": first["setup"], "question": first["questions"][0]}
        super().__init__(settings)

    def parts(self) -> Mapping[str, Part]:
        return {"ask": AskPanel(self)}

    # This screen is the Subject of its Ask panel.

    def example_questions(self) -> list[str]:
        return questions_for(self.experiment)

    def played(self) -> tuple[int, Record]:
        """Trials that were played for one question are no evidence on another that is open."""
        with self.lock:
            trials = self._trials
            return (trials.count if trials.is_settled(self._asked()) else 0), trials.record

    def keep_question(self, question: str) -> None:
        self.configure({"question": question})

    # The commands.

    def on_enter(self, setup: str, question: str) -> Entered:
        """Take both boxes. A question that cannot be read is left for the Ask panel to explain."""
        try:
            new_setup, last_line = setup_and_question(setup)
        except SlotError as error:
            return {"fault": _fault_in(setup, error)}
        settings: dict[str, object] = {"setup": new_setup}
        if last_line:
            settings["question"] = last_line
        elif _can_be_read(new_setup, question):
            settings["question"] = question
        self.configure(settings)
        return {"moved": bool(last_line)}

    def on_play(self, trials: int) -> None:
        with self.lock:
            more = whole(trials, "The number of trials", 1, _MOST_AT_ONCE)
            self._trials.play(more, self._asked())
            self.publish()

    def on_start_again(self) -> None:
        with self.lock:
            self._trials = Trials(self.experiment, self._rng)
            self.publish()

    def _asked(self) -> Term:
        """The question on show, which is the first example until another is asked."""
        return read_question(Problem(self.experiment, self.question or self.example_questions()[0]))

    def _option(self, name: str) -> str:
        return self.experiment.text if name == "setup" else self.question

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        setup, last_line = _checked_setup(options.get("setup", self.experiment))
        question = options.get("question")
        if not isinstance(question, str | None):
            raise SlotError(f'The question is text, such as "P(all Red)", not {shown(question)}.')
        question = question or last_line
        if question:
            read_question(Problem(setup, question))
        elif "question" not in options and _can_be_read(setup, self.question):
            question = self.question
        if setup != self.experiment:
            self._trials = Trials(setup, self._rng)
        self.experiment, self.question = setup, question
        return []

    def changed_state(self, afresh: bool) -> State:
        trials, words = self._trials, self.experiment.words
        standing = (trials, trials.count, self.question)
        if self._shown == standing and not afresh:
            return {}
        self._shown = standing
        self.revision += 1
        try:
            showing = trials.showing(self._asked())
        except SlotError as error:  # such as a division by 0 on this trial
            note = str(error).splitlines()[0]
            showing = Showing(groups=[], outcomes=[], note=note, canPlay=True)
        self._opening = self._opening or Boxes(setup=self.experiment.text, question=self.question)
        has_played = trials.count and showing["canPlay"]
        snapshot = Snapshot(
            revision=self.revision,
            setup=self.experiment.text,
            question=self.question,
            opening=self._opening,
            symbols=words.labels if len(words.labels) <= _MOST_SYMBOLS else [],
            examples=list(EXAMPLES),
            verb=verb_for(words),
            trials=trials.count,
            caption=counted(trials.count, words.trial) if has_played else "",
            showing=showing,
        )
        return {"_snapshot": snapshot}


def _checked_setup(given: object) -> tuple[Setup, str]:
    if isinstance(given, Setup):
        return given, ""
    if not isinstance(given, str | None):
        raise SlotError(
            f'A set-up is text, such as "roll 2 dice", not {shown(given)}. '
            "To ask about a machine, use the Ask tab of SlotWidget."
        )
    return setup_and_question(given or "")


def _can_be_read(setup: Setup, question: str) -> bool:
    try:
        read_question(Problem(setup, question))
    except SlotError:
        return False
    return True


def _fault_in(setup: str, error: SlotError) -> Fault:
    """A set-up's error, with the line that it names marked, or else the very place in that."""
    message = str(error)
    line = re.match(r"Line (\d+): ", message)
    if isinstance(error, QuestionError):
        fault = fault_at(error)
        return Fault(problem=f"{line[0] if line else ''}{error.problem}", around=fault["around"])
    text = ""
    if line and "\n" not in message:
        text = dict(statements_in(setup)).get(int(line[1]), "")
    return Fault(problem=message, around=("", text, ""))
