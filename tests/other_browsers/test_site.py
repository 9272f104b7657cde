from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.browser.site import serving
from tests.other_browsers.controls import Widget, wait_for, when_ready
from tests.site.notebooks import code, run, write


def test_a_site_marks_an_answer_and_keeps_it(driver, tmp_path):
    write(tmp_path / "a.ipynb", "# One", code("sw.exercise('roll 2 dice', 'P(sum(dice) = 7)')"))
    write(tmp_path / "b.ipynb", "# Two", code("sw.AskWidget('roll 4 dice; P(at least one six)')"))
    assert run("site", tmp_path, "-o", tmp_path, "--pyodide", "/pyodide/").exit_code == 0
    with serving(tmp_path) as web:
        driver.get(f"{web.url}/a.html")
        (task := Widget(driver)).fill("Your answer", "1/6", Keys.ENTER)
        wait_for(lambda: "Correct." in task.texts(".verdict"), "a verdict", 120)

        driver.find_element(By.CSS_SELECTOR, "a[rel=next]").click()
        wait_for(lambda: driver.title == "Two", "the next lesson")
        when_ready(driver).expect_text("671/1296")
        driver.back()
        wait_for(lambda: driver.title == "One", "the first lesson")
        Widget(driver).expect_text("Correct.")

        driver.get(web.url)
        wait_for(lambda: "1 of 1 right" in driver.find_element(By.ID, "page").text, "progress")
