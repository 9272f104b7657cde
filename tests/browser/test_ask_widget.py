from playwright.sync_api import expect

from tests.browser.controls import ANIMATIONS, button, press, when_ready

FITS = "document.documentElement.scrollWidth <= innerWidth"


def parts(w):
    return w.get_by_label("Set-up"), w.get_by_label("Question"), w.locator(".result")


def check_the_venn_diagram_and_the_curve(w, setup):
    gold = "rgb(255, 194, 26)"
    setup.fill("P(A) = 0.3; P(B) = 0.5; P(A and B) = 0.1\nP(A | B)")
    press(w, "Answer")
    expect(w.locator("polygon.ring").first).to_have_css("fill", "none")
    expect(w.locator("polygon.hit:not(.out)")).to_have_css("fill", gold)
    expect(w.locator("rect.swatch").first).to_have_css("transition-property", "fill")
    setup.fill("X ~ Normal(170, sd=8)\nP(X > 180)")
    press(w, "Answer")
    expect(button(w, "Curve")).to_have_attribute("aria-pressed", "true")
    expect(w.locator("polygon.hit")).to_have_css("fill", gold)


def test_a_problem_is_typed_mended_and_played_in_lab(open_lab, page, serious_faults):
    notebook, w = open_lab("w = sw.AskWidget('roll 2 dice', 'P(sum(dice) = 7)'); w", "1 + 1")
    (setup, question, result), cells = parts(w), notebook.cell_sources
    expect(result).to_contain_text("1/6")
    press(w, "Roll")
    expect(w.locator(".tally-box")).to_contain_text("of your 1 roll")
    expect(w.locator(".small-reel")).to_have_count(2)

    typed = 'bag = 3 Red, 5 "<b>"\nhand = draw 2 from bog'
    setup.fill(typed)
    setup.press("Shift+Enter")
    expect(w.get_by_text("Line 2:")).to_be_visible()
    press(w, "Cards")
    expect(result).to_contain_text("18472/54145")
    press(w, "Back to yours")
    expect(setup).to_have_value(typed)
    press(w, "Reset")
    expect(result).to_contain_text("P(sum(dice) = 7) = 1/6")
    expect(button(w, "Reset")).to_be_hidden()
    setup.fill(typed := typed.replace("bog", "bag"))
    question.fill("P(all Red)")
    question.press("Enter")
    expect(result).to_contain_text("3/28")
    assert notebook.python("[w.setup, w.question]") == [typed, "P(all Red)"]

    page.emulate_media(reduced_motion="reduce")
    # The last picture may still be fading in.
    page.wait_for_function(f"host => ({ANIMATIONS})(host) === 0", arg=w.element_handle())
    press(w, "×1,000")
    expect(w.locator(".tally-box")).to_contain_text("of your 1,000")
    assert w.evaluate(ANIMATIONS) == 0
    assert w.locator(".small-reel b").count() == 0
    assert serious_faults() == []

    notebook.run("w.configure(setup='toss 3 coins', question='P(6 >= 1)')")
    expect(setup).to_have_value("toss 3 coins")
    expect(w.locator(".caution")).to_contain_text("Nothing in 6 >= 1 is random")
    expect(button(w, "Toss")).to_be_visible()
    assert notebook.cell_sources == cells


def test_the_pages_link_holds_the_problem(web, page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(web.publish("ask"))
    setup, question, result = parts(w := when_ready(page))
    expect(result).to_contain_text("3/28")
    check_the_venn_diagram_and_the_curve(w, setup)
    setup.fill("hand = draw 5 from deck\nP(count(Ace) = 2)")
    press(w, "Answer")
    expect(result).to_contain_text("2162/54145")
    press(w, "×100")
    expect(w.locator(".tally-box")).to_contain_text("of your 100 deals")
    assert page.evaluate(FITS)
    press(page, "Copy link")
    expect(page.get_by_label("Link")).to_be_visible()
    link = page.get_by_label("Link").input_value()

    page.evaluate("sessionStorage.clear()")
    page.evaluate("location.hash = 'v1.damaged'")
    expect(page.get_by_text("This link cannot be used")).to_be_visible()
    expect(result).to_contain_text("3/28")
    page.goto(link)
    expect(result).to_contain_text("2162/54145")
    expect(setup).to_have_value("hand = draw 5 from deck")
    expect(question).to_have_value("P(count(Ace) = 2)")
