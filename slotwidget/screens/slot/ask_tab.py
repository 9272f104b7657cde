"""The slot machine's side of the Ask tab: questions to begin with, and pulls for the tally."""

from slotwidget.common.nouns import plural
from slotwidget.common.watched import state_of
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.machine.machine import Machine, is_free
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.play.game import Game
from slotwidget.questions.vocabulary import spelling
from slotwidget.questions.words import number_of


def example_questions(machine: Machine) -> list[str]:
    symbol, reels = spelling(_notable_symbol(machine)), len(machine.reels)
    item = SlotMachine(machine).words.item
    first, items = f"{item} 1 is {symbol}", plural(item)
    if reels > 1:
        about_reels = [f"P({first} or {item} 2 is {symbol})", f"count({symbol})"]
    else:
        about_reels = [f"P({first})"]
    if not is_free(machine):
        questions = ["P(win)", f"P(win | {first})", f"P({first} | win)", *about_reels]
        if machine.free_spins:
            questions.append("P(free_spins > 0)")
        return [*questions, "E(prize)", "P(total(win, 10) >= 3)", "E(wait(win))"]
    numbers = [number for each in machine.symbols if (number := number_of(each)) is not None]
    if len(numbers) == len(machine.symbols):
        usual_sum = round(sum(numbers) * reels / len(numbers))
        high = f"sum({items}) >= {usual_sum + reels - 1}"
        about_sums = [f"P({high})", f"P({high} | {first})"]
        about_all = [f"sum({items})", f"E(max({items}))"]
        return [*about_sums, *about_reels, *about_all, f"E(wait({first}))"]
    questions = [*about_reels, f"P(total({first}, 10) >= 7)", f"E(wait({first}))"]
    if reels > 1:
        questions.insert(0, f"P(count({symbol}) = {reels} | count({symbol}) >= 1)")
    return questions


def pull_more(game: Game, pulls: int, lifts_limit: bool) -> None:
    """Pull for a tally, which needs more pulls than the chips or the usual limit would allow."""
    state, wanted = state_of(game), game.pulls + pulls
    if game.max_pulls and wanted > game.max_pulls:
        if lifts_limit:
            game.max_pulls = None
        else:
            wanted = game.max_pulls
    if wanted <= game.pulls or state.has_quit:
        state.check_allowed("pull")
    game.play(wanted - game.pulls)
    if short := wanted - game.pulls:
        game.add_chips(short * game.machine.stake)
        game.play(short)


def _notable_symbol(machine: Machine) -> str:
    """A symbol that reel 1 can stop at: one of the best paid, or else the highest number."""
    possible = [name for name, weight in weights_by_symbol(machine.reels[0]).items() if weight]
    for rule in sorted(machine.rules, key=lambda rule: -rule.pays):
        for name in rule.terms[0] if rule.terms else ():
            if name in possible and name != machine.wild:
                return name
    return max(possible, key=lambda name: number_of(name) or 0)
