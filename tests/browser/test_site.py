"""Sites, in real Pyodide. Each start takes seconds, so a test does much with one."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser import site
from tests.browser.controls import button, expect_pulls, hold_a_simulation, open_tab, press, saved
from tests.lessons.course import LESSONS, NOTEBOOKS
from tests.site.notebooks import code, run, write

FITS = "document.documentElement.scrollWidth <= innerWidth"
KEPT_GAME = """Object.values(sessionStorage).find((kept) => kept.startsWith('{"game"'))"""
SEVEN = code("sw.exercise('roll 2 dice', 'P(sum(dice) = 7)', 'A seven?')")
MACHINE = code("sw.SlotWidget('classic', seed=7, animate=False)")


def when_all_ready(page):
    waiting = page.locator(".widget > script, .stage[aria-busy]")
    expect(waiting).to_have_count(0, timeout=90_000)
    return page.locator(".slotwidget")


def follow(page, name):
    page.get_by_role("link", name=re.compile(name)).first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)


def test_a_sitting_on_a_phone(web, page, tmp_path):
    guess = code("sw.predict('roll 2 dice', 'P(sum(dice) = 2)', 'Two ones?')")
    twin = code(MACHINE.source)
    write(tmp_path / "a 1.ipynb", "# First\n\nHalf is $\\frac12$.", guess, MACHINE, twin, SEVEN)
    write(
        tmp_path / "b.ipynb", "# Second", code("sw.AskWidget('roll 4 dice; P(at least one six)')")
    )
    assert (
        run("site", tmp_path, "-o", tmp_path / "sub/c", "--pyodide", "../../pyodide").exit_code == 0
    )
    held, workers = [], []
    page.context.route("**/pyodide.mjs", lambda route: held.append(route), times=1)
    page.on("worker", lambda worker: workers.append(worker))
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{web.url}/sub/c/")
    expect(page.get_by_text("0 of 1 right")).to_be_visible()

    follow(page, "First")
    expect(page.locator("math mfrac")).to_be_visible()
    guess, machine, twin, task = (page.locator(".slotwidget").nth(at) for at in range(4))
    page.get_by_label("Your answer: Two ones?").press_sequentially("1/11\n")
    expect(guess.get_by_text("checked as soon as")).to_be_visible()
    (box := page.get_by_label("Your answer: A seven?")).press_sequentially("6/3")
    expect(button(machine, "Pull")).to_be_disabled()
    held[0].continue_()
    when_all_ready(page)
    page.keyboard.type("6\n")
    expect(task.get_by_text("Correct.")).to_be_visible()
    expect(guess.locator(".truth")).to_contain_text("Your guess1/11The answer1/36")
    press(machine, "Pull")
    expect_pulls(machine, 1)
    after_one_pull = page.wait_for_function(KEPT_GAME).json_value()

    page.get_by_role("link", name="Second").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    follow(page, "Second")
    expect(when_all_ready(page).get_by_text("671/1296").first).to_be_visible()
    expect(page).to_have_title("Second")
    page.go_back()
    expect(task.get_by_text("Correct.")).to_be_visible()
    assert page.evaluate("scrollY") == pytest.approx(place, abs=40)
    button(machine, "Pull").press("Enter")  # the page may still be scrolling under a click
    expect_pulls(machine, 2)
    page.wait_for_function(f"old => {KEPT_GAME} !== old", arg=after_one_pull)
    page.go_back()
    expect(page.get_by_text("1 of 1 right")).to_be_visible()
    page.go_forward()
    assert (unquote(page.url), len(workers)) == (f"{web.url}/sub/c/a 1.html", 1)

    page.reload()
    expect(box).to_have_value("6/36")
    when_all_ready(page)
    expect(task.get_by_text("Correct.")).to_be_visible()
    expect(guess.locator(".truth")).to_contain_text("Your guess1/11")
    expect_pulls(machine, 2)
    expect_pulls(twin, 0)
    open_tab(twin, "Simulate")
    hold_a_simulation(page, twin)
    page.go_forward()
    expect(page).to_have_title("Second")
    page.evaluate("release()")
    when_all_ready(page)
    page.go_back()
    expect(twin.get_by_text("Stopped.")).to_be_visible()

    page.get_by_role("link", name="Ask", exact=True).click()
    expect(page).to_have_title("Ask any question")
    page.get_by_role("link", name="Ask", exact=True).click()
    when_all_ready(page).get_by_label("Set-up", exact=True).fill("toss 3 coins")
    page.get_by_label("Question", exact=True).fill("P(exactly 2 heads)")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3/8").first).to_be_visible()
    press(page, "Copy link")
    expect(page).to_have_url(re.compile(r"ask\.html#v1\."))
    assert len(workers) == 2


def test_finding_ones_way_before_python_has_come(web, page, tmp_path):
    write(tmp_path / "a (1).ipynb", "# First", *["Words."] * 60, SEVEN)
    write(tmp_path / "b.ipynb", "# Second")
    assert run("site", tmp_path, "-o", tmp_path / "c", "--pyodide", "/pyodide/").exit_code == 0
    page.context.route("**/pyodide.mjs", lambda route: None)
    page.route("**/exercise.js?*", lambda route: route.fulfill(body="<p>Log in"), times=1)
    page.goto(f"{web.url}/c/")
    follow(page, "First")
    press(page, "Retry")
    expect(page.get_by_label("Your answer")).to_be_visible()

    follow(page, "Second")
    page.reload()
    page.go_back()
    expect(onward := page.get_by_role("link", name="Second")).to_be_in_viewport()
    expect(onward).to_be_focused()

    onward.click()
    expect(page).to_have_title("Second")
    page.get_by_role("link", name="See how you have done").hover()
    page.mouse.down(click_count=2)  # the rest of a double-click
    page.mouse.up(click_count=2)
    page.go_back()
    expect(page).to_have_title("First")

    with page.expect_popup() as opened:
        page.evaluate("void open('index.html')")
    page.get_by_label("Your answer").fill("1/6")
    expect(opened.value.get_by_text("0 of 1 right")).to_be_visible()
    page.evaluate(  # what an exercise keeps once Python has marked it
        "key => localStorage[key] = JSON.stringify({typed: '1/6', tried: '1/6', isCorrect: true})",
        page.evaluate("localStorage.key(0)"),
    )
    expect(opened.value.get_by_text("1 of 1 right")).to_be_visible()


def test_a_lesson_is_one_file_that_opens_from_disk(web, page, tmp_path):
    write(tmp_path / "a.ipynb", "# Alone", SEVEN, MACHINE)
    assert run("page", tmp_path / "a.ipynb", "-o", tmp_path / "a.html").exit_code == 0
    site.stand_in_for_the_cdn(page.context)
    page.context.route("**/pyodide.mjs", lambda route: route.abort(), times=1)
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.get_by_text("Python could not be loaded")).to_be_in_viewport()
    page.get_by_label("Your answer").press_sequentially("1/11\n")
    press(page, "Retry")
    task, machine = when_all_ready(page).all()
    expect(task.get_by_text("equally likely")).to_be_visible()

    open_tab(machine, "Options")
    page.goto(saved(page, machine, "Save as web page", tmp_path).as_uri())
    expect(page.locator(".slotwidget .reel")).to_have_count(3)


@pytest.mark.timeout(900)
def test_the_whole_course(web, page, tmp_path, all_faults):
    result = run("site", "-o", tmp_path, "--pyodide", "/pyodide/")
    assert (result.exit_code, result.stderr) == (0, "")
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.*")) < 8_000_000
    assert len([*tmp_path.glob("*-practice.html")]) == len(LESSONS)
    for path in tmp_path.glob("*.html"):
        for target in re.findall(r'<a href="(?!http)([^"#]+)', path.read_text(encoding="utf-8")):
            assert (tmp_path / target).exists(), (path.name, target)

    def inspect():
        when_all_ready(page)
        words = page.locator("main").inner_text()
        assert not re.search(r"\bsw\.|\bcells?\b|Shift\+Enter|\$\w", words), page.url
        assert page.evaluate(FITS), page.url
        assert all_faults() == [], page.url

    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(reduced_motion="reduce")
    page.goto(web.url)
    inspect()
    page.locator(".course a").first.click()
    for number, notebook in enumerate(NOTEBOOKS):
        expect(page).to_have_url(f"{web.url}/{notebook.stem}.html")
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        inspect()
        page.locator(".onward a").last.click()

    page.get_by_role("link", name="Practice sheet").first.click()
    expect(page).to_have_url(re.compile("practice"))
    when_all_ready(page).get_by_label("Your student number").press_sequentially("s1\n")
    expect(button(page, "Hand in")).to_be_visible()
    inspect()
    for name in ("Machine", "Ask"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page).to_have_url(f"{web.url}/{name.lower()}.html")
        inspect()
