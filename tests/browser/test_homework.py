"""Word problems, from the teacher's file through two phones to feedback and a resit."""

import zipfile

from playwright.sync_api import expect

import slotwidget as sw
from tests.browser.controls import button, expect_pulls, press, saved, when_ready
from tests.brute import SAMPLES

PHONE = {"width": 360, "height": 740}
FITS = "document.documentElement.scrollWidth <= innerWidth"


def begin(page, address, student):
    page.set_viewport_size(PHONE)
    page.goto(address)
    (w := when_ready(page)).get_by_label("Your student number").press_sequentially(f"{student}\n")
    expect(w.get_by_label("Your answer")).to_have_count(4)
    return w


def answer(w, typed):
    for box, text in zip(w.get_by_label("Your answer").all(), typed, strict=True):
        box.fill(str(text))


def test_a_homework_is_set_marked_and_sat_again(web, page, browser, tmp_path, serious_faults):
    sheet = sw.load_worksheet(SAMPLES / "format-2-worksheet.toml")
    address, first, resits = web.publish(sheet), tmp_path / "first", tmp_path / "resits"
    w = begin(page, address, "ann")
    expect(w.get_by_label("Your answer").first).to_be_in_viewport()
    expect(w.locator("math")).to_be_visible()
    expect(w.get_by_text("A test costs $20 and a second one $15.")).to_be_visible()
    expect(button(w, "Pull")).to_have_count(0)
    press(w, "Play this machine", "Pull")
    expect_pulls(w, 1)
    expect(w.get_by_text("The pay table", exact=True)).to_be_hidden()  # the machine has its own
    assert (page.evaluate(FITS), serious_faults()) == (True, [])
    right = sheet.paper("ann").answers
    answer(w, [1 - right[0], *right[1:]])
    saved(page, w, "Hand in", first)

    page.emulate_media(media="print")
    expect(w.get_by_role("button").locator("visible=true")).to_have_count(0)
    expect(w.get_by_text("The pay table", exact=True)).to_be_visible()
    assert w.locator(".part").first.bounding_box()["height"] > 180  # room to write
    page.emulate_media(media="screen")

    with browser.new_context() as phone:
        other = begin(other_page := phone.new_page(), address, "bo")
        answer(other, sheet.paper("bo").answers)
        saved(other_page, other, "Hand in", first)

    marks = sheet.mark(first)
    (tmp_path / "0.csv").write_text("Login,Homework 3\nann,\nbo,\n")
    marks.fill_gradebook(tmp_path / "0.csv", tmp_path / "1.csv")
    assert (tmp_path / "1.csv").read_text() == "Login,Homework 3\nann,4\nbo,6\n"
    marks.save_feedback(tmp_path / "feedback.zip")
    zipfile.ZipFile(tmp_path / "feedback.zip").extractall(web.folder)
    page.goto(f"{web.url}/homework-3-ann-feedback.html")
    expect(page.get_by_text("That is the chance of the opposite")).to_be_visible()
    assert page.evaluate(FITS)

    w = begin(page, web.publish(sheet, "resit.html", attempt=2), "ann")
    expect(w.get_by_label("Your answer").first).to_have_value("")
    expect(w.locator(".strays")).to_be_hidden()
    answer(w, sheet.paper("ann", attempt=2).answers)
    saved(page, w, "Hand in", resits)
    sheet.paper("bo", attempt=2).hand_in([""] * 4, resits / "bo.json")
    sheet.mark(resits, attempt=2).fill_gradebook(
        tmp_path / "1.csv", tmp_path / "2.csv", keep="best"
    )
    assert (tmp_path / "2.csv").read_text() == "Login,Homework 3\nann,6\nbo,6\n"


def test_drafts_follow_a_word_problem_until_its_numbers_change(open_lab, page, lab_server):
    def set_homework(*questions):
        tables = [
            f'[[question]]\nid = "{name}"\nnumbers = {{ n = "{span}" }}\n'
            f'text = "{text} {{{{n}}}}"\nask = "{{{{n}}}}"\n'
            for name, span, text in questions
        ]
        top = 'format = 2\ntitle = "Drafts"\nfeedback = false\n'
        (lab_server.folder / "drafts.toml").write_text(top + "".join(tables))

    set_homework(("a", "2..9", "First"), ("b", "2..9", "Second"))
    notebook, w = open_lab("sw.WorksheetWidget('drafts.toml', 's1')")
    answer(w, ["11", "22"])
    expect(w.get_by_text("Read as 22.")).to_be_visible()
    set_homework(("b", "2..9", "Reworded"), ("a", "12..19", "First"))
    notebook.run_all()
    expect(w.get_by_label("Your answer: Reworded")).to_have_value("22")
    expect(w.get_by_label("Your answer: First")).to_have_value("")
    expect(w.locator(".strays tbody td")).to_have_text(["11"])


def test_a_machines_numbers_stay_in_view_in_a_notebook(open_lab, page):
    _, w = open_lab(f"sw.WorksheetWidget({str(SAMPLES / 'format-1-worksheet.toml')!r}, 's1')")
    page.set_viewport_size({"width": 1200, "height": 700})
    w.get_by_label("Your answer").nth(7).evaluate("box => box.scrollIntoView({block: 'center'})")
    expect(w.get_by_label("Your answer").first).not_to_be_in_viewport()
    expect(w.locator(".numbers").get_by_text("Reel 1")).to_be_in_viewport()
