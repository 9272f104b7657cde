"""The Coach: what each move is worth, and what the last choice cost."""

from fractions import Fraction

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import decimal
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, chooses_bet
from slotwidget.machine.phrases import signed_amount
from slotwidget.play.state import GameState
from slotwidget.results.best_play import Choice, best_play
from slotwidget.results.odds import odds
from slotwidget.screens.slot.protocol import Coaching, Worth


def coaching(game: GameState, bet: int) -> Coaching:
    """Advice on the game as it stands, for a next pull at this bet. Worths are after the cost."""
    machine, now = game.machine, game.now
    try:
        pull = odds(machine).gain * bet
        at_bet = f" at a bet of {bet:,}" if bet > 1 or chooses_bet(machine) else ""
        advice = f"A pull{at_bet} is worth {signed_amount(machine, pull)} on average."
        choices: list[Choice] = []
        if game.can_follow_up:
            choices = best_play(machine).advise(now.stops)
            advice = _recommendation(machine, choices[0], now.bet)
        review = _review(game)
    except TooLargeError:
        advice, review, choices = "This machine is too large to work out exactly.", "", []
    if game.mystery:
        advice = f"As advertised: {advice[0].lower()}{advice[1:]}"
    every = [
        Worth(kind=each.kind, reels=each.reels, worth=_signed(each.worth * now.bet))
        for each in choices
    ]
    worths = [each for each in every if each["kind"] != "pass"]
    return Coaching(advice=advice, review=review, worths=worths, best=every[0] if every else None)


def _signed(worth: Fraction) -> str:
    return decimal(worth, 2 if abs(worth) >= 0.005 else 6, signed=True)


def _recommendation(machine: Machine, best: Choice, bet: int) -> str:
    if best.kind == "pass":
        return "No follow-up is worth its cost here."
    worth = signed_amount(machine, best.worth * bet)
    return f"{best}: a sure {worth}." if best.kind == "nudge" else f"{best}: {worth} on average."


def _review(game: GameState) -> str:
    """A verdict on the last move, by what was known before it and not by how it turned out."""
    machine, now, before = game.machine, game.now, game.before
    if not (now.is_spin and before and offered(machine)):
        return ""
    if not before.follow_up_open or before.chips < machine.stake * before.bet:
        return ""
    choices = best_play(machine).advise(before.stops)
    best = choices[0]
    made = ("pass", ()) if now.action == "pull" else (now.action, now.reels)
    worth = next(each.worth for each in choices if (each.kind, each.reels) == made)
    if worth == best.worth:
        return "Your last choice was the best."
    cost = signed_amount(machine, (best.worth - worth) * before.bet).lstrip("+")
    return f"Your last choice cost {cost}; best was {str(best).lower()}."
