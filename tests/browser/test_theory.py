from playwright.sync_api import expect

from tests.browser.controls import choose_machine, open_tab, press


def test_odds_bands_coach_preview_and_simulation(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3); w.game.play(27); w")
    expect(w.get_by_text("of players: pulls only")).to_be_visible()
    expect(w.locator(".play polygon.band")).to_have_count(2)
    expect(w.locator(".tally").first).to_have_text("seen 1, expected 0.24")
    w.get_by_role("switch", name="Coach").click()
    expect(w.locator(".coach")).to_contain_text("Nudge reel 1: a sure +4 chips")
    expect(w.get_by_text("of players: best play")).to_be_visible()
    assert notebook.python("w.coach")

    open_tab(w, "Options")
    w.get_by_label("Number of symbols").fill("13")
    expect(w.locator(".preview")).to_contain_text("8.9% (15/169)")

    open_tab(w, "Simulate")
    expect(w.get_by_label("Pulls each")).to_have_value("50")  # by pull 200 all would be broke
    w.get_by_label("Pulls each").fill("300")
    w.get_by_label("Strategy").select_option("best")
    expect(w.get_by_role("row", name="Return")).to_contain_text("144.51%")
    w.get_by_label("Players", exact=True).fill("many")
    press(w, "Simulate")
    expect(w.locator("#players-error")).to_contain_text("whole number")
    assert notebook.python("w.game.pulls") == 27

    open_tab(w, "Odds")
    choose_machine(w, "Classic bandit")
    expect(w.get_by_text("This machine favours the player")).to_be_visible()
    expect(w.get_by_label("Pulls each")).to_have_value("300")
    expect(w.get_by_text("36 − 6 = 30")).to_be_hidden()
    w.get_by_role("button", name="CHERRY - -").press("Enter")
    expect(w.get_by_text("36 − 6 = 30")).to_be_visible()


def test_kelly_has_one_notation_on_its_axes_and_no_fixed_bet(open_lab):
    _, w = open_lab("w = sw.SlotWidget('sevens', seed=3); w")
    open_tab(w, "Simulate")
    w.get_by_label("Fixed bet").fill("x")
    w.get_by_label("Strategy").select_option("kelly")
    expect(w.get_by_role("img", name="The balances of")).to_contain_text("10⁵10¹⁰10¹⁵")
    expect(w.get_by_label("Fixed bet")).to_be_hidden()
