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


def test_designing_a_machine(open_lab, serious_faults):
    notebook, w = open_lab("w = sw.SlotWidget('classic'); w")
    open_tab(w, "Options")
    w.get_by_text("Each reel's weights").click()
    cell = w.get_by_label("BAR on reel 2")
    cell.fill("0")
    expect(w.locator(".preview")).to_contain_text("BAR BAR BAR can never pay")
    cell.fill("x")
    press(w, "Run")
    expect(w.get_by_text("must be a plain number")).to_be_visible()
    cell.fill("2")
    expect(w.locator(".preview")).not_to_contain_text("never pay")  # which moves the button
    press(w, "Tune")
    expect(w.get_by_text("Tuned to 9")).to_be_visible()
    assert serious_faults() == []
    press(w, "Run")
    expect(button(w, "Pull")).to_be_visible()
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
    w.get_by_label("Stake").fill("4")
    choose_machine(w, "Classic bandit")
    w.get_by_text("Each reel's weights").click()
    w.get_by_label("BAR on reel 2").fill("x")
    expect(w.get_by_text("must be a plain number")).to_be_visible()
    press(w, "Clear", "Run")
    expect(button(w, "Pull")).to_be_visible()
    choose_machine(w, "Fruit machine")
    open_tab(w, "Options")
    expect(w.get_by_label("Stake")).to_have_value("4")
    press(w, "Run")
    expect(button(w, "Pull")).to_be_visible()
    assert notebook.python("w.stake, w.diagonals") == [4, True]


def test_opening_and_saving_files(open_lab, page, tmp_path):
    notebook, w = open_lab("w = sw.SlotWidget(seed=1); w")

    def open_file(path):
        open_tab(w, "Options")
        with page.expect_file_chooser() as chooser:
            press(w, "Open a file")
        chooser.value.set_files(path)

    open_file(SAMPLES / "twenty-lines.toml")
    expect(w.locator(".reel")).to_have_count(5)
    press(w, "Pull")
    expect_pulls(w, 1)
    expect_in_step(notebook, w)
    open_tab(w, "Options")
    for name in ("Save machine", "Save game", "Moves as CSV"):
        saved(page, w, name, tmp_path)
    assert "<title>Twenty lines" in saved(page, w, "Save as web page", tmp_path).read_text("utf-8")
    machine = sw.load_machine(SAMPLES / "twenty-lines.toml")
    assert sw.load_machine(tmp_path / "twenty-lines.toml") == machine
    assert len((tmp_path / "twenty-lines-moves.csv").read_text(encoding="utf-8").splitlines()) == 2

    open_file(SAMPLES / "reels-clean.csv")
    expect(w.get_by_role("alert")).to_contain_text("reels-clean.csv: It is not valid TOML")
    notebook.run("w.machine = 'classic'")
    open_file(tmp_path / "twenty-lines-game.json")
    expect_pulls(w, 1)
    expect_in_step(notebook, w)
