"""The rules of Mancala in plain words."""

from slotwidget.mancala.board import Rules


def how_to_play(rules: Rules) -> list[str]:
    """The rules of one variant, a sentence or two at a time."""
    skipping = "both stores included" if rules.sow_both_stores else "skipping the computer's store"
    if rules.empty_capture:
        opposite = "with any seeds opposite"
    else:
        opposite = "if there are seeds opposite, and so are they"
    return [
        "You have the bottom row and the store on the right.",
        f"Choose a hole, and its seeds are sown one by one, anticlockwise, {skipping}.",
        "A last seed in your store earns another move.",
        f"A last seed in an empty hole of yours is banked {opposite}.",
        "When either row is empty, each side banks what it has left. More seeds wins.",
    ]
