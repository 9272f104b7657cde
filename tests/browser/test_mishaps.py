"""What a class does to a widget: interrupts, lost messages, double-clicks and slips."""

from playwright.sync_api import expect

from tests.browser import hosts
from tests.browser.controls import (
    button,
    chips,
    choose_machine,
    expect_in_step,
    expect_pulls,
    open_tab,
    press,
)

DROP = """
def drop(kind, times=1):
    send, left = w.comm.send, [times]
    def lossy(data=None, **rest):
        if left[0] and data["method"] == kind:
            left[0] -= 1
        else:
            send(data=data, **rest)
    w.comm.send = lossy
"""
BUSY_UNTIL = """
import os, time
def keep_busy(change):
    while not os.path.exists({path!r}):
        time.sleep(0.05)
    time.sleep(0.5)
w.observe(keep_busy, "coach")
"""
COUNT_SNAPSHOTS = """
import time
send, sent, began = w.send_state, [], time.monotonic()
w.send_state = lambda keys: (sent.append(1), send(keys))
for _ in range(600):
    w.game.pull()
"""


def test_lost_updates_and_lost_replies_do_not_freeze_the_game(open_lab, page):
    notebook, w = open_lab(f"{DROP}\nw = sw.SlotWidget(seed=3, animate=False); w")
    notebook.run("drop('update'); w.machine = 'sevens'; w.game.pull()")
    expect(button(w, "Machine: Lucky sevens")).to_be_visible()
    notebook.run("drop('update'); w.game.pull(); w.game.pull(); drop('update'); w.game.pull()")
    expect_pulls(w, 4)

    w.hover()
    notebook.run("drop('custom')")
    press(w, "Pull")
    expect(w.get_by_role("alert")).to_contain_text("was lost")
    press(w, "Pull")
    expect_pulls(w, 6)
    expect_in_step(notebook, w)


def test_an_interrupted_loop_leaves_a_game_that_plays(open_lab, page):
    notebook, w = open_lab("w = sw.SlotWidget('classic', chips=10**6, animate=False); w")
    page.evaluate(f"void {hosts.KERNEL}.requestExecute({{code: 'while True: w.game.pull()'}})")
    expect(w.locator(".counts dd").first).not_to_have_text("0")
    page.evaluate(f"{hosts.KERNEL}.interrupt()")
    page.wait_for_function(hosts.READY)
    expect_pulls(w, pulls := notebook.python("w.game.pulls"))
    press(w, "Pull")
    expect_pulls(w, pulls + 1)


def test_a_loop_of_pulls_is_not_drawn_pull_by_pull(open_lab):
    notebook, w = open_lab("w = sw.SlotWidget('classic', chips=10**6); w")
    w.locator(".balance").evaluate(
        """box => new MutationObserver(() => window.draws = (window.draws ?? 0) + 1)
            .observe(box, {subtree: true, childList: true})"""
    )
    notebook.run(COUNT_SNAPSHOTS)
    expect_pulls(w, 600)
    sent, seconds = notebook.python("len(sent), time.monotonic() - began")
    assert w.page.evaluate("draws") <= sent <= 12 + 15 * seconds


def test_a_click_that_waited_for_the_kernel_is_not_played_and_a_restart_shows(
    open_lab, page, tmp_path
):
    release = tmp_path / "release"
    slow = BUSY_UNTIL.format(path=str(release))
    notebook, w = open_lab(f"w = sw.SlotWidget(); w.game.play(3)\n{slow}\nw", "w")
    other = notebook.widgets.nth(1)
    expect_pulls(other, 3)
    w.get_by_role("switch", name="Coach").click()
    expect(other.locator(".coach")).to_be_attached()
    button(other, "New game").dispatch_event("click")
    expect(other.locator(".frame.cut-off")).to_be_attached()
    release.touch()
    expect(other.get_by_role("alert")).to_contain_text("was not done")
    assert notebook.python("w.game.pulls") == 3

    page.evaluate(f"{hosts.KERNEL}.restart()")
    expect(w.locator(".frame.cut-off")).to_be_attached()
    expect(w.get_by_role("alert")).to_contain_text("this cell again")


