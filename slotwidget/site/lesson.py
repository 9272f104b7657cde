"""A notebook as a site holds it."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

WIDGETS = "application/vnd.slotwidget.widgets+json"  # the output in which widgets are described

Exhibit: TypeAlias = dict[str, Any]  # a live widget, as `exhibit_of` gives it
Block: TypeAlias = str | Exhibit  # HTML, or a widget


@dataclass
class Lesson:
    """A page's contents. A practice sheet, the machine and the Ask page are one widget each."""

    file: str  # the page's own name, with .html
    title: str
    blocks: list[Block]
    heading: str = ""  # the title as the notebook's own <h1>, which may hold maths
    summary: str = ""
    part: str = ""  # the heading that it is listed under
    practice: "Lesson | None" = None
    notes: list[str] = field(default_factory=list)  # on what the page could not carry

    @property
    def exhibits(self) -> list[Exhibit]:
        return [block for block in self.blocks if isinstance(block, dict)]

    @property
    def is_one_widget(self) -> bool:
        return len(self.blocks) == len(self.exhibits) == 1

    @property
    def exercise_keys(self) -> list[str]:
        """The names under which a browser keeps each exercise. A prediction is never wrong."""
        tasks = (each["still"]["_snapshot"] for each in self.exhibits if each["kind"] == "exercise")
        return [task["key"] for task in tasks if not task["isPrediction"]]
