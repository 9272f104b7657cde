import copy
import pickle

import pytest

from slotwidget.common import budgets
from slotwidget.common.errors import located

CAUSE = "This is too large to work out exactly: it is long."


def advised(error, remedy):
    """The error as it leaves a block that gives it a place and then advises a remedy."""
    with pytest.raises(budgets.TooLargeError) as caught, budgets.advising(remedy), located("Q1"):
        raise error
    return caught.value


def test_the_message_is_the_cause_and_then_the_remedy():
    error = budgets.too_large("it is long")
    assert (str(error), error.remedy) == (f"{CAUSE} {budgets.SIMULATE}", budgets.SIMULATE)


@pytest.mark.parametrize(("remedy", "ending"), [("Ask less.", " Ask less."), ("", "")])
def test_advice_takes_the_place_of_the_default_remedy(remedy, ending):
    error = advised(budgets.too_large("it is long"), remedy)
    assert (str(error), error.remedy) == (f"Q1: {CAUSE}{ending}", remedy)


def test_advice_leaves_any_other_error_alone():
    error = advised(budgets.too_large("it is long", "Bet less."), "Ask less.")
    assert (str(error), error.remedy) == (f"Q1: {CAUSE} Bet less.", "Bet less.")
    error = advised(budgets.TooLargeError("Too many."), "Ask less.")
    assert (str(error), error.remedy) == ("Q1: Too many.", "")


@pytest.mark.parametrize("duplicate", [copy.copy, lambda error: pickle.loads(pickle.dumps(error))])
def test_a_copy_keeps_its_remedy_and_is_advised_alone(duplicate):
    error = budgets.too_large("it is long")
    assert str(advised(duplicate(error), "Ask less.")) == f"Q1: {CAUSE} Ask less."
    assert str(error) == f"{CAUSE} {budgets.SIMULATE}"
