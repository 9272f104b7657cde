from selenium.webdriver import Keys

import slotwidget as sw
from tests.other_browsers.controls import wait_for


def test_pulling(open_lab):
    w, game = open_lab("sw.SlotWidget('classic', seed=3)"), sw.Game(sw.classic(), seed=3)
    w.press("Pull")
    w.expect_pulls(1)
    game.pull()
    w.control(f"Reels: {'; '.join(map(', '.join, game.window))}", "[role=img]")
    w.expect_chips(game.chips)


def test_asking(open_lab):
    w = open_lab("sw.SlotWidget('classic', seed=3)")
    w.open_tab("Ask")
    w.expect_text("43/216", ".result")
    w.fill("Question", "P(reel 1 is Bell | win)", Keys.ENTER)
    w.expect_text("2/43", ".result")


def test_changing_an_option(open_lab):
    w = open_lab("sw.SlotWidget(seed=3)")
    w.open_tab("Options")
    w.fill("Stake", "4")
    w.press("Run")
    w.expect_text("for 4 chips")
    w.open_tab("Ask")
    w.expect_text("P(win) =", ".result")  # or this first question may land in the emptied box
    w.fill("Question", "E(prize - gain) / 7", Keys.ENTER)
    w.expect_text("4/7", ".result")


def test_an_exercise(open_lab):
    w = open_lab("sw.exercise(sw.classic(), 'P(win | reel 1 is Bell)')")
    w.fill("Your answer", "2/43", Keys.ENTER)
    wait_for(lambda: w.parts(".verdict.wrong"), "a wrong answer's verdict")
    w.fill("Your answer", "1 in 18")
    w.press("Check")
    wait_for(lambda: w.parts(".verdict.right"), "a right answer's verdict")
