"""What a view is told about a machine."""

from slotwidget.catalog.mysteries import Mystery
from slotwidget.catalog.presets import PRESETS, preset, preset_name
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, chooses_bet
from slotwidget.machine.phrases import units
from slotwidget.play.instructions import how_to_play, paytable_notes
from slotwidget.play.options import Options
from slotwidget.screens.slot import options_tab
from slotwidget.screens.slot.odds_tab import rule_chances, short_return
from slotwidget.screens.slot.protocol import Description, MenuEntry
from slotwidget.screens.slot.simulate_tab import strategies, suggested_pulls
from slotwidget.screens.slot.snapshot import MARGIN

_STRIP_SAMPLE = 24  # enough symbols to blur past during a spin


def describe(
    machine: Machine, options: Options, own_machine: Machine | Mystery | None
) -> Description:
    """The machine in play, the menu and the dialog's fields."""
    return {
        "name": _title(options.mystery or machine),
        "isMystery": options.mystery is not None,
        "units": units(machine),
        "symbols": machine.symbols,
        "strips": [reel.strip[:_STRIP_SAMPLE] for reel in machine.reels],
        "rows": machine.rows,
        "margin": MARGIN,
        "lines": machine.lines,
        "followUps": offered(machine),
        "asksBet": chooses_bet(machine),
        "rules": [
            {
                "kind": rule.kind,
                "count": rule.count,
                "terms": rule.terms,
                "pattern": rule.pattern,
                "pays": f"{rule.pays:,}{' flat' * rule.flat}",
                "chance": chance,
            }
            for rule, chance in zip(machine.rules, rule_chances(machine), strict=True)
        ],
        "howToPlay": how_to_play(machine),
        "notes": ["As advertised."] * bool(options.mystery) + paytable_notes(machine),
        "menu": _menu(options, own_machine),
        "strategies": strategies(machine),
        "suggestedPulls": str(suggested_pulls(machine, options.opening_chips)),
        "isFruit": options.is_fruit,
        "fields": options_tab.write_fields(options),
        "defaults": options_tab.defaults(options),
    }


def _title(machine: Machine | Mystery) -> str:
    return f"Mystery {machine.code}" if isinstance(machine, Mystery) else machine.name


def _menu(options: Options, own: Machine | Mystery | None) -> list[MenuEntry]:
    entries: list[tuple[str | None, Machine | Mystery, str]] = [
        (name, preset(name), entry.blurb) for name, entry in PRESETS.items()
    ]
    if isinstance(own, Mystery):
        entries.append((None, own, f"{own.machine.name}, as advertised"))
    elif own and not preset_name(own):
        entries.append((None, own, "Your own machine"))
    return [
        {
            "key": key,
            "name": _title(each),
            "blurb": blurb,
            "rtp": short_return(each.machine if isinstance(each, Mystery) else each),
            "current": each == (options.mystery or options.base),
        }
        for key, each, blurb in entries
    ]
