"""Everything about an option follows from its row in the table."""

import inspect

import pytest

import slotwidget as sw
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.machine.features import PLAIN
from slotwidget.play.options import DESIGN_OPTIONS, OPTIONS, PLAIN_OPTIONS, Options
from slotwidget.screens.slot import options_tab
from slotwidget.screens.slot.protocol import Fields


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_is_a_trait(name):
    trait = sw.SlotWidget.class_traits()[name]
    assert trait.help == OPTIONS[name].help
    assert trait.metadata.get("sync", False) == (name not in ("machine", "reels", "free_spins"))


def test_a_plain_option_is_a_keyword_of_a_machine():
    assert set(PLAIN_OPTIONS) <= set(inspect.signature(sw.Machine).parameters)


def test_every_modern_feature_is_part_of_the_design():
    assert set(PLAIN) <= set(DESIGN_OPTIONS)


@pytest.mark.parametrize("machine", ["fruit", "many_ways", "dice"])
def test_the_fields_are_those_of_the_protocol(machine):
    options = Options(machine)
    assert set(options_tab.write_fields(options)) == set(Fields.__annotations__)
    assert set(options_tab.defaults(options, options.base)) <= set(Fields.__annotations__)


@pytest.mark.parametrize("name", PRESETS)
def test_a_game_takes_a_built_in_machines_name(name):
    assert sw.Game(name, seed=1) == sw.Game(preset(name), seed=1)


def test_a_game_suggests_the_name_that_was_meant():
    with pytest.raises(sw.SlotError, match="Did you mean 'classic'"):
        sw.Game("clasic")
