"""A tree with counts in its nodes and chances on its branches."""

import textwrap

from slotwidget.common.formatting import rounded, written
from slotwidget.questions.pictures.focus import Focus, added, look_of, regrouped, share
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet
from slotwidget.questions.space import ratio

_MOST_LEAVES = 16
_NODE, _STEP = 40, 52


def draw_tree(sheet: Sheet, focus: Focus) -> None:
    cells, groups, room = focus.cells(focus.variables), [], _MOST_LEAVES
    for at, variable in enumerate(focus.variables):
        groups.append(
            focus.groups(variable, (key[at] for key in cells), room // (len(focus.variables) - at))
        )
        room //= len(groups[-1])
    leaves = dict(sorted(regrouped(cells, groups).items()))
    total, width = sum(added(leaves.values())), min(sheet.width * 0.25, 140)
    root = min(width, LETTER * len(share(total, total)) + 22)
    gap = (min(sheet.width, 660) - 2 - root - width * len(groups)) / len(groups)

    def left_of(depth: int) -> float:
        return 1 + (root + gap * depth + width * (depth - 1) if depth else 0)

    def grow(*path: int) -> float:
        """Draw a node and all that comes from it, and return the height of its middle."""
        below = {key: parts for key, parts in leaves.items() if key[: len(path)] == path}
        parts, x, w = added(below.values()), left_of(len(path)), width if path else root
        if len(path) == len(groups):
            y = 2 * LINE + _STEP * list(leaves).index(path) + _NODE / 2 + 4
        else:
            ends = {at: grow(*path, at) for at in dict.fromkeys(key[len(path)] for key in below)}
            y = (min(ends.values()) + max(ends.values())) / 2
            for at, end in ends.items():
                own = added(each for key, each in below.items() if key[len(path)] == at)
                chance, faded = ratio(sum(own), sum(parts)), "" if own[0] or own[1] else "out"
                sheet.line(f"branch {faded}", x + w, y, x + w + gap, end)
                text = (
                    written(chance)
                    if LETTER * len(written(chance)) < gap - 8
                    else rounded(chance, 2)
                )
                sheet.text(
                    text,
                    x + w + gap / 2,
                    (y + end) / 2 + (13 if end > y else -13),
                    gap + 9,
                    "soft" if faded else "",
                )
        look = (
            look_of(parts) if len(path) == len(groups) or not (parts[0] or parts[1]) else "margin"
        )
        ink = "soft" if "out" in look else "dark" * (look == "hit")
        sheet.box(f"{look} node", x, y - _NODE / 2, w, _NODE)
        sheet.text(
            groups[len(path) - 1][path[-1]].label if path else "all", x + w / 2, y - 8, w, ink
        )
        sheet.text(share(sum(parts), total), x + w / 2, y + 9, w + LETTER, f"bold {ink}")
        return y

    for depth, variable in enumerate(focus.variables, start=1):
        lines = textwrap.wrap(
            focus.heading(variable), int((width + gap) / LETTER), max_lines=2, placeholder="…"
        )
        for at, line in enumerate(reversed(lines)):
            sheet.text(
                line, left_of(depth) + width, LINE * (1.5 - 0.85 * at), width + gap, "end soft"
            )
    grow()
    sheet.key(focus.key(cells))
