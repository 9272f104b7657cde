import re

from playwright.sync_api import expect

from tests.browser.controls import button, chips, expect_pulls, open_tab, press

SHARE_LEFT = "bar => bar.firstChild.clientWidth / bar.clientWidth"


def test_typing_building_and_tallying(open_lab, page):
    notebook, w = open_lab("w = sw.SlotWidget('classic', seed=3); w", "1 + 1")
    cells, box, result = notebook.cell_sources, w.get_by_label("Question"), w.locator(".result")
    open_tab(w, "Ask")
    expect(result).to_contain_text("43/216")
    box.fill("")
    box.press_sequentially("P(reel 1 is Bel | win)\n")
    expect(w.locator("mark")).to_have_text("Bel")
    box.fill("P(reel 1 is Bell | win)")
    box.press("Enter")
    expect(result).to_contain_text("2/43")
    expect(w.get_by_text("reel 1 is BELL, given that the pull wins?")).to_be_visible()
    press(w, "×100")
    expect(w.locator(".tally-box")).not_to_contain_text("No pulls")
    wins = notebook.python("[m.window[0][0] for m in w.game.moves if m.prize]")
    expect(w.get_by_text(f"{wins.count('BELL')} of your {len(wins)} wins")).to_be_visible()

    page.emulate_media(reduced_motion="reduce")
    press(w, "Reel 2", "CHERRY", "or", "not", "win")
    expect(result).to_contain_text("P(reel 2 is CHERRY or not win)")
    assert w.locator(".narrowing > div").evaluate(SHARE_LEFT) == 1
    for name in ("given", "Reel 1", "BAR"):
        button(w, name).press("Enter")
    expect(result).to_contain_text("| reel 1 is BAR) = 35/36")
    assert round(6 * w.locator(".narrowing > div").evaluate(SHARE_LEFT), 1) == 1
    press(w, "Tree")
    expect(w.get_by_role("img", name="The tree for")).to_be_visible()
    assert notebook.python("w.question") == "P(reel 2 is CHERRY or not win | reel 1 is BAR)"

    notebook.run("w.question = 'E(gain)'")
    expect(box).to_have_value("E(gain)")
    expect(result).to_contain_text("107/108")
    assert notebook.cell_sources == cells


MISPLACED_TEXTS = """picture => {
  const frame = picture.firstChild.getBoundingClientRect();
  const texts = [...picture.querySelectorAll("text.painted")].filter((each) => each.textContent);
  const boxes = texts.map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < 9;
  const isCut = (box) => box.left < frame.left - 1 || box.right > frame.right + 1;
  return texts
    .filter((_, at) => isCut(boxes[at]) || boxes.slice(0, at).some((b) => meet(b, boxes[at])))
    .map((each) => each.textContent);
}"""


def test_pictures_on_a_phone_and_a_tally_of_a_certainty(open_lab, page, serious_faults):
    page.set_viewport_size({"width": 430, "height": 1100})
    notebook, w = open_lab("w = sw.SlotWidget('dice', question='reel 1, sum(reels)'); w")
    picture = w.locator(".picture")
    expect(picture).to_contain_text("23456789101112all")
    assert picture.evaluate(MISPLACED_TEXTS) == []
    assert serious_faults() == []
    assert w.locator(".tally-box").bounding_box()["y"] < w.locator(".steps").bounding_box()["y"]

    notebook.run("w.question = 'P(total(reel 1, 2) > 1)'")
    expect(w.get_by_role("img", name="The bars for")).to_be_visible()
    expect(button(w, "Grid")).to_be_hidden()
    press(w, "×10")
    expect(w.locator(".tally-box .chart text", has_text="%").last).to_have_text("100%")

    notebook.run("w.configure(machine='five_reel', question='P(win | count(Cherry) > 1)')")
    expect(w.get_by_role("img", name="The grid for")).to_be_visible()
    for kind in ("Table", "Tree"):
        press(w, kind)
        expect(w.get_by_role("img", name=f"The {kind.lower()} for")).to_contain_text("3,200,000")
        assert picture.evaluate(MISPLACED_TEXTS) == []


def test_a_new_game_keeps_the_picture_and_a_question_half_built(open_lab):
    _, w = open_lab("w = sw.SlotWidget('classic', question='P(win)'); w")
    expect(w.locator(".result")).to_contain_text("43/216")
    press(w, "Reel 2", "BELL")
    expect(w.locator(".result")).to_contain_text("1/6")
    press(w, "Tree", "×10")
    expect(w.get_by_text("of your 10 pulls")).to_be_visible()
    press(w, "or", "New game")
    expect(w.get_by_text("No pulls yet")).to_be_visible()
    expect(w.get_by_role("img", name="The tree for")).to_be_visible()
    press(w, "BAR")
    expect(w.locator(".result")).to_contain_text("P(reel 2 is BELL or reel 2 is BAR) = 1/3")


def test_a_lesson_with_no_gambling_in_sight(open_lab, serious_faults):
    traits = "machines=['dice', 'coins'], tabs=['Play', 'Ask'], question='P(sum(reels) = 7)'"
    notebook, w = open_lab(f"w = sw.SlotWidget({traits}); w")
    expect(w.get_by_role("tab")).to_have_text(["Play", "Ask"])
    expect(w.locator(".result")).to_contain_text("1/6")
    open_tab(w, "Play")
    press(w, "×100")
    expect_pulls(w, 100)
    sixes = notebook.python("sum(move.window[0].count('6') for move in w.game.moves)")
    expect(w.get_by_role("img", name=f"6: seen {sixes}, expected 33.3")).to_be_visible()
    expect(chips(w)).to_be_hidden()
    assert serious_faults() == []
    w.get_by_role("button", name="Machine:").click()
    expect(w.get_by_role("menuitemradio")).to_have_count(2)


def test_dice_and_coins_keep_to_their_own_words_on_every_tab(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget(machines=['coins', 'dice'], animate=False); w")
    gambling = re.compile(r"pull|reel|spin|balance|chip|prize|stake|\bpay|\bbet|slot", re.I)

    def check():
        heard = w.aria_snapshot().replace('button "Pull"', "")  # a name that scripts rely on
        assert not gambling.findall(heard)

    check()
    open_tab(w, "Options")
    check()
    w.get_by_label("Weights", exact=True).fill("H=3")
    w.get_by_label("Maximum tosses").fill("50")
    press(w, "Run")
    expect(w.get_by_text("of 50 tosses")).to_be_visible()
    expect(w.get_by_role("button", name="Pull", exact=True)).to_contain_text("Toss")
    press(w, "Pull")
    expect(w.locator(".message")).to_contain_text("Toss again.")
    check()
    press(w, "×100")
    expect(w.locator(".message")).to_contain_text("The maximum of 50 tosses has been reached.")
    check()
    assert notebook.python("list(w.game.machine.reels[0].weights)") == [3, 1]
    open_tab(w, "Ask")
    expect(w.get_by_label("Question")).to_be_visible()
    check()
