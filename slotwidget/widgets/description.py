"""What the browser is told about a machine. js/src/slot/protocol.ts gives the shape."""

from __future__ import annotations

from slotwidget.catalog.mysteries import Mystery
from slotwidget.catalog.presets import PRESETS, preset, preset_name
from slotwidget.machine.machine import Machine
from slotwidget.play.instructions import how_to_play, paytable_notes
from slotwidget.play.options import Options
from slotwidget.widgets import dialog
from slotwidget.widgets.bridge import Json, jsonable
from slotwidget.widgets.odds_tab import rule_chances, short_return
from slotwidget.widgets.simulate_tab import strategies, suggested_pulls

_STRIP_SAMPLE = 24  # enough symbols to blur past during a spin


def describe(machine: Machine, options: Options, own_machine: Machine | Mystery | None) -> Json:
    """The machine in play, the menu and the dialog's fields."""
    description: Json = jsonable(
        {
            "name": _title(options.mystery or machine),
            "isMystery": options.mystery is not None,
            "units": machine._units,
            "symbols": machine.symbols,
            "strips": [reel.strip[:_STRIP_SAMPLE] for reel in machine.reels],
            "rows": machine.rows,
            "lines": machine.lines,
            "followUps": machine._follow_ups,
            "asksBet": machine._chooses_bet,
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
            "fields": dialog.write_fields(options),
            "defaults": dialog.defaults(options),
        }
    )
    return description


def _title(machine: Machine | Mystery) -> str:
    return f"Mystery {machine.code}" if isinstance(machine, Mystery) else machine.name


def _menu(options: Options, own: Machine | Mystery | None) -> list[Json]:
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
