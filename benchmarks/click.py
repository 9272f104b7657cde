"""In real JupyterLab: a click against a bare anywidget counter's, and a drag of a slider."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser import chromium, hosts
from tests.browser.controls import open_tab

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


TIME_DRAG = """(slider, value) => new Promise((resolve) => {
    const graph = slider.closest(".sliders").querySelector(".graph");
    const observer = new MutationObserver(() => {
        observer.disconnect();
        graph.getBoundingClientRect();
        const elapsed = performance.now() - start;
        setTimeout(() => resolve(elapsed), 50);
    });
    observer.observe(graph, { subtree: true, childList: true, attributes: true });
    const start = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
})"""
DRAGS = {
    "classic": {"Prize of BAR BAR BAR": range(100, 400, 10), "Weight of CHERRY": range(2, 11)},
    "fruit": {"Prize of Apple Apple Apple": range(6, 16), "Weight of Apple": range(2, 11)},
    "three_stars": {"Prize of Bell Bell Bell": range(31, 61), "Weight of Cherry": range(3, 11)},
}


def time_drags(notebook: hosts.Notebook) -> None:
    """Each value is new, so that no cache can answer for it."""
    open_tab(widget := notebook.widgets.first, "Options")
    widget.get_by_text("Sliders").click()
    for machine, sliders in DRAGS.items():
        notebook.run(f"w.machine = {machine!r}")
        notebook.page.wait_for_timeout(1500)
        for name, values in sliders.items():
            slider = widget.get_by_role("slider", name=name)
            times = [slider.evaluate(TIME_DRAG, value) for value in values]
            print(f"Drag on {machine}, {name}: {median(times):.1f} ms (target: 50 ms)")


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
        time_drags(notebook)


if __name__ == "__main__":
    main()
