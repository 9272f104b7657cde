"""From a click to the new balance in real JupyterLab, against a bare anywidget counter."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser import chromium, hosts

CLICKS = 60
COUNTER = '''
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = "counter";
        button.textContent = "0";
        button.onclick = () => model.send({});
        model.on("change:value", () => { button.textContent = model.get("value"); });
    } };
    """
    value = traitlets.Int().tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "value", counter.value + 1))
counter
'''
SLOT = """
import slotwidget as sw
w = sw.SlotWidget(seed=1, animate=False, max_pulls=10**6, chips=9000)
w
"""
TIME_CLICK = """([button, display]) => new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
        observer.disconnect();
        display.getBoundingClientRect();
        const elapsed = performance.now() - start;
        setTimeout(() => resolve(elapsed), 100);
    });
    observer.observe(display, { childList: true });
    button.click();
})"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        hosts.jupyter(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        page = chromium.launch(playwright).new_page(viewport={"width": 1200, "height": 1600})
        name = hosts.write_notebook(server.folder, [COUNTER, SLOT])
        notebook = hosts.Notebook(page, server, name)
        notebook.run_all()
        bare = [page.locator("#counter").element_handle()] * 2
        slot = [page.locator(part).element_handle() for part in (".primary", "#chips")]
        for label, pulls in (("a new game", 0), ("after 10,000 pulls", 10_000)):
            notebook.run(f"w.game.play({pulls})")
            pairs = [[page.evaluate(TIME_CLICK, w) for w in (bare, slot)] for _ in range(CLICKS)]
            theirs, ours = map(median, zip(*pairs, strict=True))
            print(
                f"Click to balance, {label}: {ours:.1f} ms; bare counter {theirs:.1f} ms; "
                f"{ours / theirs:.2f}× (target: at most {1.5 * theirs + 10:.1f} ms)"
            )


if __name__ == "__main__":
    main()
