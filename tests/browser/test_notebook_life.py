"""What goes wrong with widgets in a live notebook."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser import hosts
from tests.browser.controls import ANIMATIONS, chips, expect_in_step, expect_pulls, open_tab, press


def test_late_views_agree_and_other_widgets_are_their_own(open_lab, page):
    notebook, first = open_lab("w = sw.SlotWidget(seed=3); w.game.play(3); w", "w")
    expect_pulls(first, 3)
    second = notebook.widgets.nth(1)
    second.scroll_into_view_if_needed()
    second.get_by_role("button", name="Pull").click()
    for view in (first, second):
        expect_pulls(view, 4)
        expect_in_step(notebook, view)

    notebook.command("docmanager:save")
    page.reload()
    expect_pulls(first, 4)
    assert first.evaluate(ANIMATIONS) == 0


def test_a_busy_kernel_is_named_and_brings_no_burst_of_pulls(open_lab):
    slow_once = "w.observe(lambda change: change.old == 50 and time.sleep(3), 'chips')"
    notebook, w = open_lab(f"import time\nw = sw.SlotWidget(paytable=0)\n{slow_once}\nw")
    press(w, *["Pull"] * 5)
    expect(w.get_by_role("alert")).to_contain_text("busy")
    expect(w.get_by_role("alert", include_hidden=True)).to_be_empty()
    assert notebook.python("w.game.pulls") == 1


def test_a_restarted_kernel_and_a_broken_observer_are_named(open_lab, page):
    _, w = open_lab("w = sw.SlotWidget(paytable=0); w.observe(lambda _: 1 / 0, 'chips'); w")
    press(w, "Pull")
    expect(w.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(chips(w)).to_have_text("49")
    page.evaluate(f"{hosts.KERNEL}.restart()")
    page.wait_for_function(hosts.READY)
    press(w, "Pull")
    expect(w.get_by_role("alert")).to_contain_text("Run this cell again")


def test_names_stay_text_and_styles_stay_inside(open_lab, page):
    names = ["<img src=x onerror=alert(1)>", "$x$"]
    _, w = open_lab(f"sw.SlotWidget(symbols={names}, display='lines reels')")
    for name in names:
        expect(w.locator(".window").get_by_text(name).first).to_be_attached()
    assert w.locator("img, mjx-container").count() == 0
    leak = """() => {
        const probe = document.body.appendChild(document.createElement("div"));
        probe.className = "cabinet";
        return getComputedStyle(probe).display;
    }"""
    assert page.evaluate(leak) == "block"


@pytest.mark.parametrize(
    ("theme", "paper", "widths"),
    [
        ("Dark", "rgb(19, 21, 27)", {"fruit": 1200, "classic": 360}),
        ("Light", "rgb(255, 255, 255)", {"fruit": 360, "sevens": 1200}),
    ],
    ids=["dark", "light"],
)
def test_every_tab_is_accessible_and_fits_a_phone(
    open_lab, page, serious_faults, theme, paper, widths
):
    notebook, w = open_lab("w = sw.SlotWidget(seed=3, display='lines'); w.game.play(26); w")
    notebook.set_theme(theme)
    expect(w.locator(".frame")).to_have_css("background-color", paper)
    for machine, width in widths.items():
        notebook.run(f"w.machine = {machine!r}")
        page.set_viewport_size({"width": width, "height": 2000})
        for tab in w.get_by_role("tab").all_inner_texts():
            open_tab(w, tab)
            expect(w.locator("[aria-busy=true]")).to_have_count(0)
            assert w.locator(".frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
            assert serious_faults() == []
    press(w, "Help")
    w.get_by_role("button", name="Machine:").click()
    assert serious_faults() == []


def test_slotwidget_lab_opens_a_tour_whose_first_cell_shows_the_widget(page, tmp_path):
    with hosts.jupyter(tmp_path, [sys.executable, "-m", "slotwidget", "lab"]) as server:
        page.goto(f"{server.url}/?token={server.token}")
        page.wait_for_function(hosts.READY, timeout=90_000)
        page.keyboard.press("Shift+Enter")
        w = page.locator(".slotwidget").first
        expect(w).to_be_visible(timeout=60_000)
        w.get_by_role("button", name="Pull").click()
        expect_pulls(w, 1)
