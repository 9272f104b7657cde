import pytest
from playwright.sync_api import expect

import slotwidget as sw
from tests.browser import hosts
from tests.browser.controls import button, expect_pulls, press, saved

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
    press(guess, "Check")
    expect(guess.locator(".verdict.wrong")).to_contain_text("Type a number")
    answer(guess, "").press_sequentially("xdd")
    expect(guess.locator(".reading.unreadable")).to_contain_text("Type a number")
    answer(guess, "20").press("Enter")
    expect(guess.get_by_text("between 0 and 1")).to_be_visible()
    expect(guess.get_by_text("1/18")).to_have_count(0)
    answer(guess, "10%")
    button(guess, "Check").dblclick()
    expect(guess.locator(".truth")).to_contain_text("Your guess10%The answer1/18")

    press(task, "Hint")
    answer(task, "2/43").press("Shift+Enter")
    expect(task.locator(".verdict.wrong")).to_be_visible()
    expect(task.get_by_text("1/18")).to_have_count(0)
    answer(task, "1 in 18")
    expect(task.locator(".reading")).to_contain_text("Read as 1/18")
    page.keyboard.press("Control+Enter")
    expect(task.get_by_role("img")).to_be_visible()
    assert notebook.python("[task.typed, task.correct]") == ["1 in 18", True]
    assert (notebook.cell_sources, serious_faults()) == (cells, [])


def test_answers_come_back_after_the_server_is_restarted(page, tmp_path):
    cells = [
        f"import slotwidget as sw\nsw.predict({QUESTION})",
        f"task = sw.exercise({QUESTION}); task",
    ]
    guess, task = (page.locator(".slotwidget").nth(at) for at in (0, 1))
    port = hosts.free_port()
    with hosts.jupyter(tmp_path, port=port) as server:
        name = hosts.write_notebook(server.folder, cells)
        (notebook := hosts.Notebook(page, server, name)).run_all()
        expect(task).to_be_visible(timeout=60_000)
        answer(guess, "10%").press("Enter")
        answer(task, "1/18").press("Enter")
        expect(task.get_by_text("Correct.")).to_be_visible()
        notebook.command("docmanager:save")
        page.evaluate("sessionStorage.clear()")  # as closing the tab does
        page.goto("about:blank")

    with hosts.jupyter(tmp_path, port=port) as server:
        (notebook := hosts.Notebook(page, server, name)).run_all()
        expect(guess.locator(".truth")).to_contain_text("Your guess10%", timeout=60_000)
        expect(task.get_by_text("Correct.")).to_be_visible()
        assert notebook.python("[task.typed, task.correct]") == ["1/18", True]

        press(guess, "Clear")
        expect(guess.get_by_text("1/18")).to_have_count(0)
        answer(guess, "half-typed")
        notebook.run_all()
        expect(task.get_by_text("Correct.")).to_be_visible()
        expect(guess.get_by_label("Your answer")).to_have_value("half-typed")
        expect(button(guess, "Check")).to_be_visible()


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
    answer(w, "to do later", 1)
    notebook.run_all()
    press(w, "Begin")
    expect(w.get_by_label("Your answer").nth(1)).to_have_value("to do later")

    press(w, "Not you?")
    expect(w.get_by_label("Your student number")).to_have_value("")
    w.get_by_label("Your student number").fill("s2")
    press(w, "Begin")
    expect(w.locator(".notice")).to_contain_text("own numbers. The answers typed for S1 are still")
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


def test_answers_follow_their_questions_and_a_hand_in_is_loaded(
    open_lab, page, lab_server, tmp_path, serious_faults
):
    def set_homework(*texts, machine="classic"):
        top = f'format = 1\ntitle = "Edits"\nmachine = "{machine}"\nfeedback = false\n'
        questions = [f'[[question]]\nask = "P(win)"\ntext = "{text}"\n' for text in texts]
        (lab_server.folder / "edits.toml").write_text(top + "".join(questions))

    def expect_answers(**typed):
        expect(w.get_by_label("Your answer")).to_have_count(len(typed))
        for text, value in typed.items():
            expect(w.get_by_label(f"Your answer: {text}", exact=True)).to_have_value(value)

    set_homework("A", "B")
    page.set_viewport_size({"width": 1200, "height": 3000})
    notebook, w = open_lab("w = sw.WorksheetWidget('edits.toml', 's1'); w")
    first_release = ['slotwidget:["","Edits","s1"]:1', '{"typed":"1/3","checked":false}']
    page.evaluate("([key, draft]) => localStorage.setItem(key, draft)", first_release)
    notebook.run_all()
    expect_answers(A="", B="1/3")
    answer(w, "1/2", 0).press("Shift+Enter")
    expect_answers(A="1/2", B="1/3")
    page.evaluate(f"void {hosts.KERNEL}.requestExecute({{code: 'import time; time.sleep(2)'}})")
    hand_in = saved(page, w, "Hand in", tmp_path)  # which waits for a busy Python

    set_homework("New", "B", "A")
    notebook.run_all()
    expect_answers(New="", B="1/3", A="1/2")
    set_homework("New", "B", "Reworded")
    notebook.run_all()
    expect_answers(New="", B="1/3", Reworded="")  # a question moved and reworded is another one
    w.get_by_text("questions that have changed or gone").click()
    expect(w.locator(".strays tbody tr")).to_have_text(["A1/2"])
    set_homework("A", "Mended")
    notebook.run_all()
    expect_answers(A="1/2", Mended="1/3")
    expect(w.get_by_text("check your answer. It was: B")).to_be_visible()
    set_homework("B", "A", "C", machine="sevens")
    notebook.run_all()
    expect(w.locator(".strays tbody tr")).to_have_count(2)
    expect_answers(B="", A="", C="")

    set_homework("B", "A")
    notebook.run_all()
    expect_answers(B="1/3", A="1/2")
    answer(w, "0.9", 0)
    notebook.run("w.student = 's2'")
    press(w, "They are mine: copy them here")
    expect_answers(B="0.9", A="1/2")
    w.locator(".hand-in input[type=file]").set_input_files(hand_in)
    expect(w.get_by_text("is the hand-in of s1, and this is the paper of s2")).to_be_visible()
    press(w, "Not you?")
    expect(button(w, "Begin")).to_be_visible()
    w.locator(".who input[type=file]").set_input_files(hand_in)
    expect(w.get_by_text("Loaded 2 answers")).to_be_visible()
    expect_answers(B="1/3", A="1/2")
    expect(w.get_by_text("This replaced your answer 0.9")).to_be_visible()
    assert serious_faults() == []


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
