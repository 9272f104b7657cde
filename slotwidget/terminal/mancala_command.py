"""`slotwidget mancala`."""

from collections.abc import Iterable

import click

from slotwidget.common.watched import state_of
from slotwidget.mancala.board import HOLES, Board
from slotwidget.mancala.how_to_play import how_to_play
from slotwidget.mancala.mancala_game import COMPUTER_STORE, HUMAN_STORE, Mancala
from slotwidget.mancala.opponents import LEVELS
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors


@click.command()
@click.option(
    "-b",
    "--board",
    help="14 digits, or numbers with commas: your A to F, store, their F to A, store.",
)
@click.option("--level", type=click.Choice(list(LEVELS), case_sensitive=False), default="easy")
@click.option("--empty-capture", is_flag=True, help="Bank a last seed even with nothing opposite.")
@click.option("--sow-both-stores", is_flag=True, help="Do not skip the other player's store.")
def mancala(board: str | None, level: str, empty_capture: bool, sow_both_stores: bool) -> None:
    """Play Mancala against the computer."""
    with refusals_as_usage_errors():
        game = Mancala(
            board, level=level, empty_capture=empty_capture, sow_both_stores=sow_both_stores
        )
    terminal = Terminal()

    def farewell() -> None:
        human, computer = game.scores
        terminal.say(f"You {human}, the computer {computer}. ", (game.result or "Goodbye.", "bold"))

    with terminal.conversation(farewell):
        if not game.over:
            terminal.explain(" ".join(how_to_play(state_of(game).rules)))
        _draw(terminal, game.board)
        while not game.over:
            if state_of(game).now.starts_a_turn:
                prompt = f"Turn {game.turn}. Your move (A-F, u to undo, x to exit):"
            else:
                prompt = f"Turn {game.turn}. Your extra move (A-F):"
            terminal.ask(prompt, lambda answer: _act(terminal, game, answer))


def _act(terminal: Terminal, game: Mancala, answer: str) -> None:
    if answer.casefold() in ("x", "exit"):
        game.quit()
    elif answer.casefold() in ("u", "undo"):
        game.undo()
        terminal.say(f"Back to turn {game.turn}.")
        _draw(terminal, game.board)
    else:
        for sowing in game.move(answer):
            terminal.say((str(sowing), "cyan" if sowing.player == "computer" else "green"))
            _draw(terminal, sowing.board)


def _draw(terminal: Terminal, board: Board) -> None:
    def row(cells: Iterable[object]) -> str:
        return "".join(f"{cell:>4}" for cell in cells) + "   "

    letters = " " * 7 + row(HOLES).rstrip()
    edge = "  +" + "-" * 35 + "+"
    computers_holes = row(board[COMPUTER_STORE - 1 : HUMAN_STORE : -1])
    your_holes = row(board[:HUMAN_STORE])
    terminal.say()
    terminal.say((letters, "dim"))
    terminal.say(edge)
    terminal.say(f"  |    {computers_holes}    | computer")
    terminal.say("  |", (f"{board[COMPUTER_STORE]:>3}{board[HUMAN_STORE]:>30}  ", "bold"), "|")
    terminal.say(f"  |    {your_holes}    | you")
    terminal.say(edge)
    terminal.say((letters, "dim"))
    terminal.say()
