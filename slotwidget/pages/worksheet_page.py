"""A worksheet's page. Its recipe is the students' copy, so it can give away no more than that."""

from typing import Any

from slotwidget.classroom.worksheets.worksheet import titled
from slotwidget.classroom.worksheets.worksheet_file import worksheet_from_toml
from slotwidget.pages.page import Page
from slotwidget.pages.slot_page import kept_game, restore_game, without_seed
from slotwidget.screens.worksheet_screen import WorksheetScreen


class WorksheetPage(Page[WorksheetScreen]):
    KIND = "worksheet"

    @property
    def title(self) -> str:
        return titled(self.screen.sheet, self.screen.attempt)

    def still(self) -> dict[str, Any]:
        return without_seed(self.screen)

    def kept(self) -> dict[str, Any]:
        own = {"student": self.screen.read("student"), "playing": self.screen.playing}
        return kept_game(self.screen.machine) | own

    def restore(self, kept: dict[str, Any]) -> None:
        self.screen.configure({"student": kept["student"]})
        if kept.get("playing") is not None:
            self.screen.on_play(kept["playing"])
        restore_game(self.screen.machine, kept)

    def _opened(self) -> WorksheetScreen:
        sheet, settings = worksheet_from_toml(self.recipe["sheet"]), dict(self.recipe["settings"])
        attempt = settings.pop("attempt", 1)
        return WorksheetScreen(sheet, settings, attempt)
