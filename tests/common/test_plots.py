import warnings

import pytest

import slotwidget as sw
from slotwidget.common import fonts
from slotwidget.common.plots import add_legend, labelled_axes, name_ticks


def drawn(name):
    """A plot with the name in every place that can hold one."""
    ax = labelled_axes(None, name, name, name)
    ax.plot([0, 1], label=name)
    add_legend(ax)
    name_ticks(ax, [0], [name])
    with warnings.catch_warnings(action="error"):
        ax.figure.canvas.draw()
    texts = [ax.xaxis.label, *ax.get_legend().get_texts(), *ax.get_xticklabels()]
    return {ax.get_title("left"), *(text.get_text() for text in texts)}


@pytest.mark.parametrize("name", ["李明", "🍒", "❤️ 👨‍👩‍👧", "सीता", "\U000f0000", r"$\oops$"])
def test_any_name_is_drawn_without_a_warning(name, caplog):
    assert len(drawn(name)) == 1
    assert not caplog.records


def test_a_letter_is_taken_from_another_font():
    assert fonts.extra_families("ℊ")  # Matplotlib ships a font with it, but its usual one has none
    assert drawn("Zoë ℊ") == {"Zoë ℊ"}


def test_a_letter_that_no_font_has_is_spelt_out(monkeypatch):
    monkeypatch.setattr(fonts, "_family_with", lambda _: None)
    assert drawn("李明 🍒") == {"LiMing :cherries:"}
    assert sw.odds(sw.classic().replace(unit="🍬")).plot().get_xlabel() == ":candy: handed back"
