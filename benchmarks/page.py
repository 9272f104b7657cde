"""A saved page from loopback: its start against bare Pyodide and NumPy, and a click."""

import tempfile
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.click import CLICKS, TIME_CLICK
from tests.browser import chromium, site
from tests.browser.controls import press, when_ready

STARTS = 9
BARE_WORKER = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
(await loadPyodide({ packages: ["numpy"] })).pyimport("numpy");
postMessage("");
"""
BARE = """<script>
new Worker("bare.mjs", { type: "module" }).onmessage = () => {
    document.body.innerHTML = '<div class="stage"><div class="slotwidget">Ready</div></div>';
};
</script><body>"""
IS_READY = """() => document.querySelector(".slotwidget")
    && !document.querySelector(".widget > script, .stage[aria-busy]")"""
TIME_READY = f"() => ({IS_READY})() && performance.now()"


def time_to_ready(browser: Browser, url: str) -> float:
    with browser.new_context() as first_visit:
        page = first_visit.new_page()
        page.goto(url)
        return page.wait_for_function(TIME_READY, polling=10, timeout=90_000).json_value() / 1000


def compare_starts(browser: Browser, web: site.Site, url: str) -> str:
    """A first visit's wait, against that for Pyodide and NumPy alone."""
    (web.folder / "bare.mjs").write_text(BARE_WORKER)
    (web.folder / "bare.html").write_text(BARE)
    both = (f"{web.url}/bare.html", url)
    pairs = [[time_to_ready(browser, each) for each in both] for _ in range(STARTS)]
    theirs, ours = map(median, zip(*pairs, strict=True))
    return f"{ours:.2f} s; Pyodide and NumPy {theirs:.2f} s; {ours / theirs:.2f}×"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        site.serving(folder, knows_modules=True) as web,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        url = web.publish("fruit", seed=1, animate=False, max_pulls=10**6, chips=9000)
        size = (web.folder / "page.html").stat().st_size / 1e6
        starts = compare_starts(browser, web, url)
        print(f"Page of {size:.2f} MB, ready to pull: {starts} (target: 1.5×)")
        page = browser.new_page()
        page.goto(url)
        slot = when_ready(page)
        parts = [page.locator(part).element_handle() for part in (".primary", "#chips")]
        for label, thousands in (("a new game", 0), ("after 10,000 pulls", 10)):
            for _ in range(thousands):
                press(slot, "×1,000")
                page.wait_for_timeout(1000)
            clicks = sorted(page.evaluate(TIME_CLICK, parts) for _ in range(CLICKS))
            print(
                f"Page, click to balance, {label}: {median(clicks):.1f} ms, "
                f"and nine in ten within {clicks[CLICKS * 9 // 10]:.1f} ms (target: 50 ms)"
            )


if __name__ == "__main__":
    main()
