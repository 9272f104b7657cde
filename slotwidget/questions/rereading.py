"""A second look at a question that was refused, for what the student is likely to have meant."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from slotwidget.common.errors import SlotError
from slotwidget.questions.rewording import in_plain_notation, rewordings
from slotwidget.questions.syntax import QuestionError, Span
from slotwidget.questions.terms import Measure, Term

if TYPE_CHECKING:
    from slotwidget.questions.reader import QuestionReader


class Rereader:
    def __init__(self, new_reader: Callable[[], QuestionReader], typed: str) -> None:
        reader = new_reader()
        self._vocabulary, self._is_own = reader.vocabulary, reader.context.is_own
        self._new_reader, self._typed = new_reader, typed

    def question(self, error: QuestionError) -> Term:
        """The question, if only its notation was at fault. Otherwise raise the likeliest cause."""
        fault, words = error.span, self._vocabulary.words
        if about_quotes := self._vocabulary.about_missing_quotes(fault):
            raise about_quotes
        if fault.whole not in re.sub(r"\s", " ", self._typed):  # it lies in a name's text
            raise error
        if words.labels and not words.draws and not words.variables:
            raise fault.error(self._vocabulary.about_no_draw())
        plain = in_plain_notation(fault.whole, self._vocabulary, self._is_own)
        if plain != fault.whole and (term := self._read(plain)):
            return term
        raise self._about_a_slash(fault) or self._about_the_wording(fault) or error

    def _read(self, text: str) -> Term | None:
        try:
            return self._new_reader().question(text)
        except SlotError:
            return None

    def _about_a_slash(self, fault: Span) -> QuestionError | None:
        """The error for a chance that can be read with a | in place of its /."""
        text = fault.whole
        for slash in re.finditer("/", text):
            meant = f"{text[: slash.start()].rstrip()} | {text[slash.end() :].lstrip()}"
            term = self._read(meant)
            if isinstance(term, Measure) and term.name == "P":
                return Span(text, *slash.span()).error(f"For 'given', write |: {meant}")
        return None

    def _about_the_wording(self, fault: Span) -> QuestionError | None:
        """The error that gives the question in the language's words, if it can be read in those."""
        readings = rewordings(fault.whole, self._vocabulary, self._is_own)
        if not readings or not all(map(self._read, readings)):
            return None
        if len(readings) == 1:
            return fault.error(f"Write it as {readings[0]}")
        return fault.error(f"Say which you mean: {', or '.join(readings)}")
