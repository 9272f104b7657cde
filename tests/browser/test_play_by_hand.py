"""Playing with a finger, on a small screen, and in the system's own colours."""

import json
from pathlib import Path

from playwright.sync_api import expect

import slotwidget as sw
from tests.browser.controls import button, chips, expect_pulls, press

TOUR = Path(__file__).parents[2] / "notebooks/00-tour.ipynb"
FREE_SPINS = 244  # a seed whose first pull of many_ways brings them
LINES = """part => {
    const range = new Range();
    range.selectNodeContents(part);
    return new Set([...range.getClientRects()].map(box => Math.round(box.bottom))).size;
}"""
PAUSE_AT_ONCE = """moves => new MutationObserver((_, watcher) => {
    const pause = [...moves.children].find(each => each.textContent === "Pause");
    if (pause.hidden) return;
    watcher.disconnect();
    pause.click();
}).observe(moves, {subtree: true, attributeFilter: ["hidden"]})"""


def style(part, name, pseudo=None):
    script = "(part, [name, pseudo]) => getComputedStyle(part, pseudo)[name]"
    return part.first.evaluate(script, [name, pseudo])


def test_free_spins_step_by_step_on_a_phone(open_lab, page, serious_faults):
    machine = "sw.many_ways().replace(asks_bet=True, name='Lucky diamonds')"
    notebook, w = open_lab(f"w = sw.SlotWidget({machine}, seed={FREE_SPINS}, chips=10**11); w")
    move = sw.Game(sw.many_ways(), seed=FREE_SPINS).pull()
    page.set_viewport_size({"width": 390, "height": 900})
    assert w.locator(".title span").evaluate(LINES) <= 2
    assert chips(w).evaluate(LINES) == 1

    w.locator(".moves").evaluate(PAUSE_AT_ONCE)
    w.get_by_label("Bet", exact=True).fill("12")
    press(w, "Pull")
    expect(button(w, "Resume")).to_be_visible()
    w.locator(".window").dispatch_event("pointerdown")  # as a swipe begins
    w.locator(".window").click()
    expect(w.locator(".meter dd").first).to_have_text("8")
    press(w, "Next")
    expect(w.locator(".message")).to_contain_text("25 × 4 ways × 2 (5 Grape) × a bet of 12 = 2,400")
    expect(w.locator(".meter dd")).to_have_text(["7", "×2", "2,508"])
    won, meter = w.locator(".meter dd").last.bounding_box(), w.locator(".meter").bounding_box()
    assert won["x"] + won["width"] <= meter["x"] + meter["width"] + 1
    assert serious_faults() == []
    page.keyboard.press("n")
    expect(w.locator(".message")).to_contain_text("12 more free spins")
    press(w, "Resume")
    expect(w.locator(".meter dd").first).not_to_have_text("18")

    press(w, "Skip")
    expect(w.locator(".message")).to_contain_text(f"{move.prize * 12:,} chips")
    expect(button(w, "Next")).to_be_hidden()
    assert notebook.python("w.game.pulls") == 1


def test_the_tours_machine_on_a_laptop_and_in_forced_colours(open_lab, page):
    cells = json.loads(TOUR.read_text(encoding="utf-8"))["cells"]
    first_cell = next("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    notebook, w = open_lab(
        first_cell.replace("import slotwidget as sw\n", ""), "sw.MancalaWidget()"
    )
    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView()")
    expect(button(w, "Pull")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 1600})

    w.get_by_role("button", name="Machine:").click()
    page.keyboard.type("pax")
    page.keyboard.press("Escape")
    press(w, "Add chips")
    page.keyboard.press("Tab")
    page.keyboard.type("pax")
    page.keyboard.press("Escape")
    press(w, "×100")
    pulls = sw.Game(sw.fruit(), seed=3).play(100).pulls
    expect_pulls(w, pulls)
    assert notebook.python("len(slot.game.moves)") == pulls

    page.emulate_media(forced_colors="active")
    try:
        paper = style(w.locator(".frame"), "backgroundColor")
        assert style(w.get_by_role("tab", name="Odds"), "borderBottomColor") == paper
        assert style(w.get_by_role("tab", name="Play"), "borderBottomColor") != paper
        assert style(w.locator(".key .luck"), "backgroundColor") == "rgb(194, 65, 12)"
        assert "gradient" in style(w.get_by_role("switch"), "backgroundImage", "::before")
        assert style(button(w, "Pull"), "borderTopWidth") == "1px"
        assert style(notebook.widgets.nth(1).locator("button.pit"), "borderTopWidth") == "3px"
    finally:
        page.emulate_media(forced_colors="none")
