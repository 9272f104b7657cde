"""Finds a widget's parts inside its shadow root, by the names that the browser gives them."""

from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PARTS = """
    const [host, selector] = arguments;
    return [...host.shadowRoot.querySelectorAll(selector)].filter((part) => part.checkVisibility());
"""
FIELDS = "input, textarea, select"


def wait_for(find, what, seconds=30):
    """The first true value that `find` gives."""
    redrawn = (NoSuchElementException, StaleElementReferenceException)
    return WebDriverWait(None, seconds, 0.1, redrawn).until(lambda _: find(), f"Never saw {what}")


def is_named(part, name):
    """An answer box's name goes on, after a colon, with its question."""
    return name in (part.accessible_name, part.accessible_name.partition(":")[0])


class Widget:
    """The first widget on the driver's page, once it is there."""

    def __init__(self, driver):
        self.driver = driver
        self.host = wait_for(
            lambda: driver.find_element(By.CLASS_NAME, "slotwidget"), "a widget", 90
        )

    def parts(self, selector):
        """Those that are on show now."""
        return self.driver.execute_script(PARTS, self.host, selector)

    def control(self, name, selector=f"button, {FIELDS}"):
        def named():
            return next((p for p in self.parts(selector) if is_named(p, name)), None)

        return wait_for(named, f"a control named {name!r}")

    def press(self, *names, selector="button:not([role=tab])"):
        for name in names:
            self.control(name, selector).click()

    def open_tab(self, name):
        self.press(name, selector="[role=tab]")

    def fill(self, name, *keys):
        field = self.control(name, FIELDS)
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", field)
        field.send_keys(*keys)

    def texts(self, selector=".frame"):
        return [part.get_property("innerText") for part in self.parts(selector)]

    def expect_text(self, text, selector=".frame"):
        wait_for(lambda: any(text in each for each in self.texts(selector)), repr(text))

    def expect_pulls(self, number):
        wait_for(lambda: self.texts(".counts dd")[:1] == [str(number)], f"{number} pulls")

    def expect_chips(self, number):
        wait_for(lambda: self.texts("#chips") == [f"{number:,}"], f"{number} chips")


def when_ready(driver):
    ready = ".stage:not([aria-busy]) .slotwidget"
    wait_for(lambda: driver.find_element(By.CSS_SELECTOR, ready), "Python start", 120)
    return Widget(driver)
