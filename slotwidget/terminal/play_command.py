"""`slotwidget play`."""

from typing import Any

import click

from slotwidget.common.watched import state_of
from slotwidget.play.game import Game
from slotwidget.play.report import LEVELS, why_over
from slotwidget.terminal import dialogues
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors
from slotwidget.terminal.machines import MACHINES_HELP, chosen, machine_flags

_DIALOGUES = {
    "classic": dialogues.classic,
    "classic25": dialogues.classic,
    "sevens": dialogues.sevens,
}


@click.command(epilog=MACHINES_HELP)
@machine_flags
@click.option("--credit", "--chips", metavar="INTEGER", help="The opening balance.")
@click.option("--max-pulls", type=int, help="999 on the fruit machine, and otherwise no limit.")
@click.option("--seed", type=int, help="A positive seed repeats its spins. 0 chooses one.")
@click.option("--display", multiple=True, help=f"Any of {', '.join(LEVELS)}. [default: summary]")
def play(display: tuple[str, ...], **flags: Any) -> None:
    """Play a slot machine in the terminal."""
    with refusals_as_usage_errors():
        options, machine = chosen(flags | {"display": ",".join(display) if display else None})
    dialogue = dialogues.any_machine
    if isinstance(options.machine, str) and options.machine in _DIALOGUES:
        dialogue = _DIALOGUES[options.machine]
    terminal = Terminal()
    game: Game | None = None  # until the seed is known

    def farewell() -> None:
        if game:
            if game.over:
                terminal.say(f"Game over. {why_over(state_of(game))}")
            game.quit()
            if record := game.report(set(options.display) - {"reels"}):
                terminal.say(record)

    with terminal.conversation(farewell):
        seed = options.seed or None
        if dialogue is dialogues.classic and flags["seed"] is None:
            seed = dialogues.ask_for_seed(terminal)
        game = Game(machine, chips=options.opening_chips, seed=seed, max_pulls=options.pull_limit)
        if "reels" in options.display:
            terminal.say(game.report("reels"))
        dialogue(terminal, game)
