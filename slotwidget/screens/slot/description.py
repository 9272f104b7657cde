"""What a view is told about a machine."""

from slotwidget.catalog.presets import PRESETS
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, chooses_bet, is_free
from slotwidget.machine.phrases import units
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.play.instructions import feature_notes, how_to_play, paytable_notes
from slotwidget.play.options import Options
from slotwidget.play.session import Session, title_of
from slotwidget.screens.slot import options_tab
from slotwidget.screens.slot.odds_tab import rule_chances, short_return
from slotwidget.screens.slot.protocol import Description, MenuEntry
from slotwidget.screens.slot.reel_views import MARGIN
from slotwidget.screens.slot.showing import Showing
from slotwidget.screens.slot.simulate_tab import strategies, suggested_pulls

_STRIP_SAMPLE = 24  # enough symbols to blur past during a spin


def describe(session: Session, showing: Showing, revision: int) -> Description:
    """The machine in play, the menu and the dialog's fields."""
    machine, options = session.game.machine, session.options
    chances = rule_chances(machine) if showing.gives_answers else [None] * len(machine.rules)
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
        "wild": machine.wild,
        "bothWays": machine.both_ways,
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
            for rule, chance in zip(machine.rules, chances, strict=True)
        ],
        "howToPlay": how_to_play(machine),
        "notes": ["As advertised."] * bool(options.mystery) + paytable_notes(machine),
        "features": feature_notes(machine),
        "menu": _menu(session, showing),
        "tabs": showing.tabs_for(machine),
        "givesAnswers": showing.gives_answers,
        "symbolChances": _symbol_chances(machine)
        if is_free(machine) and showing.gives_answers
        else [],
        "strategies": strategies(machine),
        "suggestedPulls": str(suggested_pulls(machine, options.opening_chips)),
        "isFruit": options.is_fruit,
        "fields": options_tab.write_fields(options),
        "defaults": options_tab.defaults(options, machine),
    }


def _symbol_chances(machine: Machine) -> list[float]:
    reels = [(weights_by_symbol(reel), sum(reel.weights)) for reel in machine.reels]
    return [sum(each.get(name, 0) / total for each, total in reels) for name in machine.symbols]


def _menu(session: Session, showing: Showing) -> list[MenuEntry]:
    def entry(key: str, name: str, options: Options, machine: Machine, current: bool) -> MenuEntry:
        blurb = f"{machine.name}, as advertised" if options.mystery else "Your own machine"
        rtp = short_return(machine) if showing.gives_answers else ""
        blurb = PRESETS[key].blurb if key in PRESETS else blurb
        return MenuEntry(key=key, name=name, blurb=blurb, rtp=rtp, current=current)

    def identity(options: Options) -> object:
        return None if options.is_edited else options.mystery or options.base

    listed = {key: Options(each) for key, each in showing.menu.items()}
    entries = [
        entry(
            key,
            title_of(each, each.base),
            each,
            each.base,
            identity(each) == identity(session.options),
        )
        for key, each in listed.items()
    ]
    return entries + [
        entry(title, title, *design, title == session.title)
        for title, design in session.designs.items()
        if identity(design.options) not in map(identity, listed.values())
    ]
