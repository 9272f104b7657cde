"""Saved pages, in real Pyodide. Each start takes seconds, so a test does much with one."""

import json

import pytest
from playwright.sync_api import expect

import slotwidget as sw
from slotwidget.pages.document import PYODIDE
from tests.browser import site
from tests.browser.controls import (
    button,
    chips,
    choose_machine,
    expect_pulls,
    hold_a_simulation,
    open_tab,
    press,
    saved,
    when_ready,
)
from tests.brute import SAMPLES

HOMEWORK = """
format = 1
title = "Week </script><b>2</b>"
machine = "classic"
vary = ["weights"]
feedback = {}
question = [{{ask = "P(win | reel 1 is Bell)", text = "A prize?"}}, {{ask = "E(prize)"}}]
"""
FITS = "document.documentElement.scrollWidth <= innerWidth"
OPEN_ASK_AND_ENTER_ITS_BOX = """host => {
    host.shadowRoot.getElementById("Ask-tab").click();
    host.shadowRoot.getElementById("question").focus();
}"""


@pytest.fixture
def homework(tmp_path):
    def load(feedback):
        (tmp_path / "week2.toml").write_text(HOMEWORK.format(feedback))
        return sw.load_worksheet(tmp_path / "week2.toml")

    return load


def test_every_tab_works_and_nothing_else_is_fetched(web, page, tmp_path, serious_faults):
    site.stand_in_for_the_cdn(page.context)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(address := web.publish("classic", seed=7, animate=False, pyodide=None))
    w, game = when_ready(page), sw.Game(sw.classic(), seed=7)
    press(w, "×100")
    game.play(100)
    expect(chips(w)).to_have_text(str(game.chips))
    expect(w.locator(".play polygon.band")).to_have_count(2)
    assert serious_faults() == []

    open_tab(w, "Odds")
    expect(w.get_by_text("215/108").first).to_be_visible()
    w.evaluate(OPEN_ASK_AND_ENTER_ITS_BOX)
    expect(w.get_by_label("Question", exact=True)).to_have_value("P(win)")
    page.keyboard.type("P(reel 1 is Bell | win)\n")
    expect(w.get_by_label("Question", exact=True)).to_have_value("P(reel 1 is Bell | win)")
    expect(w.get_by_text("2/43").first).to_be_visible()
    open_tab(w, "Simulate")
    expect(w.get_by_role("row", name="Return")).to_contain_text("199.07%")
    hold_a_simulation(page, w)
    press(w, "Stop")
    page.evaluate("release()")
    expect(w.get_by_text("Stopped.")).to_be_visible()

    open_tab(w, "Options")
    assert sw.load_game(saved(page, w, "Save game", tmp_path)).moves == game.moves
    assert saved(page, w, "Moves as CSV", tmp_path).read_text("utf-8").count("\n") == game.pulls + 1
    w.get_by_text("Each reel's weights").click()
    w.get_by_label("Table of reels").fill("Symbol\tReel 1\tReel 2\nA\t1\t2\nB\tx\t3\nC\t1\t1")
    expect(w.get_by_text("(B3, 'x')").first).to_be_visible()
    w.get_by_label("Table of reels").fill((SAMPLES / "reels-strips.tsv").read_text("utf-8"))
    w.get_by_label("Payment").fill((SAMPLES / "paytable-clean.csv").read_text().replace(",", "\t"))
    expect(w.locator(".preview")).to_contain_text("1363/200")
    assert str(sw.odds(sw.load_machine(saved(page, w, "Save machine", tmp_path))).rtp) == "1363/200"

    theirs = sw.Game(sw.fruit().replace(name="Café"), seed=3)
    theirs.play(27)
    sw.save_game(theirs, path := tmp_path / "theirs.json")
    path.write_bytes(path.read_text().replace("\\u00e9", "é").encode("cp1252"))
    w.locator("input[type=file]").set_input_files(path)
    expect(button(w, "Machine: Café")).to_be_visible()
    w.get_by_role("switch", name="Coach").click()
    expect(w.locator(".coach")).to_contain_text("Nudge reel 1: a sure +4 chips")
    choose_machine(w, "Five-reel fruits")
    open_tab(w, "Odds")
    expect(w.get_by_text(str(sw.odds(sw.five_reel()).rtp)).first).to_be_visible(timeout=60_000)

    away = {url for url in asked if not url.startswith(("blob:", "data:", address))}
    assert away
    assert [url for url in away if not url.startswith(PYODIDE)] == []


