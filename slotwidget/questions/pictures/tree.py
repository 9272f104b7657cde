"""A tree with counts in its nodes and chances on its branches."""

import textwrap

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import rounded, written
from slotwidget.questions.pictures.focus import Cells, Focus, Group, Split, regrouped, share
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet

_MOST_LEAVES = 16
_NODE_HEIGHT, _LEAF_SPACING = 40, 52
_WIDEST_NODE, _WIDEST_TREE = 140, 660

Path = tuple[int, ...]  # from the root to a node: the branch that is taken at each level


def draw_tree(sheet: Sheet, focus: Focus) -> None:
    cells = focus.cells(focus.variables)
    tree = _Tree(sheet, _levels(focus, cells), cells)
    for depth, variable in enumerate(focus.variables, start=1):
        tree.draw_heading(depth, focus.heading(variable))
    tree.draw(())
    sheet.key(focus.key(cells))


def _levels(focus: Focus, cells: Cells) -> list[list[Group]]:
    """The branches at each level, merged so that the leaves are not too many."""
    levels, room = [], _MOST_LEAVES
    for depth, variable in enumerate(focus.variables):
        most = room // (len(focus.variables) - depth)
        levels.append(focus.groups(variable, (values[depth] for values in cells), most))
        room //= len(levels[-1])
    return levels


class _Tree:
    def __init__(self, sheet: Sheet, levels: list[list[Group]], cells: Cells) -> None:
        self.sheet, self.levels = sheet, levels
        self.leaves = regrouped(cells, levels)
        self.total = self._split(()).total
        self.node_width = min(sheet.width * 0.25, _WIDEST_NODE)
        self.root_width = min(self.node_width, LETTER * len(share(self.total, self.total)) + 22)
        nodes = self.root_width + self.node_width * len(levels)
        self.gap = (min(sheet.width, _WIDEST_TREE) - 2 - nodes) / len(levels)

    def draw_heading(self, depth: int, heading: str) -> None:
        room, right = self.node_width + self.gap, self._left(depth) + self.node_width
        lines = textwrap.wrap(heading, int(room / LETTER), max_lines=2, placeholder="…")
        for from_the_last, line in enumerate(reversed(lines)):
            self.sheet.text(line, right, LINE * (1.5 - 0.85 * from_the_last), room, "end soft")

    def draw(self, path: Path) -> float:
        """Draw a node and all that grows from it, and return the height of its middle."""
        if len(path) == len(self.levels):
            y = 2 * LINE + _LEAF_SPACING * sorted(self.leaves).index(path) + _NODE_HEIGHT / 2 + 4
        else:
            children = sorted({leaf[: len(path) + 1] for leaf in self._leaves_under(path)})
            heights = [self.draw(child) for child in children]
            y = (min(heights) + max(heights)) / 2
            for child, child_y in zip(children, heights, strict=True):
                self._draw_branch(child, y, child_y)
        self._draw_node(path, y)
        return y

    def _draw_branch(self, child: Path, from_y: float, to_y: float) -> None:
        parent, split = child[:-1], self._split(child)
        chance = ratio(split.total, self._split(parent).total)
        x = self._left(len(parent)) + self._width(parent)
        text = written(chance)
        if LETTER * len(text) >= self.gap - 8:
            text = rounded(chance, 2)
        look, ink = ("branch", "") if split.kept else ("branch out", "soft")
        text_y = (from_y + to_y) / 2 + (13 if to_y > from_y else -13)
        self.sheet.line(look, x, from_y, x + self.gap, to_y)
        self.sheet.text(text, x + self.gap / 2, text_y, self.gap + 9, ink)

    def _draw_node(self, path: Path, y: float) -> None:
        split, x, width = self._split(path), self._left(len(path)), self._width(path)
        is_a_leaf = len(path) == len(self.levels)
        look, ink = (split.look, split.ink) if is_a_leaf or not split.kept else ("margin", "")
        label = self.levels[len(path) - 1][path[-1]].label if path else "all"
        count = share(split.total, self.total)
        self.sheet.box(f"{look} node", x, y - _NODE_HEIGHT / 2, width, _NODE_HEIGHT)
        self.sheet.text(label, x + width / 2, y - 8, width, ink)
        self.sheet.text(count, x + width / 2, y + 9, width + LETTER, f"bold {ink}")

    def _leaves_under(self, path: Path) -> list[Path]:
        return [leaf for leaf in self.leaves if leaf[: len(path)] == path]

    def _split(self, path: Path) -> Split:
        return Split.sum(self.leaves[leaf] for leaf in self._leaves_under(path))

    def _width(self, path: Path) -> float:
        return self.node_width if path else self.root_width

    def _left(self, depth: int) -> float:
        if depth == 0:
            return 1
        return 1 + self.root_width + self.gap * depth + self.node_width * (depth - 1)
