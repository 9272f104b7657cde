import pytest
from playwright.sync_api import expect

import slotwidget as sw
from tests.browser import hosts
from tests.browser.controls import button, expect_pulls, press

QUESTION = "sw.classic(), 'P(win | reel 1 is Bell)'"
WORKSHEET = """format = 1
title = "Week <b>2</b>"
machine = "classic"
vary = ["weights", "prizes"]
feedback = {}

[[question]]
ask = "P(win | reel 1 is Bell)"
points = 2

[[question]]
ask = "E(prize)"

[[question]]
ask = "P(win)"
"""


def answer(widget, text, at=0):
    box = widget.get_by_label("Your answer").nth(at)
    box.fill(text)
    return box


@pytest.fixture
def set_homework(lab_server, tmp_path):
    """Gives the teacher's worksheet, and puts the student's copy beside the notebooks."""

    def set_with(feedback):
        (path := tmp_path / "week2.toml").write_text(WORKSHEET.format(feedback))
        (sheet := sw.load_worksheet(path)).save_student_copy(lab_server.folder / "week2.toml")
        return sheet

    return set_with


def test_a_prediction_and_then_an_exercise(open_lab, page, serious_faults):
    notebook, guess = open_lab(f"sw.predict({QUESTION})", f"task = sw.exercise({QUESTION}); task")
    task, cells = notebook.widgets.nth(1), notebook.cell_sources
    answer(guess, "").press_sequentially("xdd\n")
    expect(guess.get_by_text("Type a number")).to_be_visible()
    expect(guess.get_by_text("1/18")).to_have_count(0)
    answer(guess, "10%")
    button(guess, "Check").dblclick()
    expect(guess.locator(".truth")).to_contain_text("Your guess10%The answer1/18")

    press(task, "Hint")
    answer(task, "2/43").press("Enter")
    expect(task.locator(".verdict.wrong")).to_be_visible()
    expect(task.get_by_text("1/18")).to_have_count(0)
    answer(task, "1 in 18").press("Enter")
    expect(task.get_by_role("img")).to_be_visible()
    assert notebook.python("[task.typed, task.correct]") == ["1 in 18", True]
    assert (notebook.cell_sources, serious_faults()) == (cells, [])


def test_homework_outlives_every_mishap_and_is_marked(open_lab, page, set_homework, tmp_path):
    sheet = set_homework("false")
    right = [str(value) for value in sheet.paper("s1").answers]
    notebook, w = open_lab("sw.WorksheetWidget(sw.load_worksheet('week2.toml'))")
    expect(w.get_by_text("Week <b>2</b>")).to_be_visible()
    w.get_by_label("Your student number").press_sequentially(" S1\n")
    press(w, "Pull")
    expect_pulls(w, 1)
    expect(w.get_by_role("tab")).to_have_text(["Play"])
    for name in ("Check", "Hint", "Coach"):
        expect(w.get_by_text(name, exact=True).locator("visible=true")).to_have_count(0)
    answer(w, right[0])

    notebook.command("docmanager:save")
    page.reload()
    expect(w.get_by_label("Your answer").first).to_have_value(right[0], timeout=60_000)
    page.evaluate(f"{hosts.KERNEL}.restart()")
    answer(w, "about two", 1)
    notebook.run_all()
    press(w, "Begin")
    expect(w.get_by_label("Your answer").nth(1)).to_have_value("about two")

    press(w, "Not you?")
    w.get_by_label("Your student number").fill("s2")
    press(w, "Begin")
    expect(w.get_by_label("Your answer").first).to_have_value("")
    press(w, "Not you?")
    w.get_by_label("Your student number").fill("s1")
    press(w, "Begin")
    with page.expect_download() as download:
        press(w, "Hand in")
    expect(
        w.get_by_text("blank: question 3. Not readable as an answer: question 2")
    ).to_be_visible()
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    assert sheet.mark(tmp_path / "in").to_frame()["score"].tolist() == [2]


def test_practice_is_checked_and_two_views_agree(open_lab, page, set_homework, serious_faults):
    right = str(set_homework("true").paper("s1").answers[2])
    made = "sw.WorksheetWidget('week2.toml', student='{}')".format
    notebook, w = open_lab(made("s1"), made("S1"), made("s2"))
    same, other = (notebook.widgets.nth(at).get_by_label("Your answer").nth(2) for at in (1, 2))
    page.set_viewport_size({"width": 390, "height": 9000})
    expect(other).to_be_visible()
    answer(w, right, 2).press("Enter")
    expect(w.get_by_text("Correct.")).to_be_visible()
    expect(same).to_have_value(right)
    expect(other).to_have_value("")
    assert w.evaluate("host => host.scrollWidth <= host.clientWidth")
    assert serious_faults() == []

    notebook.run_all()
    expect(notebook.widgets.nth(1).get_by_text("Correct.")).to_be_visible()
