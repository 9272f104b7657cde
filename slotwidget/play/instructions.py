"""A machine's rules in plain words, worked out from its description."""

from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted, listed
from slotwidget.machine.dice_words import nouns_of
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.free_spins import FreeSpins
from slotwidget.machine.machine import Machine, chooses_bet, is_free
from slotwidget.machine.phrases import amount, in_view


def some_reels(machine: Machine) -> str:
    """The number of reels that a follow-up may move, in words: 'one or two reels'."""
    most = len(machine.reels) - 1
    return {1: "one reel", 2: "one or two reels"}.get(most, f"up to {most} reels")


def how_to_play(machine: Machine) -> str:
    """A few sentences for the start of a game."""
    item, trial, _ = nouns_of(machine)
    if item != "reel":
        items = item if len(machine.reels) == 1 else plural(item)
        return f"{trial.capitalize()} the {items}, and see how often each side comes up."
    if is_free(machine):
        reels = "the reel" if len(machine.reels) == 1 else "the reels"
        return f"Pull to spin {reels}. Pulls are free."
    cost = amount(machine, machine.stake)
    if chooses_bet(machine):
        sentences = ["Choose a bet and pull."]
        if machine.stake > 1:
            sentences.append(f"Each unit costs {cost}.")
    else:
        sentences = [f"A pull costs {cost}."]
    if machine.ways:
        sentences.append("Match a symbol on neighbouring reels, from the left, on any rows.")
    elif len(machine.lines) == 1:
        sentences.append("The line wins the highest prize that it matches.")
    else:
        sentences.append(f"Each of the {len(machine.lines)} lines can win.")
    if terms := machine.free_spins:
        scatters = f"{min(terms.awards)}× {terms.scatter} {in_view(machine)}"
        sentences.append(f"{scatters} start the free spins.")
    if offered(machine):
        offers = []
        reels = some_reels(machine)
        for kind in offered(machine):
            offers.append(f"nudge {reels} down one place" if kind == "nudge" else f"respin {reels}")
            reels = "them"
        sentences.append(f"After a pull, pay once more to {listed(offers, 'or')}.")
    return " ".join(sentences)


def paytable_notes(machine: Machine) -> list[str]:
    """The notes that a player needs to read the pay table."""
    notes = []
    if chooses_bet(machine):
        notes.append("Prizes are multiplied by the bet.")
    if machine.max_bet:
        notes.append(f"The largest bet is {machine.max_bet:,}.")
    if machine.returns_stake:
        notes.append("A winner also keeps the stake.")
    if machine.wild and not is_free(machine):
        if machine.free_spins or any(rule.kind == "scatter" for rule in machine.rules):
            notes.append(f"{machine.wild} stands for any symbol but a scatter.")
        else:
            notes.append(f"{machine.wild} stands for any symbol.")
    for name, factor in machine.multipliers.items():
        notes.append(f"Each {name} on a line multiplies its prize by {factor}.")
    notes += [f"{name} is {listed(members, 'or')}." for name, members in machine.groups.items()]
    return notes


def feature_notes(machine: Machine) -> list[tuple[str, str]]:
    """A name and a line for each of ways to win, modern wilds and free spins that it has."""
    notes = []
    if machine.ways:
        name = f"{counted(machine.rows ** len(machine.reels), 'way')} to win"
        how = "once for every way to pick it on each reel of the run"
        notes.append((name, f"A symbol's longest run from the left pays {how}."))
    if machine.both_ways:
        notes.append(("Both ways", "Runs pay from the right too. One across every reel pays once."))
    if machine.expanding_wild:
        notes.append(
            ("Expanding wild", f"{machine.wild} covers its whole reel, once scatters are counted.")
        )
    if (factor := machine.wild_multiplier) > 1:
        when = f"if {machine.wild} stands in for another symbol"
        notes.append(
            (f"Wild ×{factor}", f"A line's prize is multiplied by {factor}, once, {when}.")
        )
    if terms := machine.free_spins:
        notes.append(("Free spins", _about_free_spins(terms, in_view(machine))))
    return notes


def all_notes(machine: Machine) -> list[str]:
    """The notes on the pay table and on the features, each as one line."""
    return paytable_notes(machine) + [f"{name}: {line}" for name, line in feature_notes(machine)]


def _about_free_spins(terms: FreeSpins, where: str) -> str:
    (least, spins), *higher = terms.awards.items()
    awards = "".join(f"; {seen}× give {more:,}" for seen, more in higher)
    extras = []
    if terms.multiplier > 1:
        extras.append(f"pay ×{terms.multiplier}")
    if terms.reels:
        extras.append("have their own reels")
    extras.append("can award more" if terms.retrigger else "cannot award more")
    return f"{least}× {terms.scatter} {where} give {spins:,}{awards}. They {listed(extras)}."
