from functools import partial

import numpy as np
import pandas as pd
import pytest

import slotwidget as sw

PLAN = ("chips", "pulls", "goal", "bet", "strategy")
CALLS = {
    partial(sw.bankroll, machine=sw.classic(), pulls=3): ("machine", *PLAN),
    partial(sw.simulate, sw.classic(), pulls=3): (*PLAN, "players", "seed", "progress"),
    partial(sw.tune, sw.classic(), rtp=1): ("rtp", "rule"),
    partial(sw.Game, sw.classic()): ("chips", "seed", "max_pulls", "allow_undo"),
    sw.bankroll(sw.classic(), pulls=3).bands: ("quantiles", "pulls"),
    sw.bankroll(sw.classic(), pulls=3).plot: ("kind",),
    sw.best_play(sw.fruit()).advise: ("stops",),
}


@pytest.mark.parametrize("bad", [np.array([10, 20]), pd.Series([10, 20]), pd.NA])
def test_an_array_in_place_of_a_value(bad):
    for call, names in CALLS.items():
        for name in names:
            with pytest.raises(sw.SlotError):
                call(**{name: bad})


@pytest.mark.parametrize("result", [sw.Bankroll, sw.Simulation])
@pytest.mark.parametrize(("more", "named"), [((), {}), ((10,), {}), ((), {"chips": 5, "pulls": 9})])
def test_a_result_says_which_function_makes_it(result, more, named):
    with pytest.raises(sw.SlotError, match=r"Call that.*sw\.(bankroll|simulate)\("):
        result(sw.classic(), *more, **named)
