"""Every name that a user chooses stays text, in everything that can be shown."""

import math
import re

import pytest

import slotwidget as sw

# Matplotlib raises on drawing this as a formula, and MathJax would look for the pair of dollars.
MARKUP = r"<u>$\oops$"
MACHINE = sw.fruit([MARKUP, "Bell", "Plum"]).replace(name=MARKUP, unit=MARKUP)


def played(machine):
    game = sw.Game(machine, seed=1)
    game.play(20)
    return game


def puzzle(machine):
    return sw.mystery(machine, sw.answer_key(machine, [MARKUP], "key")["code"][0])


PLOTTED = {
    "game": (played, [None]),
    "odds": (sw.odds, [None]),
    "best play": (sw.best_play, [None]),
    "bankroll": (lambda m: sw.bankroll(m, pulls=20), ["bands", "final"]),
    "simulation": (lambda m: sw.simulate(m, pulls=20, players=9), ["paths", "return", "final"]),
    "endless chips": (lambda m: sw.simulate(m, pulls=9, chips=math.inf), ["paths", "final"]),
    "fit": (lambda m: sw.goodness_of_fit(played(m)), [None]),
    "pool": (lambda m: sw.pool_games({m.name: played(m)}), [None]),
}
TABLED = {name: make for name, (make, _) in PLOTTED.items()} | {
    "machine": lambda m: m,
    "move": lambda m: played(m).pull(),
    "mystery": puzzle,
}


def assert_no_markup(html):
    assert "&lt;u&gt;" in html
    assert "<u>" not in html
    assert not re.search(r"\$[^<]*\$", html)


@pytest.mark.parametrize("make", TABLED.values(), ids=TABLED)
def test_in_a_table(make):
    assert_no_markup(make(MACHINE)._repr_html_())


def test_in_the_still_of_a_widget():
    shown, _ = sw.SlotWidget(MACHINE)._repr_mimebundle_()
    assert_no_markup(shown["text/html"])


@pytest.mark.parametrize(("make", "kinds"), PLOTTED.values(), ids=PLOTTED)
def test_in_a_plot_which_uses_the_machines_own_unit(make, kinds):
    from matplotlib.text import Text

    for kind in kinds:
        figure = make(MACHINE).plot(**{"kind": kind} if kind else {}).figure
        figure.canvas.draw()
        words = " ".join(text.get_text() for text in figure.findobj(Text))
        assert MARKUP in words
        assert "chip" not in words.lower()


@pytest.mark.parametrize("make", TABLED.values(), ids=TABLED)
def test_a_table_about_the_spinner_does_not_speak_of_chips(make):
    assert "chip" not in make(sw.spinner())._repr_html_().lower()
