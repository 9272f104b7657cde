"""A tree with counts in its nodes and chances on its branches."""

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import rounded
from slotwidget.questions.pictures.focus import Cells, Focus, Group, Split, regrouped
from slotwidget.questions.pictures.lettering import LINE, least_width_of, width_of, wrapped
from slotwidget.questions.pictures.shapes import Sheet

MOST_LEAVES = 16
_WIDEST_NODE, _WIDEST_TREE = 140, 660
_PADDING = 10
_NARROWEST_FORK = 14  # where a node's branches slope apart

Path = tuple[int, ...]  # from the root to a node: the branch that is taken at each level


def draw_tree(sheet: Sheet, focus: Focus) -> None:
    cells = focus.cells(focus.tree_variables, keeps_all=bool(focus.event))
    if focus.measure.given and not focus.event:
        sheet.caption(f"Given that {focus.clause(focus.measure.given)}")
    headings = [focus.heading(variable) for variable in focus.tree_variables]
    _Tree(sheet, focus, headings, _levels(focus, cells), cells).draw()
    sheet.key(focus.key(cells))


def _levels(focus: Focus, cells: Cells) -> list[list[Group]]:
    """The branches at each level, merged so that the leaves are not too many."""
    levels, room = [], MOST_LEAVES
    for depth, variable in enumerate(focus.tree_variables):
        most = max(room // (len(focus.tree_variables) - depth), 2)
        levels.append(focus.groups(variable, (values[depth] for values in cells), most))
        room //= len(levels[-1])
    return levels


class _Tree:
    """Each level is a fork, then a flat run under the branch's chance, and then the node."""

    def __init__(
        self,
        sheet: Sheet,
        focus: Focus,
        headings: list[str],
        levels: list[list[Group]],
        cells: Cells,
    ) -> None:
        self.sheet, self.focus, self.headings, self.levels = sheet, focus, headings, levels
        self.leaves = regrouped(cells, levels)
        self.total = self._split(()).total
        self.paths = {leaf[:depth] for leaf in self.leaves for depth in range(len(levels) + 1)}
        self.widths = [self._least_width(depth) for depth in range(len(levels) + 1)]
        self._write_chances(exactly=True)
        if self._spare() < 0:
            self._write_chances(exactly=False)
        for depth in range(1, len(levels) + 1):  # the nodes take half of the room that is spare
            extra = min(self._spare() / 2 / len(levels), _WIDEST_NODE - self.widths[depth])
            self.widths[depth] += max(extra, 0)
        self.fork = _NARROWEST_FORK + max(self._spare(), 0) / len(levels)

    def draw(self) -> None:
        top = self.sheet.height
        for depth, heading in enumerate(self.headings, start=1):
            room = self._right(depth) - self._right(depth - 1) - _PADDING
            self.sheet.lines(wrapped(heading, room), self._right(depth), top, "end soft")
        spacing = max(map(self._height, self.paths)) + 12
        top = self.sheet.height
        places = {leaf: top + spacing * (at + 0.5) for at, leaf in enumerate(sorted(self.leaves))}
        self._draw_from((), places)

    def _draw_from(self, path: Path, leaf_places: dict[Path, float]) -> float:
        """Draw a node and all that grows from it, and return the height of its middle."""
        if path in leaf_places:
            y = leaf_places[path]
        else:
            children = sorted(each for each in self.paths if each and each[:-1] == path)
            heights = [self._draw_from(child, leaf_places) for child in children]
            y = (min(heights) + max(heights)) / 2
            for child, child_y in zip(children, heights, strict=True):
                self._draw_branch(child, y, child_y)
        self._draw_node(path, y)
        return y

    def _draw_branch(self, child: Path, from_y: float, to_y: float) -> None:
        look, ink = ("branch", "") if self._split(child).kept else ("branch out", "soft")
        start, run = self._right(len(child) - 1), self.runs[len(child) - 1]
        bend = start + self.fork
        self.sheet.line(look, start, from_y, bend, to_y)
        self.sheet.line(look, bend, to_y, bend + run, to_y)
        self.sheet.text(self.chances[child], bend + run / 2, to_y - 10, ink)

    def _draw_node(self, path: Path, y: float) -> None:
        split, width, height = self._split(path), self.widths[len(path)], self._height(path)
        x, top = self._right(len(path)) - width, y - height / 2
        if path in self.leaves:
            ink = split.ink
            split.paint(self.sheet, x, top, width, height, "node")
        else:
            ink = "" if split.kept else "soft"
        self.sheet.box("outline node", x, top, width, height)
        self.sheet.lines(self._label_lines(path), x + width / 2, top + 4, ink)
        count = self.focus.share(split.total, self.total)
        self.sheet.text(count, x + width / 2, top + height - 4 - LINE / 2, f"bold {ink}")

    def _write_chances(self, exactly: bool) -> None:
        """Set the chance on the branch to each node, and the room for them at each level."""
        self.chances: dict[Path, str] = {}
        self.runs = [0.0] * len(self.levels)
        for path in self.paths - {()}:
            chance = ratio(self._split(path).total, self._split(path[:-1]).total)
            text = self.focus.chance(chance)
            if not exactly and "%" not in text:
                text = min(text, rounded(chance, 3), key=len)
            self.chances[path] = text
            self.runs[len(path) - 1] = max(self.runs[len(path) - 1], width_of(text) + 6)

    def _least_width(self, depth: int) -> float:
        widths = [least_width_of(self.headings[depth - 1]) - _NARROWEST_FORK] if depth else []
        for path in self.paths:
            if len(path) == depth:
                widths.append(
                    width_of(self.focus.share(self._split(path).total, self.total), "bold")
                )
                widths.append(least_width_of(self._label(path)))
        return max(widths) + _PADDING

    def _spare(self) -> float:
        needed = sum(self.widths) + sum(self.runs) + _NARROWEST_FORK * len(self.levels)
        return min(self.sheet.room, _WIDEST_TREE) - 2 - needed

    def _right(self, depth: int) -> float:
        """The right edge of the nodes at a depth."""
        return 1 + sum(self.widths[: depth + 1]) + sum(self.runs[:depth]) + self.fork * depth

    def _height(self, path: Path) -> float:
        return LINE * (len(self._label_lines(path)) + 1) + 8

    def _label(self, path: Path) -> str:
        return self.levels[len(path) - 1][path[-1]].label if path else "all"

    def _label_lines(self, path: Path) -> list[str]:
        return wrapped(self._label(path), self.widths[len(path)] - _PADDING)

    def _split(self, path: Path) -> Split:
        return Split.sum(split for leaf, split in self.leaves.items() if leaf[: len(path)] == path)
