from fractions import Fraction
from importlib.util import find_spec

import pytest

import slotwidget as sw
from tests import brute


@pytest.mark.parametrize("seed", range(40))
def test_best_play_agrees_with_trying_every_choice(seed):
    machine = brute.random_machine(seed, follow_ups=True)
    if seed % 8 == 0:  # weights whose products pass 64 bits
        heavy = [sw.Reel(r.strip, [w * 10**9 + 1 for w in r.weights]) for r in machine.reels]
        machine = machine.replace(reels=heavy)
    best, gain, spent = sw.best_play(machine), 0, 0
    for stops, chance in brute.windows(machine):
        worths = brute.worths(machine, stops) | {("pass", ()): 0}
        advice = best.advise(stops)
        assert {(choice.kind, choice.reels): choice.worth for choice in advice} == worths
        assert [choice.worth for choice in advice] == sorted(worths.values(), reverse=True)
        gain += chance * (machine.prize(stops) - machine.stake + advice[0].worth)
        spent += chance * machine.stake * (1 + (advice[0].kind != "pass"))
    assert (best.gain, best.rtp) == (gain, (gain + spent) / spent)
    if find_spec("pandas"):  # which Pyodide lacks
        assert best.to_frame().chance.sum() == 1


def test_a_follow_up_that_only_breaks_even_is_passed_by():
    machine = sw.Machine([["A"], ["A"]], "A A pays 1", nudge=True)
    assert sw.best_play(machine).advise([0, 0])[0].kind == "pass"
    assert sw.best_play(machine).follow_up_rate == 0


def test_with_no_follow_ups_skill_is_worth_nothing():
    best = sw.best_play(sw.classic())
    assert (best.rtp, best.gain) == (Fraction(215, 108), Fraction(107, 108))
    assert [choice.kind for choice in best.advise([0, 0, 0])] == ["pass"]


def test_too_many_windows_are_refused():
    with pytest.raises(sw.SlotError, match="33,554,432 windows.*simulate"):
        sw.best_play(brute.sample_machine("twenty-lines").replace(nudge=True))
