from playwright.sync_api import expect

import slotwidget as sw
from tests.browser.controls import (
    ANIMATIONS,
    button,
    chips,
    choose_machine,
    expect_in_step,
    expect_pulls,
    open_tab,
    press,
)
from tests.brute import seed_showing

NOTE_ANIMATIONS = """() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
        window.animated = true;
        return animate.apply(this, how);
    };
}"""
KINDS = "[move.kind for move in w.game.moves]"


def test_the_fruit_machine(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3); w")
    expect(w.get_by_text("How to play").first).to_be_visible()
    press(w, "Pull")
    expect_pulls(w, 1)
    press(w, "Nudge")
    expect(w.get_by_role("alert")).to_contain_text("Choose at least one reel")
    press(w, "Reel 1")
    expect(w.locator(".reel.held")).to_have_count(2)
    press(w, "Nudge")
    expect(w.locator(".message")).to_contain_text("Nudge reel 1")
    press(w, "Nudge")
    expect(w.get_by_role("alert")).to_contain_text("Only one nudge or respin")
    press(w, "Undo")
    expect(w.locator(".message")).to_contain_text("taken back")
    press(w, "Reel 2", "Reel 3", "Respin")
    expect(w.locator(".message")).to_contain_text("Respin reels 2 and 3")
    assert notebook.python("[move.reels for move in w.game.moves]") == [[0, 1, 2], [1, 2]]
    expect_in_step(notebook, w)

    press(w, "Add chips")
    w.get_by_label("How many?").fill("200")
    press(w, "Add")
    expect(w.locator(".message")).to_contain_text("200 chips added")
    press(w, "×100")
    expect_pulls(w, 101)
    press(w, "Exit")
    expect(w.locator(".notes")).to_contain_text("Summary 101 pulls")
    press(w, "New game")
    expect_pulls(w, 0)
    assert notebook.python("[game.over for game in w.games]") == [True, False]


def test_classic_and_sevens(open_lab):
    seed = seed_showing(sw.classic(), "CHERRY", "CHERRY", "ORANGE")
    notebook, w = open_lab(f"w = sw.SlotWidget(seed={seed}, display=['lines']); w")
    choose_machine(w, "Classic bandit")
    expect(button(w, "Nudge")).to_be_hidden()
    press(w, "Pull")
    expect(chips(w)).to_have_text("54")
    expect(w.locator(".cell.lit")).to_have_count(2)
    expect(w.locator("li.lit").get_by_role("img")).to_have_accessible_name("CHERRY CHERRY -")
    expect(w.get_by_label("Output")).to_contain_text("CHERRY CHERRY ORANGE")
    expect(w.get_by_role("status").last).to_contain_text("You win 5 chips")

    choose_machine(w, "Lucky sevens")
    bet = w.get_by_label("Bet", exact=True)
    bet.fill("2001")
    bet.press("Enter")
    expect(w.get_by_role("alert")).to_contain_text("Bet 2,000 at most")
    bet.fill("50")
    press(w, "×2: double the bet", "Pull")
    expect(chips(w)).to_have_text("2300")
    expect_in_step(notebook, w)


def test_the_dialog(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget(); w.game.pull(); w")
    open_tab(w, "Options")
    weights = w.get_by_label("Number of symbols")
    weights.fill("999999999(999999999(1))")
    press(w, "Cards", "Run")
    expect(w.locator("#option-weights-error")).to_contain_text("at most 10,000 numbers")
    notebook.run("w.game.pull(); w.credit = 80")
    expect(w.get_by_label("Credit")).to_have_value("80")
    expect(weights).to_have_value("999999999(999999999(1))")
    expect(weights).to_be_focused()
    assert notebook.python("w.game.pulls, w.symbols") == [2, None]

    weights.fill("5")
    w.get_by_label("Seed").fill("12")
    w.get_by_label("Transcript").check()
    press(w, "Reshuffle", "Pin", "Run")
    expect(w.get_by_text("New game started")).to_be_visible()
    assert notebook.python("w.game.machine == sw.fruit('cards', weights=5, shuffle=2)")
    assert notebook.python("w.game.seed, w.display") == [12, ["summary", "transcript"]]
    press(w, "Continue")
    expect(chips(w)).to_have_text("160")

    press(w, "Help")
    expect(w.get_by_text("Credits")).to_be_visible()
    press(w, "Close", "Clear", "Pin", "Run")
    expect(button(w, "Pull")).to_be_focused()
    assert notebook.python("w.game.machine == sw.fruit(), w.chips") == [True, 50]
    choose_machine(w, "Lucky sevens")
    open_tab(w, "Options")
    expect(w.get_by_label("Symbols", exact=True)).to_be_disabled()


def test_keys_play_the_game_and_leave_the_notebook_alone(open_lab, page):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3, animate=False, max_pulls=2); w", "1 + 1")
    cells = notebook.cell_sources
    button(w, "Pull").focus()
    for key, text in [("Space", "No win"), ("2", "No win"), ("n", "Nudge"), ("Space", "last pull")]:
        page.keyboard.press(key)
        expect(w.locator(".message")).to_contain_text(text)
    assert notebook.python(KINDS) == ["pull", "nudge", "pull"]
    expect(button(w, "Pull")).to_be_focused()
    expect(button(w, "Pull")).to_have_attribute("aria-disabled", "true")
    page.keyboard.type("ddbmx")
    expect(w.locator(".message")).to_contain_text("Game over")
    page.keyboard.press("Tab")
    expect(button(w, "Nudge")).to_be_focused()

    press(w, "New game")
    expect_pulls(w, 0)
    page.keyboard.press("Space")  # after a click, Space pulls and does not press New game again
    expect_pulls(w, 1)
    open_tab(w, "Options")
    w.get_by_label("Symbols", exact=True).press_sequentially("x a dd p")
    page.locator(".jp-InputPrompt").last.click()
    page.keyboard.press("p")
    assert (notebook.cell_sources, notebook.python(KINDS)) == (cells, ["pull"])

    w.get_by_label("Seed").click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")


def test_animation_is_cosmetic(open_lab, page):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3); w")
    press(w, "Pull")
    expect(w.locator(".message")).to_contain_text("Spinning")
    assert w.evaluate(ANIMATIONS) > 0
    notebook.run("w.game.pull(); w.game.respin([0]); w.game.pull()")
    expect_pulls(w, 3)
    expect_in_step(notebook, w)
    press(w, "Undo")
    expect(w.locator(".message")).to_contain_text("taken back")
    assert w.evaluate(ANIMATIONS) == 0

    page.emulate_media(reduced_motion="reduce")
    w.evaluate(NOTE_ANIMATIONS)
    press(w, "Pull")
    expect_pulls(w, 3)
    assert not page.evaluate("window.animated")


def test_autoplay_runs_to_ten_and_stops_when_asked_or_detached(open_lab, page):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3, animate=False); w")
    press(w, "Auto ×10")
    expect_pulls(w, 10)
    press(w, "Auto ×10")
    w.get_by_role("button", name="Stop").click()
    for stop in (lambda: None, lambda: [press(w, "Auto ×10"), w.evaluate("host => host.remove()")]):
        stop()
        page.wait_for_timeout(500)
        pulls = notebook.python("w.game.pulls")
        page.wait_for_timeout(1200)
        assert notebook.python("w.game.pulls") == pulls < 20
