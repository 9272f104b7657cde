"""The description of a machine that a view is sent, with the menu and the dialog's fields."""

from slotwidget.catalog.mysteries import Mystery, advertised
from slotwidget.catalog.presets import PRESETS
from slotwidget.common.nouns import plural
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, chooses_bet, is_free
from slotwidget.machine.phrases import units
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.play.instructions import feature_notes, how_to_play, paytable_notes
from slotwidget.play.options import Options
from slotwidget.play.session import Design, Session, title_of
from slotwidget.screens.slot import options_tab
from slotwidget.screens.slot.odds_tab import rule_chances, short_return
from slotwidget.screens.slot.protocol import Description, MenuEntry, Wording
from slotwidget.screens.slot.reel_views import MARGIN
from slotwidget.screens.slot.showing import Showing
from slotwidget.screens.slot.simulate_tab import strategies, suggested_pulls
from slotwidget.screens.tally import verb_for

_STRIP_SAMPLE = 24  # enough symbols to blur past during a spin


def describe(session: Session, showing: Showing, revision: int) -> Description:
    """The machine in play, the menu and the dialog's fields."""
    machine, options = session.game.machine, session.options
    chances = rule_chances(machine) if showing.gives_answers else [None] * len(machine.rules)
    notes = paytable_notes(machine)
    if options.mystery:
        notes = ["As advertised.", *notes]
    shows_symbol_chances = is_free(machine) and showing.gives_answers
    return {
        "revision": revision,
        "name": session.title or machine.name,
        "isMystery": options.mystery is not None,
        "units": units(machine),
        "wording": _wording(machine),
        "offersPrizes": _offers_prizes(machine, showing),
        "symbols": machine.symbols,
        "strips": [reel.strip[:_STRIP_SAMPLE] for reel in machine.reels],
        "rows": machine.rows,
        "margin": MARGIN,
        "lines": machine.lines,
        "wild": machine.wild,
        "hasWays": machine.ways,
        "bothWays": machine.both_ways,
        "followUps": offered(machine),
        "asksBet": chooses_bet(machine),
        "rules": [
            {
                "kind": rule.kind,
                "count": rule.count,
                "terms": rule.terms,
                "pattern": rule.pattern,
                "pays": f"{rule.pays:,} flat" if rule.flat else f"{rule.pays:,}",
                "chance": chance,
            }
            for rule, chance in zip(machine.rules, chances, strict=True)
        ],
        "howToPlay": how_to_play(machine),
        "notes": notes,
        "features": feature_notes(machine),
        "menu": _menu(session, showing),
        "tabs": showing.tabs_for(machine),
        "givesAnswers": showing.gives_answers,
        "symbolChances": _symbol_chances(machine) if shows_symbol_chances else [],
        "strategies": strategies(machine),
        "suggestedPulls": str(suggested_pulls(machine, options.opening_chips)),
        "isFruit": options.is_fruit,
        "fields": options_tab.write_fields(options),
        "defaults": options_tab.defaults(options, machine),
    }


def _wording(machine: Machine) -> Wording:
    words = SlotMachine(machine).words
    return Wording(
        verb=verb_for(words),
        trial=words.trial,
        trials=plural(words.trial),
        item=words.item,
        items=plural(words.item),
    )


def _offers_prizes(machine: Machine, showing: Showing) -> bool:
    if showing.machines is None or not is_free(machine):
        return True
    return not all(is_free(advertised(each)) for each in showing.machines)


def _symbol_chances(machine: Machine) -> list[float]:
    """The number of each symbol that a pull is expected to put on the middle row."""
    expected = dict.fromkeys(machine.symbols, 0.0)
    for reel in machine.reels:
        total = sum(reel.weights)
        for symbol, weight in weights_by_symbol(reel).items():
            expected[symbol] += weight / total
    return list(expected.values())


def _menu(session: Session, showing: Showing) -> list[MenuEntry]:
    """The machines that the lesson lists, and then the player's own designs."""

    def entry(key: str, name: str, design: Design, current: bool) -> MenuEntry:
        if key in PRESETS:
            blurb = PRESETS[key].blurb
        elif design.options.mystery:
            blurb = f"{design.machine.name}, as advertised"
        else:
            blurb = "Your own design" if is_free(design.machine) else "Your own machine"
        rtp = short_return(design.machine) if showing.gives_answers else ""
        return MenuEntry(key=key, name=name, blurb=blurb, rtp=rtp, current=current)

    in_play = _unedited_machine(session.options)
    entries, listed = [], []
    for key, machine in showing.menu.items():
        options = Options(machine)
        listed.append(_unedited_machine(options))
        title = title_of(options, options.base)
        entries.append(entry(key, title, Design(options, options.base), listed[-1] == in_play))
    for title, design in session.designs.items():
        if _unedited_machine(design.options) not in listed:
            entries.append(entry(title, title, design, title == session.title))
    return entries


def _unedited_machine(options: Options) -> Machine | Mystery | None:
    """The machine or the mystery that the options choose, or None if they edit it."""
    if options.is_edited:
        return None
    return options.mystery or options.base
