"""What a view is told about a machine."""

from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import chooses_bet
from slotwidget.machine.phrases import units
from slotwidget.play.instructions import how_to_play, paytable_notes
from slotwidget.play.session import Session
from slotwidget.screens.slot import options_tab
from slotwidget.screens.slot.odds_tab import rule_chances, short_return
from slotwidget.screens.slot.protocol import Description, MenuEntry
from slotwidget.screens.slot.simulate_tab import strategies, suggested_pulls
from slotwidget.screens.slot.snapshot import MARGIN

_STRIP_SAMPLE = 24  # enough symbols to blur past during a spin


def describe(session: Session, revision: int) -> Description:
    """The machine in play, the menu and the dialog's fields."""
    machine, options = session.game.machine, session.options
    return {
        "revision": revision,
        "name": session.title or machine.name,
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
        "menu": _menu(session),
        "strategies": strategies(machine),
        "suggestedPulls": str(suggested_pulls(machine, options.opening_chips)),
        "isFruit": options.is_fruit,
        "fields": options_tab.write_fields(options),
        "defaults": options_tab.defaults(options, machine),
    }


def _menu(session: Session) -> list[MenuEntry]:
    built_in = [
        MenuEntry(
            key=key,
            name=preset(key).name,
            blurb=entry.blurb,
            rtp=short_return(preset(key)),
            current=not session.title and preset(key) == session.options.base,
        )
        for key, entry in PRESETS.items()
    ]
    own = [
        MenuEntry(
            key=title,
            name=title,
            blurb=f"{machine.name}, as advertised" if options.mystery else "Your own machine",
            rtp=short_return(machine),
            current=title == session.title,
        )
        for title, (options, machine) in session.designs.items()
    ]
    return built_in + own
