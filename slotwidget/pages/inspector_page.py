"""An inspector's page. Each visitor with no code draws a practice mystery of their own."""

from typing import Any

from slotwidget.catalog.machine_keys import machine_from_keys, machine_to_keys
from slotwidget.classroom.inspection import Inspection
from slotwidget.pages.page import Page
from slotwidget.screens.inspector.inspector_screen import InspectorScreen


class InspectorPage(Page[InspectorScreen]):
    KIND = "inspector"

    @staticmethod
    def like(screen: InspectorScreen) -> "InspectorPage":
        """A page with the same machine and any teacher's code, and none of the pulls."""
        settings = {name: screen.read(name) for name in screen.OPTIONS}
        return InspectorPage({"machine": machine_to_keys(screen.advertised), "settings": settings})

    @property
    def title(self) -> str:
        return f"{self.screen.advertised.name}: fair or rigged?"

    def kept(self) -> dict[str, Any]:
        inspections = [*self.screen.set_aside.values(), self.screen.inspection]
        return {"inspections": [each.to_keys() for each in inspections]}

    def restore(self, kept: dict[str, Any]) -> None:
        for keys in kept["inspections"]:  # the last is the one in play
            self.screen.resume(Inspection.from_keys(keys))

    def _opened(self) -> InspectorScreen:
        return InspectorScreen(machine_from_keys(self.recipe["machine"]), self.recipe["settings"])
