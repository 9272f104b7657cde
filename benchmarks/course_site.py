"""The course's site from loopback: its first lesson against bare Pyodide, and each next lesson."""

import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.page import IS_READY, compare_starts
from slotwidget.site.publishing import save_site
from slotwidget.terminal.course import packaged_notebooks
from tests.browser import chromium, site

TIME_NEXT = f"""() => new Promise((resolve) => {{
    const [start, title] = [performance.now(), document.title];
    const look = () => document.title !== title && ({IS_READY})()
        ? resolve(performance.now() - start) : setTimeout(look, 5);
    document.querySelector("a[rel=next]").click();
    look();
}})"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, site.serving(folder, knows_modules=True) as web:
        notebooks = packaged_notebooks()
        save_site(notebooks, web.folder, "The course", "/pyodide/", lambda _: None)
        size = sum(path.stat().st_size for path in web.folder.rglob("*.*"))
        print(f"The site: {size / 1e6:.1f} MB (target: 8 MB)")
        _, first, *later = notebooks
        url = f"{web.url}/{first.stem}.html"
        with sync_playwright() as playwright:
            browser = chromium.launch(playwright)
            starts = compare_starts(browser, web, url)
            print(f"Every widget of the first lesson: {starts} (target: 1.3×)")
            page = browser.new_page()
            page.goto(url)
            page.wait_for_function(IS_READY, timeout=90_000)
            waits = {}
            for notebook in later:
                page.wait_for_timeout(1000)
                waits[notebook.stem] = page.evaluate(TIME_NEXT) / 1000
            slowest = max(waits, key=waits.__getitem__)
            print(
                f"Every widget of the next lesson: median {median(waits.values()):.2f} s; "
                f"{slowest} {waits[slowest]:.2f} s (target: 1 s)"
            )


if __name__ == "__main__":
    main()