def test_a_second_press_never_does_a_second_thing(open_lab, page):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3); w", "m = sw.MancalaWidget(animate=False); m")
    button(w, "Pull").dblclick()
    expect_pulls(w, 1)
    press(w, "Pull")
    expect(w.locator(".message")).to_contain_text("Spinning")
    page.keyboard.press("Space")
    expect(w.locator(".message")).to_contain_text("move one or two reels")
    press(w, "Add chips")
    button(w, "Add").dblclick()
    expect(w.locator(".message")).to_contain_text("50 chips added")
    open_tab(w, "Options")
    press(w, "Pin")
    button(w, "Continue").dblclick(delay=60)
    expect(w.get_by_text("Credit added")).to_be_visible()
    assert notebook.python("[m.kind for m in w.game.moves]") == ["pull"] * 2 + ["add_chips"] * 2

    board = notebook.widgets.nth(1)
    board.get_by_role("button", name="Your hole E").dblclick(delay=60)
    expect(board.get_by_label("Turn")).to_have_text("2")
    expect(board.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_a_long_simulation_shows_progress_and_stops(open_lab):
    _, w = open_lab("w = sw.SlotWidget('five_reel', animate=False); w")
    open_tab(w, "Simulate")
    expect(w.get_by_role("row", name="Return")).to_be_visible()
    w.get_by_label("Players", exact=True).fill("100000")
    w.get_by_label("Strategy").select_option("kelly")
    expect(w.get_by_role("progressbar")).to_be_visible()
    press(w, "Stop")
    expect(w.get_by_text("Stopped.")).to_be_visible()
    expect(w.locator(".results")).to_have_css("opacity", "0.45")
    open_tab(w, "Play")
    expect(w.locator("[aria-busy=true]")).to_have_count(0)


def test_work_comes_back_and_messages_go(open_lab, page):
    _, w = open_lab("w = sw.SlotWidget('classic', seed=3); w.game.play(4); w")
    press(w, "Exit", "Back to it")
    expect(button(w, "Pull")).to_have_attribute("aria-disabled", "false")
    expect(w.locator(".frame")).to_be_focused()
    expect_pulls(w, 4)
    press(w, "Add chips")
    w.locator(".graph").first.click(position={"x": 5, "y": 5})
    expect(w.get_by_label("How many?")).to_be_hidden()

    open_tab(w, "Options")
    press(w, "Tune")
    expect(w.get_by_text("Tuned to")).to_be_visible()
    w.get_by_label("Stake", exact=True).fill("2")
    expect(w.get_by_text("Tuned to")).to_be_hidden()
    w.get_by_text("Each reel's weights").click()
    w.get_by_label("BAR on reel 1").fill("x")
    w.get_by_label("BAR on reel 2").fill("2")
    w.get_by_label("Name").fill("Mine")
    expect(w.get_by_label("Table of reels")).not_to_have_value("")
    expect(w.get_by_text("must be a plain number")).to_be_visible()
    choose_machine(w, "Lucky sevens")
    expect(w.get_by_label("Name")).to_have_value("")
    choose_machine(w, "Classic bandit")
    expect(w.get_by_label("Name")).to_have_value("Mine")
    press(w, "Run")
    expect(button(w, "Machine: Mine")).to_be_visible()
    choose_machine(w, "Lucky sevens")
    choose_machine(w, "Mine")


def test_a_phone_shows_the_whole_bet_and_title_and_a_refusal_by_its_control(open_lab, page):
    _, w = open_lab("w = sw.SlotWidget('sevens', name='Lucky sevens for the Tuesday class'); w")
    page.set_viewport_size({"width": 390, "height": 700})
    bet = w.get_by_label("Bet", exact=True)
    bet.fill("2001")
    for part in (bet, w.locator(".title span")):
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")
    button(w, "Undo").scroll_into_view_if_needed()
    press(w, "Undo")
    expect(w.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    assert (
        abs(w.get_by_role("alert").bounding_box()["y"] - button(w, "Undo").bounding_box()["y"]) < 90
    )
    expect(chips(w)).to_have_text("2000")


def test_mancala_keeps_its_keys_and_its_rules(open_lab, page):
    notebook, w = open_lab("w = sw.MancalaWidget(level='medium', animate=False); w")
    expect(w.get_by_text("press A to F")).to_be_hidden()
    w.get_by_label("Level").focus()
    expect(w.get_by_text("press A to F")).to_be_visible()
    page.keyboard.press("e")
    expect(w.get_by_label("Turn")).to_have_text("2")
    w.get_by_role("img", name="Computer's hole A").click()
    expect(w.get_by_role("alert")).to_contain_text("your own holes")
    w.get_by_text("Board and rules").click()
    w.get_by_label("Sow into both stores").check()
    press(w, "New game")
    expect(w.get_by_text("Last game: medium, turn 2")).to_be_visible()
    assert notebook.python("w.level, w.sow_both_stores") == ["medium", True]
