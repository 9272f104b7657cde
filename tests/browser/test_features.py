from playwright.sync_api import expect

import slotwidget as sw
from tests.browser.controls import button, chips, expect_in_step, open_tab, press, when_ready
from tests.features.test_everywhere import STARS

FITS = "host => host.shadowRoot.querySelector('.prize-grid').scrollWidth <= host.clientWidth"


def test_free_spins_come_one_by_one_and_can_be_skipped(open_lab, serious_faults):
    notebook, w = open_lab(f"w = sw.SlotWidget('three_stars', seed={STARS}); w")
    move = sw.Game(sw.three_stars(), seed=STARS).pull()
    press(w, "Pull")
    expect(w.locator(".meter dd")).to_have_text(["9", "×2", "0"])
    expect(w.locator(".meter dd").first).to_have_text("7")
    expect(chips(w)).to_have_text("50")
    button(w, "Skip").dblclick(delay=60)
    expect(w.locator(".meter")).to_be_hidden()
    expect(w.locator(".message")).to_contain_text(
        f"{move.prize} chips with {len(move.free_spins)} free"
    )
    expect_in_step(notebook, w)
    assert notebook.python("w.game.pulls") == 1
    assert serious_faults() == []

    press(w, "Undo")
    expect(chips(w)).to_have_text("50")
    press(w, "Pull")
    expect(button(w, "Skip")).to_be_visible()
    open_tab(w, "Odds")
    expect(chips(w)).to_have_text(str(move.chips))
    press(w, "free spins")
    expect(w.get_by_text("1 + m + m² + …")).to_be_visible()


def test_a_wild_expands_and_ways_light_up(open_lab, page, serious_faults):
    def suits(move):
        return move.prize and not move.free_spins and "Wild" in [row[1] for row in move.window]

    seed = next(n for n in range(1, 999) if suits(sw.Game(sw.many_ways(), seed=n).pull()))
    _, w = open_lab(f"sw.SlotWidget('many_ways', seed={seed})")
    press(w, "Pull")
    expect(w.locator(".reel").nth(1).locator(".covered.lit")).to_have_count(3)
    expect(w.locator(".message")).to_contain_text("ways")
    expect(w.locator(".prize")).to_have_count(21)
    assert w.locator(".prize.lit").count() == w.locator(".win-lines path").count() > 0
    assert serious_faults() == []
    page.set_viewport_size({"width": 500, "height": 900})
    assert w.evaluate(FITS)

    open_tab(w, "Options")
    w.get_by_text("Ways, wilds and free spins").click()
    w.get_by_label("Expanding wild").uncheck()
    w.get_by_label("Free spins awarded").fill("none")
    plain = sw.many_ways().replace(expanding_wild=False, free_spins=None)
    expect(w.locator(".preview")).to_contain_text(f"{float(sw.odds(plain).rtp):.1%}")


def test_the_return_and_the_picture_follow_a_slider(open_lab, page, serious_faults):
    notebook, w = open_lab("w = sw.SlotWidget('classic'); w")
    open_tab(w, "Options")
    w.get_by_text("Sliders").click()
    expect(graph := w.locator(".sliders .graph")).to_contain_text("Returns 199.1%")
    median = graph.locator("polyline.theory").get_attribute("points")
    w.get_by_role("slider", name="Prize of BAR BAR BAR").fill("36")
    expect(graph).to_contain_text("Returns 100.0%")
    expect(graph.locator("polyline.theory")).not_to_have_attribute("points", median)
    weight = w.get_by_role("slider", name="Weight of BAR")
    weight.fill("0")
    expect(graph).not_to_contain_text("100.0%")
    weight.fill("1")
    expect(w.locator(".preview")).to_contain_text("Returns 100.0%")
    assert serious_faults() == []
    weight.press("ArrowRight")
    press(w, "Run")
    expect(button(w, "Pull")).to_be_visible()
    assert notebook.python("w.game.machine.rules[0].pays, w.game.machine.reels[2].weights[5]") == [
        36,
        2,
    ]


WATCH_THE_METER = """({shadowRoot}) => {
    window.spinsLeft = new Set();
    const note = () => spinsLeft.add(shadowRoot.querySelector(".meter dd")?.textContent);
    new MutationObserver(note).observe(shadowRoot, {subtree: true, childList: true});
}"""


def test_a_page_plays_free_spins_to_the_end_with_no_motion(web, page):
    machine = sw.three_stars().replace(free_spins={"scatter": "Star", "awards": {3: 2}})
    page.emulate_media(reduced_motion="reduce")
    page.goto(web.publish(machine, seed=STARS))
    (w := when_ready(page)).evaluate(WATCH_THE_METER)
    press(w, "Pull")
    page.wait_for_function("[...spinsLeft].join('') === '210'")
    expect(chips(w)).to_have_text(str(sw.Game(machine, seed=STARS).pull().chips))
    expect(button(w, "Pull")).to_be_visible()
