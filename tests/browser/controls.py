"""Finds a widget's parts as a user would: by role and by name."""

from playwright.sync_api import expect

from slotwidget.common.formatting import scoreboard_count

ANIMATIONS = "host => host.shadowRoot.getAnimations().length"
HOLD_THE_SIMULATION = """() => {
    const post = Worker.prototype.postMessage, held = [];
    Worker.prototype.postMessage = function (order) {
        const send = () => post.call(this, order);
        held.length || order.command?.includes("simulate_more") ? held.push(send) : send();
    };
    window.release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
    };
}"""


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def press(widget, *names):
    for name in names:
        button(widget, name).click(force=True)  # a greyed button still answers, with its reason


def open_tab(widget, name):
    widget.get_by_role("tab", name=name).click()


def choose_machine(widget, name):
    widget.get_by_role("button", name="Machine:").click()
    widget.get_by_role("menuitemradio", name=name).click()
    expect(button(widget, f"Machine: {name}")).to_be_visible()


def hold_a_simulation(page, widget):
    """Starts one on a page's classic machine, and keeps it unfinished until `release()`."""
    widget.get_by_label("Players", exact=True).fill("2000")
    widget.get_by_label("Pulls each").fill("10000")
    page.evaluate(HOLD_THE_SIMULATION)
    # Kelly's players last, so even a fast computer needs many slices.
    widget.get_by_label("Strategy").select_option("kelly")
    expect(button(widget, "Stop")).to_be_visible()


def when_ready(page):
    """The widget of a saved page, once Python is there."""
    outcome = page.locator(".stage:not([aria-busy]) .slotwidget, .failed")
    expect(outcome).to_be_visible(timeout=90_000)
    assert page.locator(".failed").all_inner_texts() == []
    return page.locator(".slotwidget")


def saved(page, widget, name, folder):
    """Presses a button, and gives the path of the file that it downloads."""
    with page.expect_download(timeout=60_000) as download:
        press(widget, name)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def chips(widget):
    return widget.get_by_label("Chips", exact=True)


def expect_pulls(widget, number):
    expect(widget.locator(".counts dd").first).to_have_text(scoreboard_count(number))


def expect_in_step(notebook, widget):
    """The reels and the balance on screen are those of `w` in Python."""
    window = "; ".join(map(", ".join, notebook.python("w.game.window")))
    expect(widget.get_by_role("img", name=f"Reels: {window}", exact=True)).to_be_visible()
    expect(chips(widget)).to_have_text(str(notebook.python("w.chips")))
    cells = widget.locator(".cell:not(.outside)")
    drawn = cells.evaluate_all("cells => cells.map(cell => cell.dataset.symbol)")
    assert drawn == notebook.python("sum(zip(*w.game.window), ())")
