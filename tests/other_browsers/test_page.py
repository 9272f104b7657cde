import pytest
from selenium.webdriver import Keys

import slotwidget as sw
from tests.browser.site import serving
from tests.other_browsers.controls import when_ready


@pytest.fixture
def web(tmp_path):
    with serving(tmp_path) as site:
        yield site


def test_a_page_plays_answers_and_outlives_a_reload(driver, web):
    driver.get(web.publish("classic", seed=7))
    w, game = when_ready(driver), sw.Game(sw.classic(), seed=7)
    w.press("×100")
    game.play(100)
    w.expect_chips(game.chips)

    driver.refresh()
    w = when_ready(driver)
    w.expect_pulls(game.pulls)
    w.open_tab("Ask")
    w.fill("Question", "P(reel 1 is Bell | win)", Keys.ENTER)
    w.expect_text("2/43", ".result")
