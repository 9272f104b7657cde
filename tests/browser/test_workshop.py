from playwright.sync_api import expect

import slotwidget as sw
from tests.browser.controls import (
    button,
    choose_machine,
    expect_in_step,
    expect_pulls,
    open_tab,
    press,
    saved,
)
from tests.brute import SAMPLES

# Longer than a command may wait in the kernel.
SLOW_PREVIEW = """
import time
preview = w._screen.on_preview
w._screen.on_preview = lambda fields: time.sleep(2) or preview(fields)
"""


def run(widget):
    """Presses Run, which a preview may move at any moment. An unforced click follows it."""
    button(widget, "Run").click()
    expect(button(widget, "Pull")).to_be_visible()


def test_designing_a_machine(open_lab, serious_faults):
    notebook, w = open_lab("w = sw.SlotWidget('classic'); w")
    open_tab(w, "Options")
    expect(w.locator("fieldset").first).to_have_css("text-transform", "none")
    w.get_by_text("Each reel's weights").click()
    cell = w.get_by_label("BAR on reel 2")
    cell.fill("0")
    expect(w.locator(".preview")).to_contain_text("BAR BAR BAR can never pay")
    cell.fill("x")
    button(w, "Run").click()
    expect(w.get_by_text("must be a plain number")).to_be_visible()
    cell.fill("2")
    expect(w.locator(".preview")).not_to_contain_text("never pay")
    button(w, "Tune").click()
    expect(w.get_by_text("Tuned to 9")).to_be_visible()
    assert serious_faults() == []
    run(w)
    assert notebook.python("w.game.machine.reels[1].weights") == [1, 1, 1, 1, 1, 2]
    assert notebook.python("round(100 * sw.odds(w.game.machine).rtp)") == 95

    open_tab(w, "Options")
    w.get_by_label("Table of reels").fill(
        (SAMPLES / "reels-strips.tsv").read_text(encoding="utf-8")
    )
    w.get_by_label("Payment").fill((SAMPLES / "paytable-clean.csv").read_text().replace(",", "\t"))
    expect(w.locator(".preview")).to_contain_text("1363/200")


def test_a_bad_cell_goes_with_its_reels_and_a_draft_waits_for_its_machine(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget(); w")
    open_tab(w, "Options")
    w.get_by_label("Diagonals").check()
    w.get_by_label("Stake", exact=True).fill("4")
    choose_machine(w, "Classic bandit")
    w.get_by_text("Each reel's weights").click()
    w.get_by_label("BAR on reel 2").fill("x")
    expect(w.get_by_text("must be a plain number")).to_be_visible()
    button(w, "Clear").click()
    run(w)
    choose_machine(w, "Fruit machine")
    notebook.run(SLOW_PREVIEW)
    open_tab(w, "Options")
    expect(w.get_by_label("Stake", exact=True)).to_have_value("4")
    notebook.page.wait_for_timeout(300)  # so that Run most likely finds the preview under way
    run(w)
    assert notebook.python("w.stake, w.diagonals") == [4, True]


def test_the_fields_and_sliders_show_what_run_will_play(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget('near_miss'); w")
    preview, table = w.locator(".preview"), w.get_by_label("Table of reels")

    def switch_to(machine, returns):
        choose_machine(w, machine)
        expect(preview).to_contain_text(returns)

    open_tab(w, "Options")
    ids = w.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(set(ids)) == len(ids)
    expect(w.get_by_label("Wild", exact=True)).to_have_attribute("placeholder", "none")
    expect(table).to_be_visible()
    w.get_by_text("Sliders: drag").click()
    seven = w.get_by_label("Weight of 7")
    seven.press("ArrowRight")
    expect(seven).to_have_attribute("aria-valuetext", "6 · 5 · 2")
    expect(table).not_to_have_value("")
    seven.press("ArrowLeft")
    expect(table).to_have_value("")
    expect(preview).to_contain_text("92.7%")
    expect(w.get_by_text("It leaves out the top and bottom 5%")).to_be_visible()

    switch_to("Three stars", "96.3%")
    star = w.get_by_label("Weight of Star")
    star.press("End")
    expect(w.get_by_text("The slider went back")).to_contain_text("would not end")
    expect(star).to_have_value("2")

    switch_to("Fruit machine", "30.6%")
    w.get_by_label("Reels to weigh").select_option("0")
    w.get_by_label("Weight of Apple").press("ArrowRight")
    expect(table).not_to_have_value("")
    button(w, "Cards").click()
    expect(w.get_by_label("Weight of Ace")).to_be_visible()
    w.get_by_label("Nudge").uncheck()
    open_tab(w, "Odds")
    expect(w.get_by_text("are waiting")).to_be_visible()
    open_tab(w, "Options")
    run(w)
    open_tab(w, "Odds")
    expect(w.get_by_text("are waiting")).to_be_hidden()
    assert notebook.python("w.symbols, w.game.machine.nudge") == ["cards", False]


def test_opening_and_saving_files(open_lab, page, tmp_path):
    notebook, w = open_lab("w = sw.SlotWidget(seed=1); w")

    def open_file(path):
        open_tab(w, "Options")
        with page.expect_file_chooser() as chooser:
            button(w, "Open a file").click()
        chooser.value.set_files(path)

    open_file(SAMPLES / "twenty-lines.toml")
    expect(w.locator(".reel")).to_have_count(5)
    press(w, "Pull")
    expect_pulls(w, 1)
    expect_in_step(notebook, w)
    open_tab(w, "Options")
    expect(w.locator(".preview")).to_contain_text("Returns")  # which moves the buttons
    for name in ("Save machine", "Save game", "Moves as CSV"):
        saved(page, w, name, tmp_path)
    assert "<title>Twenty lines" in saved(page, w, "Save as web page", tmp_path).read_text("utf-8")
    machine = sw.load_machine(SAMPLES / "twenty-lines.toml")
    assert sw.load_machine(tmp_path / "twenty-lines.toml") == machine
    assert len((tmp_path / "twenty-lines-moves.csv").read_text(encoding="utf-8").splitlines()) == 2

    w.get_by_label("Stake", exact=True).fill("7")
    open_file(tmp_path / "twenty-lines.toml")
    expect_pulls(w, 0)
    expect(w.get_by_label("Stake", exact=True)).to_have_value("")

    open_file(SAMPLES / "reels-clean.csv")
    expect(w.get_by_role("alert")).to_contain_text("reels-clean.csv: It is not valid TOML")
    notebook.run("w.machine = 'classic'")
    open_file(tmp_path / "twenty-lines-game.json")
    expect_pulls(w, 1)
    expect_in_step(notebook, w)
