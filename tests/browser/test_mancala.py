from playwright.sync_api import expect

from tests.browser.controls import button, press


def test_a_game_by_mouse_and_by_keys(open_lab, page):
    notebook, w = open_lab("w = sw.MancalaWidget(); w", "1 + 1")
    cells, story = notebook.cell_sources, w.locator(".story")
    press(w, "Your hole E, 3 seeds")
    expect(w.locator("[data-state=active]")).to_have_count(1)
    expect(w.get_by_label("Turn")).to_have_text("2")
    expect(story).to_contain_text("The computer sows C and earns another move.")
    expect(w.get_by_role("img", name="Computer's store, 2 seeds")).to_be_visible()
    assert notebook.python("w.board") == [4, 4, 4, 3, 0, 4, 1, 4, 3, 3, 0, 4, 0, 2]

    page.emulate_media(reduced_motion="reduce")
    for key, text in [("e", "Hole E is empty"), ("c", None), ("x", "during an extra move")]:
        page.keyboard.press(key)
        expect(w.get_by_role("alert") if text else story).to_contain_text(text or "Another move")
    page.keyboard.press("a")
    expect(w.get_by_label("Turn")).to_have_text("3")
    page.keyboard.press("u")
    expect(w.get_by_label("Turn")).to_have_text("2")
    press(w, "Exit")
    expect(story).to_contain_text("Game over")
    assert notebook.cell_sources == cells

    w.get_by_label("Level").select_option("medium")
    expect(w.get_by_label("Turn")).to_have_text("1")
    w.get_by_text("Board and rules").click()
    w.get_by_label("Starting board").fill("123")
    press(w, "Start")
    expect(w.locator("#start-error")).to_contain_text("needs 14")
    w.get_by_label("Starting board").fill("10000001111410")
    press(w, "Start", "Your hole A, 1 seed")
    expect(story).to_contain_text("You sow A and capture 5 seeds")
    expect(w.get_by_role("status").last).to_contain_text("It is a draw. You 5, the computer 5.")
    press(w, "New game")
    expect(button(w, "Your hole A, 1 seed")).to_be_visible()
    assert notebook.python("w.level") == "medium"


def test_it_is_accessible_in_both_themes_and_fits_a_phone(open_lab, page, serious_faults):
    notebook, w = open_lab("w = sw.MancalaWidget(); w.game.move('e'); w")
    w.get_by_text("Board and rules").click()
    for theme, width in [("Dark", 1200), ("Light", 360)]:
        notebook.set_theme(theme)
        page.set_viewport_size({"width": width, "height": 1500})
        assert w.locator(".frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
        assert serious_faults() == []
    press(w, "Help")
    expect(w.get_by_text("anticlockwise")).to_be_visible()
