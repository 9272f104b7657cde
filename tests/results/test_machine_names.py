from functools import partial

import pytest

import slotwidget as sw

CODE = "NJMSV-BHXJN"
CALLS = {
    "odds": sw.odds,
    "Odds": sw.Odds,
    "bankroll": partial(sw.bankroll, pulls=20),
    "simulate": partial(sw.simulate, pulls=20, players=10, seed=1),
    "best_play": sw.best_play,
    "BestPlay": sw.BestPlay,
    "tune": partial(sw.tune, rtp=1),
    "mystery": partial(sw.mystery, code=CODE),
    "Mystery": partial(sw.Mystery, code=CODE),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_built_in_machine_can_be_given_by_name(call):
    expected = call(sw.classic())._repr_html_()
    assert call("classic")._repr_html_() == expected
    assert call(" Classic ")._repr_html_() == expected
    with pytest.raises(sw.SlotError, match=r"Unknown machine 'clasic'\. Did you mean 'classic'\?"):
        call("clasic")