def test_a_failed_load_says_why_and_can_be_tried_again(web, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.context.route("**/pyodide.mjs", lambda route: route.abort(), times=1)
    page.goto(web.publish("classic"))
    expect(page.get_by_text("pyodide/pyodide.mjs could not be reached")).to_be_visible()
    expect(page.get_by_role("alert").first).to_contain_text("Check your connection")
    expect(page.get_by_text("scripts are blocked")).to_be_hidden()
    w = page.locator(".slotwidget")
    expect(w.locator(".frame.dark .reel")).to_have_count(3)
    expect(button(w, "Pull")).to_be_disabled()

    faults = {
        "pyodide.asm.mjs": ({"body": "<html>Sign in"}, "pyodide.asm.mjs is no script"),
        "pyodide.asm.wasm": ({"body": "<html>Sign in"}, "WebAssembly"),
        "python_stdlib.zip": ({"status": 404}, "python_stdlib.zip answered with error 404"),
    }
    for name, (answer, cause) in faults.items():
        page.context.route(f"**/{name}", lambda route, _, a=answer: route.fulfill(**a), times=1)
        press(page, "Retry")
        expect(page.locator(".failed")).to_contain_text(cause)
    press(page, "Retry")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(when_ready(page), "Pull")
    expect_pulls(w, 1)
    assert page.evaluate(FITS)
    page.emulate_media(color_scheme="light")
    expect(w.locator(".frame.dark")).to_have_count(0)


def test_a_game_outlives_a_reload_and_a_link_carries_its_start(web, page):
    machine = sw.classic(jackpot=36).replace(name="<img src=x onerror=alert(1)>")
    first, second = (web.publish(machine, name, animate=False) for name in ("a.html", "b.html"))
    page.goto(f"{first}?verifier=private")
    press(w := when_ready(page), "×100")
    expect(w.locator(".counts dd").first).not_to_have_text("0")
    standing = w.locator(".counts dd").all_inner_texts()
    page.reload()
    expect(when_ready(page).locator(".counts dd")).to_have_text(standing)

    open_tab(w, "Ask")
    w.get_by_label("Question", exact=True).fill("P(prize = 36)")
    page.keyboard.press("Enter")
    expect(w.get_by_text("1/216").first).to_be_visible()
    press(page, "Copy link")
    expect(page.get_by_label("Link")).to_be_visible()
    fragment = page.url.split("#")[1]
    assert page.url == f"{first}?verifier=private#{fragment}"
    assert page.get_by_label("Link").input_value() == f"{first}#{fragment}"

    page.goto(second)
    expect_pulls(when_ready(page), 0)
    page.goto(f"{second}#{fragment[:-3]}")
    expect(page.get_by_text("damaged, or was cut short")).to_be_visible()
    page.goto(f"{second}#{fragment}")
    expect(w.get_by_label("Question", exact=True)).to_have_value("P(prize = 36)")
    expect(page.get_by_text("damaged")).to_have_count(0)
    open_tab(w, "Play")
    press(w, "×100")
    expect(w.locator(".counts dd")).to_have_text(standing)
    expect(page.locator("img")).to_have_count(0)


def test_graded_homework_is_handed_in_from_a_phone(web, page, homework, tmp_path):
    sheet = homework("false")
    right = str(sheet.paper("s1").answers[0])
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(web.publish(sheet, "1/week2.html"))
    expect(page).to_have_title("Week </script><b>2</b>")
    when_ready(page).get_by_label("Your student number").press_sequentially("S1\n")
    press(w := page.locator(".slotwidget"), "Pull")
    expect_pulls(w, 1)
    w.get_by_label("Your answer: A prize?").fill(right)
    expect(w.locator(".reading").first).to_contain_text(f"Read as {right}")

    page.evaluate("localStorage.clear()")  # as Moodle does, which also moves the page
    page.goto(web.publish(sheet, "2/week2.html"))
    expect(when_ready(page).get_by_label("Your answer").first).to_have_value(right)
    expect_pulls(w, 1)
    assert page.evaluate(FITS)
    assert sheet.mark(saved(page, w, "Hand in", tmp_path)).to_frame()["score"].tolist() == [1]

    page.emulate_media(media="print", color_scheme="dark")
    expect(w.locator(".frame.dark .task .text").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(w.get_by_text("The pay table", exact=True)).to_be_visible()
    expect(w.get_by_role("button").locator("visible=true")).to_have_count(0)


def test_homework_in_frames_that_block_scripts_and_downloads(web, page, homework, tmp_path):
    sheet = homework("true")
    right = str(sheet.paper("s1").answers[0])
    web.publish(sheet, "week2/index.html")
    frames = [
        f'<iframe src="week2/" sandbox="{allowed}" width=700 height=400></iframe>'
        for allowed in ("allow-same-origin", "allow-same-origin allow-scripts")
    ]
    (web.folder / "course.html").write_text("".join(frames))
    page.goto(f"{web.url}/course.html")
    like_canvas, frame = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    expect(like_canvas.get_by_text("download the file and open it")).to_be_visible()

    # The first release kept answers by address and by place.
    for address, student, typed in [
        ("/week2/index.html", "s1", right),
        ("/other.html", "s1", "1/2"),
        ("/week2/", "s2", "1/3"),
    ]:
        whose = json.dumps([address, sheet.title, student], separators=(",", ":"))
        kept = [f"slotwidget:{whose}:0", json.dumps({"typed": typed, "checked": True})]
        page.evaluate("([key, draft]) => localStorage.setItem(key, draft)", kept)
    (w := when_ready(frame)).get_by_label("Your student number").press_sequentially("S1\n")
    expect(w.get_by_text("Check that each is beside its question")).to_be_visible()
    expect(w.get_by_text("Correct.")).to_be_visible()
    expect(w.get_by_role("img", name="The grid")).to_be_visible()

    button(w, "Hand in").press("Enter")
    expect(w.get_by_text("Look for week-script-b-2-b-s1.json")).to_be_in_viewport(ratio=1)
    w.get_by_text("No file in your downloads?").click()
    (pasted := tmp_path / "pasted.txt").write_text(w.get_by_label("Text of the file").input_value())
    assert sheet.mark(pasted).to_frame()["score"].tolist() == [1]
    w.get_by_label("Your answer").last.fill("2")
    expect(w.get_by_text("hand in again")).to_be_visible()
    expect(w.get_by_label("Text of the file")).to_be_hidden()


def test_an_exercise_on_an_urn_is_a_page(web, page, serious_faults):
    urn = sw.urn({"Red": 3, "Blue": 5}, draws=2)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(web.publish(sw.exercise(urn, "P(count(Red) = 2)")))
    answer = (w := when_ready(page)).get_by_label("Your answer")
    answer.press_sequentially("9/64\n")
    expect(w.get_by_text("as if each ball were put back")).to_be_visible()
    answer.fill("3/28")
    answer.press("Enter")
    expect(w.get_by_text("Correct.")).to_be_visible()
    page.wait_for_function("Object.values(localStorage).some((kept) => kept.includes('3/28'))")
    answer.fill("6/56")

    page.reload()
    expect(when_ready(page).get_by_label("Your answer")).to_have_value("6/56")
    expect(w.get_by_text("Correct.")).to_have_count(0)  # which was said of another answer
    press(w, "Show the working")
    expect(w.get_by_role("img", name="The tree")).to_be_visible()
    assert page.evaluate(FITS)
    assert serious_faults() == []


def test_mancala_in_a_frame(web, page):
    web.publish("mancala", "board.html", level="medium", animate=False)
    (web.folder / "course.html").write_text('<iframe src="board.html" width=700 height=700>')
    page.goto(f"{web.url}/course.html")
    press(w := when_ready(page.frame_locator("iframe")), "Your hole E, 3 seeds")
    expect(w.get_by_label("Turn")).to_have_text("2")
    story = w.locator(".story").text_content()
    page.reload()
    expect(when_ready(page.frame_locator("iframe")).locator(".story")).to_have_text(story)
    expect(w.get_by_label("Level")).to_have_value("medium")


def test_a_page_opens_from_disk_and_saves_another(web, page, tmp_path):
    site.stand_in_for_the_cdn(page.context)
    sw.save_page("classic", tmp_path / "disk.html")
    page.goto((tmp_path / "disk.html").as_uri())
    open_tab(w := when_ready(page), "Options")
    w.get_by_label("Seed").fill("7")
    made_here = saved(page, w, "Save as web page", tmp_path)
    sw.save_page("classic", tmp_path / "direct.html", seed=7)
    assert made_here.read_bytes() == (tmp_path / "direct.html").read_bytes()
